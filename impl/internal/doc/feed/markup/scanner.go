// Package markup reads XML as feeds really have it. It never fails, allocates nothing for a tag,
// and expands no entity that a document defines.
//
// No library does all that. encoding/xml stops at the first fault. The tokenizers of x/net/html and tdewolff/parse
// let one stray quote swallow the entries after it. The first also holds all of a tag's attributes at once,
// and the second loses the text after a bare <.
package markup

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Scanner is the markup that is still to be read. Copying it marks a place to go back to.
type Scanner struct{ Rest string }

// Next passes over comments, declarations and processing instructions.
func (s *Scanner) Next() Token {
	for s.Rest != "" {
		switch {
		case !opensMarkup(s.Rest):
			return s.text()
		case strings.HasPrefix(s.Rest, "<![CDATA["):
			return Token{Kind: cdata, Text: s.between("<![CDATA[", "]]>")}
		case strings.HasPrefix(s.Rest, "<!--"):
			s.between("<!--", "-->")
		case s.Rest[1] == '?' || s.Rest[1] == '!':
			s.declaration()
		default:
			return s.tag()
		}
	}
	return Token{}
}

// opensMarkup tells a tag from the bare < in "a < b" and "<3".
func opensMarkup(markup string) bool {
	if len(markup) < 2 || markup[0] != '<' {
		return false
	}
	lower := markup[1] | 0x20
	return 'a' <= lower && lower <= 'z' || strings.IndexByte("/!?_", markup[1]) >= 0
}

func (s *Scanner) text() Token {
	end := len(s.Rest)
	if at := strings.IndexByte(s.Rest[1:], '<'); at >= 0 {
		end = at + 1
	}
	t := Token{Kind: characters, Text: s.Rest[:end]}
	s.Rest = s.Rest[end:]
	return t
}

func (s *Scanner) between(opening, closing string) (inner string) {
	inner, s.Rest, _ = strings.Cut(s.Rest[len(opening):], closing)
	return inner
}

// declaration includes the definitions in a DOCTYPE's brackets.
func (s *Scanner) declaration() {
	if end := strings.IndexAny(s.Rest, "[>"); end >= 0 && s.Rest[end] == '[' && s.Rest[1] == '!' {
		s.between("", "]")
	}
	s.between("", ">")
}

// tag reads up to the > that is not in quotes.
func (s *Scanner) tag() Token {
	inner := s.Rest[1:]
	end := endOfTag(inner)
	s.Rest = strings.TrimPrefix(inner[end:], ">")
	inner = inner[:end]

	t := Token{Kind: StartTag}
	if name, closes := strings.CutPrefix(inner, "/"); closes {
		t.Kind = EndTag
		inner = name
	}
	t.Text, t.SelfClosed = strings.CutSuffix(inner, "/")
	if space := strings.IndexAny(t.Text, xmlSpace); space >= 0 {
		t.attributes = t.Text[space:]
		t.Text = t.Text[:space]
	}
	return t
}

// endOfTag lets a value hold markup only if it ends as values do, so a stray quote cannot swallow the document.
func endOfTag(inner string) int {
	var quote byte
	for at := 0; at < len(inner); at++ {
		char := inner[at]
		switch {
		case quote != 0 && opensMarkup(inner[at:]):
			value, after, _ := strings.Cut(inner[at:], string(quote))
			if !followsValue().MatchString(text.Prefix(after, longestName)) {
				return at
			}
			at += len(value)
			quote = 0
		case quote == 0 && (char == '>' || opensMarkup(inner[at:])):
			return at
		case char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\''):
			quote = char
		}
	}
	return len(inner)
}

const longestName = 100

var followsValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*/?>|\s+[\w:.-]+\s*=)`)
})

// RootName returns the local name of the tag that a document starts with, in lower case, or "".
func RootName(markup string) string {
	const head = 64 << 10
	s := Scanner{text.Prefix(markup, head)}
	for t := s.Next(); ; t = s.Next() {
		switch {
		case t.Kind == StartTag:
			return strings.ToLower(text.Prefix(t.localName(), longestName))
		case t.Kind != characters || words.AreIn(t.Text):
			return ""
		}
	}
}
