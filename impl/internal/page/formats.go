package page

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// FromPlain keeps sanitized text as it is, apart from its line ends.
func FromPlain(text string) *Page {
	b := NewBuilder(text)
	for _, line := range content.Lines(text) {
		b.Prose(line)
	}
	return b.Page()
}

// FromListing reads plain text in which the lines that start with => are links.
func FromListing(text string, base uri.Reference) *Page {
	b := NewBuilder(text)
	for _, line := range content.Lines(text) {
		if !b.resolve(line, gemtext.LinkMarker, base) {
			b.Prose(line)
		}
	}
	return b.Page()
}

// FromGemtext makes the links of sanitized gemtext absolute. With prompts, =: lines are links too.
func FromGemtext(text string, base uri.Reference, prompts bool) *Page {
	b := NewBuilder(text)
	b.page.markedUp = true
	preformatted := false
	for _, line := range content.Lines(text) {
		if strings.HasPrefix(line, gemtext.Fence) {
			preformatted = !preformatted
		}
		switch level, words := gemtext.Heading(line); {
		case preformatted:
			b.line(nil, line)
		case level > 0 && words != "":
			b.line(&b.page.headings, line)
		case b.resolve(line, gemtext.LinkMarker, base), prompts && b.resolve(line, PromptMarker, base):
		default:
			b.line(nil, line)
		}
	}
	return b.Page()
}

// resolve adds line if it is a link, and reports whether it was.
func (b *Builder) resolve(line, marker string, base uri.Reference) bool {
	target, label, ok := gemtext.Link(line, marker)
	if ok && !b.Full() {
		b.link(marker, base.Resolve(target), label)
	}
	return ok
}
