package feed

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// label is a line of text that is split into a date and a title.
type label struct {
	stamp
	// written is the date as the text has it. It is empty if there is none.
	written string
	title   string
	// trailing is set if the date follows the title, and tabbed if a tab follows the date, as in twtxt.
	trailing, tabbed bool
}

func (l label) isDated() bool { return l.written != "" }

// splitLabel reads the date that stands before the title, or else after it.
func splitLabel(text string) label {
	leading := splitLeading(text)
	if leading.isWhole() {
		return leading
	}
	if trailing := splitTrailing(text); trailing.isDated() {
		return trailing
	}
	return leading
}

func splitLeading(text string) label {
	c := cursor{strings.TrimLeftFunc(text, isDecoration)}
	if c.skipWord("posted on", "posted", "published on", "published", "date") {
		c.take(isDecoration)
	}
	start := c.rest
	s, ok := readStamp(&c)
	if !ok {
		return label{title: text}
	}
	return label{
		stamp:   s,
		written: start[:len(start)-len(c.rest)],
		title:   titleAfterDate(c.rest),
		tabbed:  c.peek() == '\t',
	}
}

// titleAfterDate drops the punctuation that parts a date from its title.
// Punctuation that leads straight into a word is the title's own: *nix, -5 degrees.
func titleAfterDate(rest string) string {
	title := strings.TrimLeftFunc(rest, isSeparator)
	for {
		title = strings.TrimSpace(title)
		bare := strings.TrimLeftFunc(title, isSeparator)
		if next, _ := utf8.DecodeRuneInString(bare); !unicode.IsSpace(next) {
			break
		}
		title = bare
	}
	if !hasWords(title) || len(title) < maxToken && isWeekday(strings.TrimFunc(title, isDecoration)) {
		return ""
	}
	return title
}

func isSeparator(char rune) bool {
	return isDash(char) || strings.ContainsRune(":;|,.·•*_=~/])}>»→", char)
}

// splitTrailing takes only a whole date. In a directory listing, a size may stand on either side of it.
func splitTrailing(text string) label {
	const longestEnd = 80
	from := max(len(text)-longestEnd, 0)
	if !hasFourDigits(text[from:]) {
		return label{title: text}
	}
	previous := 'a' // a date that starts the text has no title before it
	for at, char := range text[from:] {
		startsWord := isAlphanumeric(char) && opensDate(previous)
		previous = char
		if !startsWord {
			continue
		}
		start := text[from+at:]
		c := cursor{start}
		if s, ok := readStamp(&c); ok && s.isWhole() && (!hasWords(c.rest) || isSize(c.rest)) {
			return label{
				stamp:    s,
				written:  start[:len(start)-len(c.rest)],
				title:    titleBeforeDate(text[:from+at]),
				trailing: true,
			}
		}
	}
	return label{title: text}
}

func opensDate(char rune) bool {
	return unicode.IsSpace(char) || isDash(char) || strings.ContainsRune(":;|,·•*_[({<（", char)
}

func titleBeforeDate(text string) string {
	title := strings.TrimRightFunc(text, opensDate)
	if column := strings.LastIndex(title, "  "); column >= 0 && isSize(title[column:]) {
		return strings.TrimSpace(title[:column])
	}
	return title
}

// isSize knows 512, 1.2K and 4 KiB.
func isSize(text string) bool {
	c := cursor{strings.TrimFunc(text, isDecoration)}
	if !isSpace((&cursor{text}).peek()) || c.digits() == "" {
		return false
	}
	if c.skip(".") {
		c.digits()
	}
	c.spaces()
	c.skip("K", "M", "G")
	c.skip("iB", "bytes", "B")
	return c.rest == ""
}

func hasFourDigits(text string) bool {
	run := 0
	for i := range len(text) {
		run++
		if !isDigit(rune(text[i])) {
			run = 0
		}
		if run == 4 {
			return true
		}
	}
	return false
}
