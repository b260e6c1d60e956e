package doc

import (
	"regexp"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Source is the bytes that a Decoder reads, and what is known about them.
type Source struct {
	Key   string
	URL   string // relative links start from it
	Media text.Media
	Body  string
	// RequestedCharset, if the caller named one, overrules all that the source declares.
	RequestedCharset text.Charset
	// Unframe, if set, removes what the protocol wraps around a text.
	Unframe func(string) string
}

// Text returns the body as sanitized UTF-8.
func (s Source) Text() text.Decoded {
	decoded := s.Charset().Decode(s.Body)
	if s.Unframe != nil {
		decoded.Text = s.Unframe(decoded.Text)
	}
	decoded.Text = text.Sanitize(decoded.Text)
	return decoded
}

var charsetDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^\s*(?:<.*?)??<(?:\?xml|meta)\b[^>]*?(?:encoding|charset)\s*=\s*["']?([\w.:-]+)`)
})

// Charset returns the one to read the body in. Servers call everything UTF-8, and Gopher says nothing,
// so an HTML or XML document that is not UTF-8 is taken at its own word.
func (s Source) Charset() text.Charset {
	const head = 1024
	label := s.Media.Charset
	declaration := charsetDeclaration().FindStringSubmatch(text.Prefix(s.Body, head))
	if declaration != nil && text.Declared(label).Guesses(s.Body) {
		label = declaration[1]
	}
	return s.RequestedCharset.OrDeclared(label, s.Body)
}
