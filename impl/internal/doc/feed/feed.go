// Package feed reads a document as a log: its entries, and its links to archives and to other logs.
// It knows Atom, RSS, twtxt, and pages whose links or headings are dated.
package feed

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
)

const (
	// MaxEntries is the most entries that are kept of one document.
	MaxEntries = 20_000

	maxArchives = 300
	maxLeads    = 20
	maxLabel    = 1000 // bytes that are read of a label or a title
	maxOpening  = 80
	maxURL      = 2048
)

// Feed is what one document holds. It shares none of the document's memory.
type Feed struct {
	Title string
	// Entries are dated, and the newest comes first.
	Entries []Entry
	// Excess counts the entries in the wanted range that are left out for MaxEntries.
	Excess int
	// Oldest is the date of the oldest entry, kept or not. It is zero if there is none.
	Oldest date.Date
	// Undated look like entries, but have no usable date.
	Undated []Entry
	// Links are the links of a page that are no entries.
	Links []Entry

	// Ambiguous counts dates that can be read in several ways,
	// and Unreadable all else that looks like an entry but has no usable date.
	Ambiguous, Unreadable int
	// Habits are the orders in which it writes such dates.
	Habits date.Habits
	// BrokenOff marks XML that ends before it is complete.
	BrokenOff bool

	// Syndicated marks Atom and RSS.
	Syndicated bool
	// Listing marks a directory whose only dates are those on which its files were changed.
	Listing bool

	Archives []Archive
	Leads    []Lead
}

// Entry is one post.
type Entry struct {
	Date  date.Date
	Title string
	URL   string
	// ID, if set, names the entry better than its URL: it is Atom's id, RSS's guid, or a heading's date as written.
	ID string
	// Inline marks an entry that has no page of its own. URL is then the log's, and Offset the character
	// at which the entry starts.
	Inline bool
	Offset int
	// Opening is how the text of a section starts. It tells apart two that have the same heading.
	Opening string

	at int // the byte at which it is listed
}

// WorkingBytes returns about the most memory that Parse needs for a document's entries.
func WorkingBytes(document *doc.Document) int { return min(6*len(document.Text.String()), 8<<20) }

// Parse reads a document. Entries outside wanted are dropped only to stay within MaxEntries.
// known are the Habits of the page of the same log that was read before, if any.
func Parse(ctx context.Context, document *doc.Document, wanted date.Range, known date.Habits) (*Feed, error) {
	b := &builder{wanted: wanted, known: known}
	switch markup.RootName(document.Text.String()) {
	case "feed", "rss", "rdf":
		readSyndication(ctx, b, document)
	case "html": // served as XML or as plain text
		page, err := asHTML(ctx, document)
		if err != nil {
			return nil, err
		}
		document = page
		readPage(ctx, b, document)
	default:
		readPage(ctx, b, document)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return b.finish(document), nil
}

func asHTML(ctx context.Context, document *doc.Document) (*doc.Document, error) {
	page, err := html.Decode(ctx, doc.Source{URL: document.URL, Body: document.Text.String()})
	if err != nil {
		return nil, err
	}
	page.URL = document.URL
	return page, nil
}
