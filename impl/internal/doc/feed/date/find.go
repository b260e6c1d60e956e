package date

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// Find returns the first whole date that starts with a number, wherever it stands in text.
func Find(text string) (Stamp, bool) {
	s, _, _ := find(text)
	return s, s.IsWhole()
}

// SplitMiddle reads a date that is set off from the words before it: Ann - 2026-03-14 - Tea, [food] 2026-03-14 Tea.
func SplitMiddle(text string) Label {
	s, start, end := find(text)
	before := strings.TrimSpace(text[:start])
	if !s.IsWhole() || endsInWord(before) {
		return Label{Title: text}
	}
	title := strings.TrimRight(before, "[({< ")
	if after := TitleAfter(text[end:]); after != "" {
		title += " " + after
	}
	return Label{Stamp: s, Written: text[start:end], Title: title}
}

func find(text string) (s Stamp, start, end int) {
	for at := range len(text) {
		if !words.IsDigit(rune(text[at])) || at > 0 && words.IsDigit(rune(text[at-1])) {
			continue
		}
		c := cursor{text[at:]}
		if s, ok := readWithinText(&c); ok {
			return s, at, len(text) - len(c.rest)
		}
	}
	return Stamp{}, 0, 0
}

// readWithinText takes no numeric date with a short year, since any three numbers would pass for that.
func readWithinText(c *cursor) (Stamp, bool) {
	first := readPart(c)
	switch first.digits {
	case len("20260314"), len("202603140930"), len("20260314093000"):
		*c = first.end
		return compactStamp(first.value)
	case len("2026"), len("14"):
		second := readPart(c)
		third := readPart(c)
		*c = third.end
		s, ok := threeParts(first, second, third)
		return s, ok && !s.form.shortYear && isYear(s.year) && s.day <= 31 && s.month <= 31
	}
	return Stamp{}, false
}
