package token

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Listings are the parts of a page that tell of its site's other pages, and not of itself:
// its links to the same server, or all of it if it is a feed. They are in order.
type Listings []doc.Span

var feedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<(feed|rss|rdf:RDF)\b`)
})

// ListingsOf returns those of a document.
func ListingsOf(document *doc.Document) (listings Listings) {
	const top = 1024
	if feedPattern().MatchString(strings.TrimPrefix(text.Prefix(document.Text.String(), top), doc.Fence)) {
		return Listings{document.Whole()}
	}
	own := uri.Split(document.URL)
	root := own.Scheme + ":" + own.Authority + "/"
	for link := range document.Links(document.Whole()) {
		if !strings.HasPrefix(link.URL, root) {
			continue
		}
		end := link.At + len(link.Line)
		if last := len(listings) - 1; last >= 0 && listings[last].End+len("\n") == link.At {
			listings[last].End = end // an index may have a million links in a row
		} else {
			listings = append(listings, doc.Span{Start: link.At, End: end})
		}
	}
	return listings
}

// Hold reports whether the byte at is in a listing.
func (l Listings) Hold(at int) bool {
	next, _ := slices.BinarySearchFunc(l, at, func(span doc.Span, at int) int { return span.End - 1 - at })
	return next < len(l) && l[next].Start <= at
}
