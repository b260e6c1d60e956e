package feed

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
)

// syndicationReader reads Atom and RSS. It follows no nesting but the root, the entries and their children,
// so that a tag that is never closed costs one field at most.
type syndicationReader struct {
	*builder
	markup.Scanner
	ctx  context.Context
	url  string
	base doc.Base
	size int

	rescanned int // bytes that were read again, after an element that is never closed
}

func readSyndication(ctx context.Context, b *builder, document *doc.Document, part string) {
	r := syndicationReader{builder: b, ctx: ctx, url: document.URL}
	r.Rest = part
	r.size = len(r.Rest)
	root := r.nextTag()
	outer := rebase(doc.Source{URL: r.url}.Base(), root)
	r.base = outer

	b.Syndicated = true
	b.BrokenOff = !root.SelfClosed
	for tag := r.nextTag(); tag.Kind != markup.EndOfText; tag = r.nextTag() {
		switch {
		case tag.Kind == markup.EndTag:
			b.BrokenOff = b.BrokenOff && !tag.Closes(root)
		case tag.Is("link"):
			r.readPaging(tag)
		case tag.Prefix() != "" && tag.Prefix() != root.Prefix():
		case tag.Is("entry"), tag.Is("item"):
			r.readItem(tag)
		case tag.Is("channel") && b.Title == "":
			r.base = rebase(outer, tag)
		case tag.Is("image"), tag.Is("textInput"): // these have titles of their own
			r.content(tag, root)
		case tag.Is("title") && b.Title == "":
			b.Title = readText(tag, r.content(tag, root), root.Is("feed"))
		}
	}
}

// rebase applies an element's xml:base.
func rebase(base doc.Base, element markup.Token) doc.Base {
	if change := element.Attribute("xml:base"); change != "" && len(change) <= maxLabel {
		return base.Rebase(change)
	}
	return base
}

// nextTag treats the end of the context as the end of the text.
func (r *syndicationReader) nextTag() markup.Token {
	for r.ctx.Err() == nil {
		if t := r.Next(); t.IsTag() || t.Kind == markup.EndOfText {
			return t
		}
	}
	return markup.Token{}
}

// content returns the markup inside an element.
func (r *syndicationReader) content(element, parent markup.Token) string {
	if element.SelfClosed {
		return ""
	}
	start := r.Rest
	for {
		length := len(start) - len(r.Rest)
		t := r.Next()
		switch {
		case t.Kind == markup.EndOfText, r.ctx.Err() != nil, t.Closes(element):
			return start[:length]
		case t.Closes(parent):
			return r.unclosedContent(start, length)
		}
	}
}

// unclosedContent is for an element that is still open where its parent ends, so many bytes from its start.
// It goes back to the element's first tag, but reads no more again than the size of the feed.
func (r *syndicationReader) unclosedContent(start string, length int) string {
	r.rescanned += length
	if r.rescanned <= r.size {
		r.Rest = start
		length = 0
		for t := r.Next(); !t.IsTag(); t = r.Next() {
			length = len(start) - len(r.Rest)
		}
	}
	r.Rest = start[length:]
	return start[:length]
}

// readPaging takes the links to older entries that RFC 5005 defines.
func (r *syndicationReader) readPaging(link markup.Token) {
	relation := link.Attribute("rel")
	if (relation == "next" || relation == "prev-archive") && len(r.Archives) < maxArchives {
		r.addArchive(rebase(r.base, link).Resolve(link.Attribute("href")), date.Range{})
	}
}

func (r *syndicationReader) readItem(element markup.Token) {
	if element.SelfClosed {
		return
	}
	found := newItem(element, r.url)
	at := r.size - len(r.Rest)
	for {
		before := r.Scanner
		tag := r.nextTag()
		if tag.Kind == markup.EndOfText {
			return // what it has so far may be cut short
		}
		if strings.EqualFold(tag.Text, element.Text) {
			if tag.Kind == markup.StartTag { // the next one, so this was never closed
				r.Scanner = before
			}
			break
		}
		if tag.Kind == markup.StartTag {
			tag.SelfClosed = tag.SelfClosed || tag.Is("link") && tag.Attribute("href") != ""
			found.take(tag, r.content(tag, element))
		}
	}
	entry := found.entry(r.base)
	entry.span.Start = at
	r.add(entry, found.stamp(entry))
}
