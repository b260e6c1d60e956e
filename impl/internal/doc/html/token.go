package html

import (
	"html"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	spaces = " \t\n\r\f"
	// maxTextToken keeps each step short, however long a text is.
	maxTextToken = 16 << 10
)

type tokenKind int

const (
	textToken tokenKind = iota
	startTag
	endTag
	comment // or a doctype, or a processing instruction
)

type token struct {
	kind        tokenKind
	text        string // with its entities decoded
	element     atom.Atom
	attributes  string // as they are written
	selfClosing bool
}

// scanner cuts a document into tokens, as the HTML standard does, but without copying it.
// The tokenizer of x/net cannot be bounded: it indexes a tag's attributes, in up to thirty times their size.
// SetMaxBuf stops it for good, also at a long text, script or data: URL, and going on from there would take
// a scanner like this one.
type scanner struct {
	rest string
	// raw is what remains of the text of an element, such as script, in which < starts no tag.
	raw         string
	rawEntities bool
}

func (s *scanner) done() bool { return s.rest == "" && s.raw == "" }

func (s *scanner) next() token {
	if s.raw != "" {
		piece := firstPiece(s.raw)
		s.raw = s.raw[len(piece):]
		if s.rawEntities {
			piece = html.UnescapeString(piece)
		}
		return token{kind: textToken, text: piece}
	}
	switch {
	case !startsMarkup(s.rest):
		return s.text()
	case isLetter(s.rest[1]):
		return s.tag(startTag, s.rest[len("<"):])
	case s.rest[1] == '/' && len(s.rest) > 2 && isLetter(s.rest[2]):
		return s.tag(endTag, s.rest[len("</"):])
	case strings.HasPrefix(s.rest, "<!--"):
		s.rest = afterComment(s.rest)
	default:
		_, s.rest, _ = strings.Cut(s.rest, ">")
	}
	return token{kind: comment}
}

func afterComment(source string) string {
	for end := len("<!--"); end < len(source); end++ {
		if source[end] != '>' {
			continue
		}
		if strings.HasSuffix(source[:end], "--") || strings.HasSuffix(source[len("<!--"):end], "--!") {
			return source[end+1:]
		}
	}
	return ""
}

func startsMarkup(source string) bool {
	return len(source) > 1 && source[0] == '<' && (isLetter(source[1]) || strings.IndexByte("/!?", source[1]) >= 0)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (s *scanner) text() token {
	end := 1
	for end < len(s.rest) && end <= maxTextToken && !startsMarkup(s.rest[end:]) {
		end++
	}
	piece := firstPiece(s.rest[:end])
	s.rest = s.rest[len(piece):]
	return token{kind: textToken, text: html.UnescapeString(piece)}
}

// firstPiece returns as much of a text as one token holds. It splits no entity, and if it can no line or word.
func firstPiece(all string) string {
	if len(all) <= maxTextToken {
		return all
	}
	piece := text.Prefix(all, maxTextToken)
	const half = maxTextToken / 2
	for _, boundary := range []byte{'\n', ' ', '&'} {
		if at := strings.LastIndexByte(piece[half:], boundary); at >= 0 {
			return strings.TrimSuffix(piece[:half+at], "\r")
		}
	}
	return piece
}

// tag reads a tag from its name on.
func (s *scanner) tag(kind tokenKind, source string) token {
	name, attributes := cutAtAny(source, spaces+"/>")
	rest := attributes
	beforeLast := rest
	for rest != "" && rest[0] != '>' {
		beforeLast = rest
		_, _, rest = cutAttribute(rest)
	}
	t := token{
		kind:        kind,
		element:     lookUp(name),
		attributes:  attributes[:len(attributes)-len(rest)],
		selfClosing: strings.HasPrefix(strings.TrimLeft(beforeLast, spaces), "/>"),
	}
	s.rest = strings.TrimPrefix(rest, ">")
	if kind == startTag && !t.selfClosing { // XHTML's <script/> must not swallow the page
		s.enter(t.element)
	}
	return t
}

func lookUp(name string) atom.Atom {
	var lower [16]byte
	if len(name) > len(lower) {
		return 0
	}
	for i := range len(name) {
		lower[i] = name[i]
		if isLetter(name[i]) {
			lower[i] |= 0x20
		}
	}
	return atom.Lookup(lower[:len(name)])
}

func cutAtAny(source, delimiters string) (before, rest string) {
	for at := range len(source) {
		if source[at] <= '>' && strings.IndexByte(delimiters, source[at]) >= 0 {
			return source[:at], source[at:]
		}
	}
	return source, ""
}
