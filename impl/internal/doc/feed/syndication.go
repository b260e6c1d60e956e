package feed

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// syndicationReader reads Atom and RSS. It follows no nesting but the root, the entries and their children,
// so that a tag that is never closed costs one field at most.
type syndicationReader struct {
	*builder
	scanner
	ctx  context.Context
	url  string
	size int

	pagingLinks int
}

func readSyndication(ctx context.Context, b *builder, markup, url string) {
	r := syndicationReader{builder: b, scanner: scanner{markup}, ctx: ctx, url: url, size: len(markup)}
	root := r.nextTag()
	outer := scope{namespaces: make([]namespace, 0, maxNamespaces+1)}
	outer.base.feed = doc.Source{URL: url}.Base()
	outer = outer.within(root)
	outer.namespaces = append(outer.namespaces, namespace{root.prefix(), core}) // even if its address is misspelled
	channel := outer

	b.Syndicated = true
	b.BrokenOff = !root.selfClosed
	for tag := r.nextTag(); tag.kind != endOfText; tag = r.nextTag() {
		if tag.kind == endTag {
			b.BrokenOff = b.BrokenOff && !strings.EqualFold(tag.text, root.text)
			continue
		}
		inner := channel.within(tag)
		switch {
		case inner.vocabulary(tag) != core:
		case tag.is("entry"), tag.is("item"):
			r.readItem(tag, inner)
		case tag.is("channel"):
			channel = outer.within(tag)
		case tag.is("title") && b.Title == "":
			b.Title = readText(tag, r.content(tag, root), root.is("feed"))
		case tag.is("link"):
			r.readPaging(tag, inner)
		}
	}
}

// nextTag treats the end of the context as the end of the text.
func (r *syndicationReader) nextTag() token {
	for r.ctx.Err() == nil {
		if t := r.next(); t.kind != textToken && t.kind != cdataToken {
			return t
		}
	}
	return token{}
}

// content returns the markup inside an element. If the element is never closed, that ends with its parent.
func (r *syndicationReader) content(element, parent token) string {
	if element.selfClosed {
		return ""
	}
	start := r.rest
	for {
		before := r.scanner
		t := r.next()
		closes := t.kind == endTag && strings.EqualFold(t.text, element.text)
		endsParent := t.kind == endTag && strings.EqualFold(t.text, parent.text)
		if endsParent {
			r.scanner = before
		}
		if closes || endsParent || t.kind == endOfText || r.ctx.Err() != nil {
			return start[:len(start)-len(before.rest)]
		}
	}
}

// readPaging takes the links to older entries that RFC 5005 defines.
func (r *syndicationReader) readPaging(link token, inner scope) {
	if relation := link.attribute("rel"); relation != "next" && relation != "prev-archive" {
		return
	}
	const mostPagingLinks = 4
	r.pagingLinks++
	if r.pagingLinks > mostPagingLinks {
		return
	}
	url := inner.base.resolve(link.attribute("href"))
	if to := placeOf(url); to.sharesServer(placeOf(r.url)) && isPageNumber(to.query) {
		r.addArchive(Archive{URL: url})
	}
}

func (r *syndicationReader) readItem(element token, inner scope) {
	if element.selfClosed {
		return
	}
	found := item{atom: element.is("entry"), id: element.attribute("rdf:about"), scheme: uri.Split(r.url).Scheme}
	found.offerURL(found.id, inner.base, permanentID)
	at := r.size - len(r.rest)
	for {
		before := r.scanner
		tag := r.nextTag()
		if tag.kind == endOfText {
			return // what it has so far may be cut short
		}
		if strings.EqualFold(tag.text, element.text) {
			if tag.kind == startTag { // the next one, so this was never closed
				r.scanner = before
			}
			break
		}
		if tag.kind == startTag {
			tag.selfClosed = tag.selfClosed || tag.is("link") && tag.attribute("href") != ""
			found.take(tag, r.content(tag, element), inner.within(tag))
		}
	}
	entry, err := found.entry(r.url)
	entry.at = at
	r.add(entry, err)
}
