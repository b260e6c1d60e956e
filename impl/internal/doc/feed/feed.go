// Package feed finds the dated entries of a document: Atom, RSS, or links with dated labels.
package feed

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxLabel = 1000

// Entry is one post.
type Entry struct {
	When       time.Time
	Timed      bool // the feed gave a time of day
	Title, URL string
}

// Losses is what Read could not make entries of.
type Losses struct {
	Undated       int
	Ambiguous     int
	MalformedLine int // where the XML stopped being readable, or 0
}

// Read yields the entries of a document that was served as media, until ctx ends.
func Read(ctx context.Context, document *doc.Document, media text.Media, yield func(Entry)) Losses {
	r := reader{yield: yield}
	if all := document.Text.String(); isXML(media, all) {
		r.readXML(ctx, all, uri.Split(document.URL))
	} else {
		r.readLinks(ctx, document)
	}
	return r.Losses
}

type reader struct {
	Losses
	yield func(Entry)
}

// readLinks takes the links whose labels are dated. The others are a page's navigation.
func (r *reader) readLinks(ctx context.Context, document *doc.Document) {
	for link := range document.Links(document.Whole()) {
		if ctx.Err() != nil {
			return
		}
		when, title, err := splitLabel(text.Prefix(link.Label, maxLabel))
		if !errors.Is(err, errNoDate) {
			r.add(Entry{When: when, Title: title, URL: link.URL}, err)
		}
	}
}

// add copies an entry's strings, so as not to hold on to the document.
func (r *reader) add(entry Entry, errDate error) {
	switch {
	case errors.Is(errDate, errAmbiguous):
		r.Ambiguous++
	case errDate != nil:
		r.Undated++
	default:
		entry.Title = strings.Clone(doc.Label(entry.Title))
		entry.URL = strings.Clone(entry.URL)
		r.yield(entry)
	}
}
