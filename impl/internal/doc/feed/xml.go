package feed

import (
	"iter"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// encoding/xml stops at the first fault, of which feeds have many, and it allocates for every attribute.
// This scanner never fails, and its tokens are slices of the text. It expands no entity that a document defines.

type tokenKind int

const (
	endOfText tokenKind = iota
	textToken
	cdataToken
	startTag
	endTag
)

type token struct {
	kind tokenKind
	// text is the characters as they are written, or a tag's name with its prefix.
	text       string
	attributes string
	selfClosed bool
}

type scanner struct{ rest string }

// next passes over comments, declarations and processing instructions.
func (s *scanner) next() token {
	for s.rest != "" {
		switch {
		case !opensMarkup(s.rest):
			return s.text()
		case strings.HasPrefix(s.rest, "<![CDATA["):
			return token{kind: cdataToken, text: s.between("<![CDATA[", "]]>")}
		case strings.HasPrefix(s.rest, "<!--"):
			s.between("<!--", "-->")
		case s.rest[1] == '?' || s.rest[1] == '!':
			s.declaration()
		default:
			return s.tag()
		}
	}
	return token{}
}

// opensMarkup tells a tag from the bare < in "a < b" and "<3".
func opensMarkup(markup string) bool {
	if len(markup) < 2 || markup[0] != '<' {
		return false
	}
	lower := markup[1] | 0x20
	return 'a' <= lower && lower <= 'z' || strings.IndexByte("/!?_", markup[1]) >= 0
}

func (s *scanner) text() token {
	end := len(s.rest)
	if at := strings.IndexByte(s.rest[1:], '<'); at >= 0 {
		end = at + 1
	}
	t := token{kind: textToken, text: s.rest[:end]}
	s.rest = s.rest[end:]
	return t
}

func (s *scanner) between(opening, closing string) (inner string) {
	inner, s.rest, _ = strings.Cut(s.rest[len(opening):], closing)
	return inner
}

// declaration includes the definitions in a DOCTYPE's brackets.
func (s *scanner) declaration() {
	if end := strings.IndexAny(s.rest, "[>"); end >= 0 && s.rest[end] == '[' && s.rest[1] == '!' {
		s.between("", "]")
	}
	s.between("", ">")
}

// tag reads up to the > that is not in quotes. No tag holds a <, so a stray quote cannot swallow the document.
func (s *scanner) tag() token {
	inner := s.rest[1:]
	s.rest = ""
	var quote byte
	for at := range len(inner) {
		char := inner[at]
		if char == '<' || char == '>' && quote == 0 {
			s.rest = strings.TrimPrefix(inner[at:], ">")
			inner = inner[:at]
			break
		}
		if char == quote {
			quote = 0
		} else if quote == 0 && (char == '"' || char == '\'') {
			quote = char
		}
	}

	t := token{kind: startTag}
	if name, closes := strings.CutPrefix(inner, "/"); closes {
		t.kind = endTag
		inner = name
	}
	t.text, t.selfClosed = strings.CutSuffix(inner, "/")
	if space := strings.IndexAny(t.text, xmlSpace); space >= 0 {
		t.attributes = t.text[space:]
		t.text = t.text[:space]
	}
	return t
}

const xmlSpace = " \t\r\n"

// is reports whether a tag has the local name, in any letter case.
func (t token) is(name string) bool {
	return strings.EqualFold(t.text[strings.IndexByte(t.text, ':')+1:], name)
}

func (t token) prefix() string { return t.text[:max(strings.IndexByte(t.text, ':'), 0)] }

// eachAttribute yields the names, and the values as they are written.
func (t token) eachAttribute() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		name, rest, found := strings.Cut(t.attributes, "=")
		for found {
			name = strings.TrimRight(name, xmlSpace)
			rest = strings.TrimLeft(rest, xmlSpace)
			closing := " "
			if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, `'`) {
				closing = rest[:1]
				rest = rest[1:]
			}
			var value string
			value, rest, _ = strings.Cut(rest, closing)
			if !yield(name[strings.LastIndexAny(name, xmlSpace)+1:], value) {
				return
			}
			name, rest, found = strings.Cut(rest, "=")
		}
	}
}

// attribute returns a value that is ready to use, or "".
func (t token) attribute(wanted string) string {
	for name, value := range t.eachAttribute() {
		if strings.EqualFold(name, wanted) {
			return field(unescape(text.Prefix(value, 2*maxURL)))
		}
	}
	return ""
}

// rootElement returns the local name of the tag that a document starts with, in lower case, or "".
func rootElement(markup string) string {
	const head = 64 << 10
	s := scanner{text.Prefix(markup, head)}
	for t := s.next(); ; t = s.next() {
		switch {
		case t.kind == startTag:
			return strings.ToLower(text.Prefix(t.text[strings.IndexByte(t.text, ':')+1:], maxToken))
		case t.kind != textToken || hasWords(t.text):
			return ""
		}
	}
}
