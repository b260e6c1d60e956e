package html

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// enter sets aside the content of an element that holds only text.
func (s *scanner) enter(element atom.Atom) {
	var end int
	switch element {
	case atom.Script:
		end = endOfScript(s.rest)
	case atom.Style, atom.Xmp, atom.Title, atom.Textarea:
		end = endOfText(s.rest, "</"+element.String())
	case atom.Plaintext:
		end = len(s.rest)
	default:
		return
	}
	s.raw = s.rest[:end]
	s.rest = s.rest[end:]
	s.rawEntities = element == atom.Title || element == atom.Textarea
}

func endOfText(source, closing string) int {
	for at := range len(source) {
		if source[at] == '<' && startsWithTag(source[at:], closing) {
			return at
		}
	}
	return len(source)
}

// endOfScript allows for an old script that hides in a comment, and writes another script from there.
func endOfScript(source string) int {
	inComment := false
	inInnerScript := false
	for at := range len(source) {
		rest := source[at:]
		switch {
		case rest[0] == '>' && strings.HasSuffix(source[:at], "--"):
			inComment = false
			inInnerScript = false
		case rest[0] != '<':
		case strings.HasPrefix(rest, "<!--"):
			inComment = true
		case inComment && startsWithTag(rest, "<script"):
			inInnerScript = true
		case startsWithTag(rest, "</script"):
			if !inInnerScript {
				return at
			}
			inInnerScript = false
		}
	}
	return len(source)
}

// startsWithTag takes the opening of a tag up to the end of its name, such as </title.
func startsWithTag(source, opening string) bool {
	if len(source) <= len(opening) || !strings.EqualFold(source[:len(opening)], opening) {
		return false
	}
	return strings.IndexByte(spaces+"/>", source[len(opening)]) >= 0
}
