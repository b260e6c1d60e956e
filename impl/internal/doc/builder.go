package doc

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Making links absolute can multiply a document, so growth beyond its source is limited.
const maxGrowth = 16 << 20

// Builder writes a Document line by line. Its callers pass sanitized text, and stop once it is Done.
type Builder struct {
	ctx      context.Context
	document Document
	text     draft
	previous string // the last line, if it could be an underlined heading
}

// NewBuilder starts a document that is made from source. The memory for its growth comes from allowance.
func NewBuilder(ctx context.Context, source text.Decoded, allowance *Allowance) *Builder {
	b := &Builder{ctx: ctx, text: draft{source: source.Text, allowance: allowance}}
	b.document.CharsetAssumed = source.Assumed
	return b
}

// Done reports whether the document has stopped taking lines, because it is full or its context has ended.
func (b *Builder) Done() bool { return b.document.Clipped || b.ctx.Err() != nil }

// Len returns the bytes that have been written.
func (b *Builder) Len() int { return b.text.Len() }

// Finish returns the document, unless its context has ended.
func (b *Builder) Finish() (*Document, error) {
	if err := b.ctx.Err(); err != nil {
		return nil, err
	}
	finished := b.document
	finished.Text = text.NewText(b.text.finish())
	return &finished, nil
}

// Title sets the title that the format declares outside its text. The first one counts.
func (b *Builder) Title(words string) { b.document.title = cmp.Or(b.document.title, Label(words)) }

// Line adds a line, made of parts, that is neither a heading nor a link.
func (b *Builder) Line(parts ...string) { b.write(nil, parts...) }

// Heading adds a line, made of parts, that starts with # and that the format marks up as a heading.
func (b *Builder) Heading(parts ...string) {
	b.document.markedUp = true
	b.write(&b.document.headings, parts...)
}

// Link adds a link to an absolute URL.
func (b *Builder) Link(url, label string) { b.link(LinkMarker, url, label) }

// LinkLine adds line, with its URL made absolute, if it is a link that starts with marker. It reports whether it is.
func (b *Builder) LinkLine(line, marker string, base Base) bool {
	url, label, isLink := ParseLink(line, marker)
	if isLink {
		b.link(marker, base.Resolve(url), label)
	}
	return isLink
}

func (b *Builder) link(marker, url, label string) {
	url = uri.EscapeSpaces(url)
	if label == "" {
		b.write(&b.document.links, marker, " ", url)
	} else {
		b.write(&b.document.links, marker, " ", url, " ", label)
	}
}

// write adds a line made of parts, and notes its start in index, if there is one.
func (b *Builder) write(index *[]int32, parts ...string) {
	b.previous = ""
	if b.text.Len() > len(b.text.source)+maxGrowth {
		b.document.Clipped = true
		return
	}
	if index != nil {
		*index = append(*index, int32(b.text.Len()))
	}
	for _, part := range parts {
		b.text.add(b.ctx, part)
	}
	b.text.add(b.ctx, "\n")
}
