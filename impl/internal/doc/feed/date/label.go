package date

import (
	"strings"
	"time"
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
	if trailing := SplitTrailing(text); trailing.IsDated() {
		return trailing
	}
	return leading
}

// SplitLeading reads the date that a text starts with, whole or not.
func SplitLeading(text string) Label {
	c := cursor(strings.TrimLeftFunc(text, words.IsDecoration))
	c.skipWord("posted on", "posted", "published on", "published", "written on", "written", "date", "entry")
	c.take(words.IsDecoration)
	l, rest := readDate(string(c))
	if !l.IsDated() {
		return Label{Title: text}
	}
	l.Title = TitleAfter(rest)
	l.Tabbed = strings.HasPrefix(rest, "\t")
	return l
}

// SplitTrailing takes only a whole date. In a directory listing, a size may follow it.
func SplitTrailing(text string) Label {
	const longestEnd = 80
	for at := max(len(text)-longestEnd, 1); at < len(text); at++ {
		before := text[:at]
		if !opensDate(lastOf(before)) {
			continue
		}
		l, rest := readDate(text[at:])
		if !l.IsWhole() || words.AreIn(rest) && !isSize(rest) {
			continue
		}
		if l.shortYear && unicode.IsLetter(lastOf(strings.TrimSuffix(before, " "))) { // Release 10.12.22
			break
		}
		l.Title = strings.TrimRightFunc(before, opensDate)
		l.Trailing = true
		return l
	}
	return Label{Title: text}
}

// Find returns the first whole date that starts with a number, wherever it stands in text, or the zero Stamp.
// It takes no date such as 14.03.26, since any three numbers would pass for that.
func Find(text string) Stamp {
	c := cursor(text)
	for c != "" {
		c.take(func(char rune) bool { return !words.IsDigit(char) })
		start := string(c)
		if digits := c.take(words.IsDigit); len(digits) == len("202603140930") || len(digits) == len("20260314093000") {
			start = digits[:len("20260314")]
		}
		if s, _, _ := readDay(start); s.IsWhole() && isYear(s.year) && !s.shortYear {
			return s.WithoutTime()
		}
	}
	return Stamp{}
}

// Parse reads a field that should be a date and nothing else. It reports false if that names no day.
func Parse(field string) (Stamp, bool) {
	l := SplitLeading(field)
	if l.Title != "" && !l.clock.zoned { // what follows the time is no zone that we know
		l.clock = clock{}
	}
	isUnset := l.Date(Order{}).Time.Equal(time.Unix(0, 0)) // as programs write a time that they lack
	return l.Stamp, l.IsWhole() && l.isPossible() && !isUnset
}

// readDate reads the date that a text starts with, with the weekday before it and the time after it.
func readDate(text string) (_ Label, rest string) {
	s, c, ok := readDay(text) // first, since Mar is a weekday only in French
	if day := cursor(text); !s.IsWhole() && weekdays[day.word()] {
		day.gap()
		if later, after, found := readDay(string(day)); found {
			s, c, ok = later, after, true
		}
	}
	if !s.HasTime() {
		s.clock = readClock(&c)
	}
	if ahead := c; ahead.skip("T") && len(ahead.take(words.IsDigit)) >= len("0930") { // 20260314T0930Z
		ahead.skip("Z")
		c = ahead
	}
	// Gemini's subscription convention lets any title follow 2026-03-14 at once.
	mayRunOn := s.IsWhole() && len(text) > 4 && Year(text[:4]) != 0 && !words.IsDigit(rune(text[4]))
	if !ok || unicode.IsLetter(c.peek()) && !mayRunOn {
		return Label{}, text
	}
	return Label{Stamp: s, Written: text[:len(text)-len(c)]}, string(c)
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
	from := first.Date(Order{})
	until := last.Date(Order{})
	isSpan := !from.IsZero() && from.Time.Before(until.Time) && (l.Trailing || last.Title == "")
	return Range{Since: from.Span().Since, Until: until.Span().Until}, isSpan
}

// TitleAfter drops the punctuation that parts a date from its title.
// Punctuation that leads straight into a word is the title's own: *nix, -5 degrees.
func TitleAfter(rest string) string {
	title := strings.TrimLeftFunc(rest, isSeparator)
	for {
		title = strings.TrimSpace(title)
		bare := cursor(strings.TrimLeftFunc(title, isSeparator))
		if !unicode.IsSpace(bare.peek()) {
			break
		}
		title = string(bare)
	}
	if bare := strings.TrimFunc(title, words.IsDecoration); bare == "" || weekdays[bare] {
		return ""
	}
	return title
}

var units = words.NewSet("b bytes k kb kib m mb mib g gb gib")

// isSize knows 512, 1.2K and 4 KiB, after a space.
func isSize(text string) bool {
	c := cursor(strings.TrimFunc(text, words.IsDecoration))
	unit := strings.TrimLeft(string(c), "0123456789.")
	return strings.HasPrefix(text, " ") && c.atDigit() && (unit == "" || units[strings.ToLower(strings.TrimSpace(unit))])
}

func isSeparator(char rune) bool {
	return isDash(char) || strings.ContainsRune(":;|,.·•*_=~/])}>»→", char)
}

func opensDate(char rune) bool {
	return unicode.IsSpace(char) || isDash(char) || strings.ContainsRune(":;|,·•*_@[({<（", char)
}

func lastOf(text string) rune {
	last, _ := utf8.DecodeLastRuneInString(text)
	return last
}
