package feed

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// syndicationReader reads Atom and RSS. It follows no nesting but the root, the entries and their children,
// so that a tag that is never closed costs one field at most.
type syndicationReader struct {
	*builder
	markup.Scanner
	ctx  context.Context
	url  string
	size int

	pagingLinks int
	rescanned   int // bytes that were read again, after an element that is never closed
}

func readSyndication(ctx context.Context, b *builder, document *doc.Document) {
	r := syndicationReader{builder: b, ctx: ctx, url: document.URL}
	r.Rest = document.Text.String()
	r.size = len(r.Rest)
	root := r.nextTag()
	outer := scope{namespaces: make([]namespace, 0, maxNamespaces+1)}
	outer.base.feed = doc.Source{URL: r.url}.Base()
	outer = outer.within(root)
	outer.namespaces = append(outer.namespaces, namespace{root.Prefix(), core}) // even if its address is misspelled
	channel := outer

	b.Syndicated = true
	b.BrokenOff = !root.SelfClosed
	for tag := r.nextTag(); tag.Kind != markup.EndOfText; tag = r.nextTag() {
		if tag.Kind == markup.EndTag {
			b.BrokenOff = b.BrokenOff && !tag.Closes(root)
			continue
		}
		inner := channel.within(tag)
		switch {
		case inner.vocabulary(tag) != core:
		case tag.Is("entry"), tag.Is("item"):
			r.readItem(tag, inner)
		case tag.Is("channel"):
			channel = outer.within(tag)
		case tag.Is("title") && b.Title == "":
			b.Title = readText(tag, r.content(tag, root), root.Is("feed"))
		case tag.Is("link"):
			r.readPaging(tag, inner)
		}
	}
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
func (r *syndicationReader) readPaging(link markup.Token, inner scope) {
	if relation := link.Attribute("rel"); relation != "next" && relation != "prev-archive" {
		return
	}
	const mostPagingLinks = 4
	r.pagingLinks++
	if r.pagingLinks > mostPagingLinks {
		return
	}
	url := inner.base.resolve(link.Attribute("href"))
	if to := place.Of(url); to.SharesServer(place.Of(r.url)) && isPageNumber(to.Query) {
		r.addArchive(Archive{URL: url})
	}
}

func (r *syndicationReader) readItem(element markup.Token, inner scope) {
	if element.SelfClosed {
		return
	}
	found := item{atom: element.Is("entry"), id: element.Attribute("rdf:about"), scheme: uri.Split(r.url).Scheme}
	found.offerURL(found.id, inner.base, permanentID)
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
			found.take(tag, r.content(tag, element), inner.within(tag))
		}
	}
	entry := found.entry(r.url)
	entry.at = at
	r.add(entry, found.stamp(entry))
}
