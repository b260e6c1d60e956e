package doc

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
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

	// HasSecretQuery is set if URL leaves out the query that led to the body.
	HasSecretQuery bool
	// Allowance bounds what is unpacked from the body.
	Allowance *Allowance
	// Denies, if set, reports whether a media type must be refused.
	Denies func(mediaType string) bool

	decoders Decoders
	types    []string // for Document.Types
	// These are set for a file that came out of another.
	name         string // its path in its archive, without the extension of a compression that was undone
	archiveRoot  string // the URL of the top folder of its archive
	archives     int    // how many it is inside
	compressions int    // how many were undone to reach it
}

// FileName returns the last part of the source's path, sanitized.
func (s Source) FileName() string {
	path := s.name
	if path == "" {
		path = text.SanitizeField(text.DecodeFile(uri.Unescape(uri.Split(s.URL).Path)))
	}
	return path[strings.LastIndexByte(path, '/')+1:]
}

// Text returns the body as sanitized UTF-8.
func (s Source) Text() text.Decoded { return s.TextUntil(context.Background()) }

// TextUntil is Text for a body of any length. It is incomplete if ctx has ended, when a Builder fails anyway.
func (s Source) TextUntil(ctx context.Context) text.Decoded {
	decoded := s.unframed(ctx)
	decoded.Text = text.SanitizeUntil(ctx, decoded.Text)
	return decoded
}

// TextCleanedBy is TextUntil with another sanitizer.
func (s Source) TextCleanedBy(ctx context.Context, clean func(string) string) text.Decoded {
	decoded := s.unframed(ctx)
	decoded.Text = clean(decoded.Text)
	return decoded
}

func (s Source) unframed(ctx context.Context) text.Decoded {
	decoded := s.Charset().DecodeUntil(ctx, s.Body)
	if s.Unframe != nil {
		decoded.Text = s.Unframe(decoded.Text)
	}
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
