package date

import "github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"

// Find returns the first whole date that starts with a number, wherever it stands in text.
func Find(text string) (Stamp, bool) {
	for at := range len(text) {
		if !words.IsDigit(rune(text[at])) || at > 0 && words.IsDigit(rune(text[at-1])) {
			continue
		}
		if s, ok := readWithinText(&cursor{text[at:]}); ok {
			return s, s.IsWhole()
		}
	}
	return Stamp{}, false
}

// readWithinText takes no numeric date with a short year, since any three numbers would pass for that.
func readWithinText(c *cursor) (Stamp, bool) {
	first := readPart(c)
	switch first.digits {
	case len("20260314"), len("202603140930"), len("20260314093000"):
		return compactStamp(first.value)
	case len("2026"), len("14"):
		second := readPart(c)
		third := readPart(c)
		s, ok := threeParts(first, second, third)
		return s, ok && !s.shortYear && isYear(s.year) && s.day <= 31 && s.month <= 31
	}
	return Stamp{}, false
}
