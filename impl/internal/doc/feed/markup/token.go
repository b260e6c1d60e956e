package markup

import (
	"iter"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Kind is what a Token is.
type Kind int

// The kinds.
const (
	EndOfText Kind = iota
	StartTag
	EndTag
	characters
	cdata
)

// Token is a tag, or text between tags.
type Token struct {
	Kind Kind
	// Text is the characters as they are written, or a tag's name with its prefix.
	Text       string
	SelfClosed bool
	attributes string
}

const xmlSpace = " \t\r\n"

// Is reports whether a tag has the local name, in any letter case.
func (t Token) Is(name string) bool {
	return strings.EqualFold(t.localName(), name)
}

// Closes reports whether t is the end tag of an element.
func (t Token) Closes(element Token) bool {
	return t.Kind == EndTag && strings.EqualFold(t.Text, element.Text)
}

// IsTag is false for text, and for its end.
func (t Token) IsTag() bool { return t.Kind == StartTag || t.Kind == EndTag }

func (t Token) localName() string { return t.Text[strings.IndexByte(t.Text, ':')+1:] }

// Prefix is what stands for the namespace in a tag's name.
func (t Token) Prefix() string { return t.Text[:max(strings.IndexByte(t.Text, ':'), 0)] }

// Attributes yields the names, and the values as they are written.
func (t Token) Attributes() iter.Seq2[string, string] {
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

// Attribute returns a value that is ready to use, or "".
func (t Token) Attribute(wanted string) string {
	const longestValue = 4096
	for name, value := range t.Attributes() {
		if strings.EqualFold(name, wanted) {
			return Field(Unescape(text.Prefix(value, longestValue)))
		}
	}
	return ""
}
