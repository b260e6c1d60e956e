package date

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// Label is a line of text that is split into a date and a title.
type Label struct {
	Stamp
	// Written is the date as the text has it. It is empty if there is none.
	Written string
	Title   string
	// Trailing is set if the date follows the title, and Tabbed if a tab follows the date, as in twtxt.
	Trailing, Tabbed bool
}

// IsDated reports whether the text has a date, whole or not.
func (l Label) IsDated() bool { return l.Written != "" }

// Split reads the date that stands before the title, or else after it.
func Split(text string) Label {
	leading := SplitLeading(text)
	if leading.IsWhole() {
		return leading
	}
	trailing := SplitTrailing(text)
	if !trailing.IsDated() {
		return leading
	}
	// Tea (2026-03-14, updated 2026-05-01)
	if rest, ok := cutLastWords(trailing.Title, "updated", "edited", "modified"); ok {
		if first := SplitTrailing(rest); first.IsDated() {
			return first
		}
	}
	return trailing
}

// Span reads a label that ends in two dates: 2026-01-01 to 2026-03-14.
func (l Label) Span() (Range, bool) {
	first := l
	last := l
	if l.Trailing {
		first = SplitTrailing(" " + strings.TrimSuffix(l.Title, " to"))
	} else {
		last = SplitLeading(strings.TrimPrefix(l.Title, "to "))
	}
	from, errFrom := first.wholeDay(Order{})
	until, errUntil := last.wholeDay(Order{})
	if errFrom != nil || errUntil != nil || !l.Trailing && last.Title != "" || !from.Time.Before(until.Time) {
		return Range{}, false
	}
	return Range{Since: from.Span().Since, Until: until.Span().Until}, true
}

// SplitLeading reads the date that a text starts with, whole or not.
func SplitLeading(text string) Label {
	c := cursor{strings.TrimLeftFunc(text, words.IsDecoration)}
	if c.skipWord("posted on", "posted", "published on", "published", "written on", "written", "date", "entry") {
		c.take(words.IsDecoration)
	}
	start := c.rest
	s, ok := readStamp(&c)
	if !ok {
		return Label{Title: text}
	}
	return Label{
		Stamp:   s,
		Written: start[:len(start)-len(c.rest)],
		Title:   TitleAfter(c.rest),
		Tabbed:  c.peek() == '\t',
	}
}

// TitleAfter drops the punctuation that parts a date from its title.
// Punctuation that leads straight into a word is the title's own: *nix, -5 degrees.
func TitleAfter(rest string) string {
	title := strings.TrimLeftFunc(rest, isSeparator)
	for {
		title = strings.TrimSpace(title)
		bare := strings.TrimLeftFunc(title, isSeparator)
		if next, _ := utf8.DecodeRuneInString(bare); !unicode.IsSpace(next) {
			break
		}
		title = bare
	}
	if !words.AreIn(title) || len(title) < maxToken && isWeekday(strings.TrimFunc(title, words.IsDecoration)) {
		return ""
	}
	return title
}

func isSeparator(char rune) bool {
	return isDash(char) || strings.ContainsRune(":;|,.·•*_=~/])}>»→", char)
}

// SplitTrailing takes only a whole date. In a directory listing, a size may stand on either side of it.
func SplitTrailing(text string) Label {
	const longestEnd = 80
	from := max(len(text)-longestEnd, 0)
	if !mayHaveYear(text[from:]) {
		return Label{Title: text}
	}
	previous := 'a' // a date that starts the text has no title before it
	for at, char := range text[from:] {
		startsWord := words.IsAlphanumeric(char) && opensDate(previous)
		previous = char
		if !startsWord {
			continue
		}
		start := text[from+at:]
		c := cursor{start}
		s, ok := readStamp(&c)
		if !ok || !s.IsWhole() || words.AreIn(c.rest) && !isSize(c.rest) {
			continue
		}
		before := text[:from+at]
		if s.shortYear && endsInWord(strings.TrimSuffix(before, " ")) { // Release 10.12.22
			break
		}
		return Label{
			Stamp:    s,
			Written:  start[:len(start)-len(c.rest)],
			Title:    titleBeforeDate(before),
			Trailing: true,
		}
	}
	return Label{Title: text}
}

func endsInWord(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last)
}

func opensDate(char rune) bool {
	return unicode.IsSpace(char) || isDash(char) || strings.ContainsRune(":;|,·•*_@[({<（", char)
}

func titleBeforeDate(text string) string {
	title := strings.TrimRightFunc(text, opensDate)
	if column := strings.LastIndex(title, "  "); column >= 0 && isSize(title[column:]) {
		return strings.TrimSpace(title[:column])
	}
	title, _ = cutLastWords(title, "posted on", "published on")
	return title
}

// cutLastWords drops the first of the endings that a text has, and the punctuation before it.
func cutLastWords(text string, endings ...string) (string, bool) {
	for _, ending := range endings {
		if at := len(text) - len(ending); at > 0 && strings.EqualFold(text[at:], ending) {
			return strings.TrimRightFunc(text[:at], opensDate), true
		}
	}
	return text, false
}

// isSize knows 512, 1.2K and 4 KiB.
func isSize(text string) bool {
	c := cursor{strings.TrimFunc(text, words.IsDecoration)}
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

// mayHaveYear spares most labels the search for a date: it wants four digits in a row, or a digit at the end.
func mayHaveYear(text string) bool {
	run := 0
	for _, char := range strings.TrimRightFunc(text, words.IsDecoration) {
		run++
		if !words.IsDigit(char) {
			run = 0
		}
		if run == len("2026") {
			return true
		}
	}
	return run > 0
}
