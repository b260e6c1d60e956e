// Package feed reads a document as a log: its entries, and its links to archives and to other logs.
// It knows Atom and RSS, and the forms of page that form.go lists.
package feed

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	// MaxEntries is the most entries that are kept of one document.
	MaxEntries = 20_000

	maxArchives  = 300
	maxSignposts = 20
	maxLabel     = 1000 // bytes that are read of a label or a title
	maxURL       = 2048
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
	Doubts
	// Order is how it writes dates such as 03/04/2026.
	Order date.Order

	// Syndicated marks Atom and RSS.
	Syndicated bool
	// Listing marks a directory whose only dates are those on which its files were changed.
	Listing bool

	Archives  []Archive
	Signposts []Signpost
}

// Doubts are what was not understood.
type Doubts struct {
	// Ambiguous counts entries whose dates can be read in several ways, and Unreadable those with no usable date.
	Ambiguous, Unreadable int
	// StrayDates counts the lines that start with a date on a page whose entries are dated in another way.
	StrayDates int
	// BrokenOff marks XML that ends before it is complete.
	BrokenOff bool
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
	// FirstLine is how the text of a section starts. It tells apart two that have the same heading.
	FirstLine string
	// Excerpt is set where the log holds the text: in a section, or for a post of Atom or RSS that we cannot open.
	Excerpt Excerpt

	span doc.Span // where it is listed
	body string   // what Excerpt is made from
}

// WorkingBytes returns about the most memory that Parse needs for a document's entries.
func WorkingBytes(document *doc.Document) int { return min(6*len(document.Text.String()), 16<<20) }

// Parse reads a document. Entries outside wanted are dropped only to stay within MaxEntries.
// earlier is the Order of the page of the same log that was read before, if any.
func Parse(ctx context.Context, document *doc.Document, wanted date.Range, earlier date.Order) (*Feed, error) {
	read := readPage
	if isSyndication(document) {
		read = readSyndication
	}

	readAs := func(assumed style, part string) *builder {
		b := &builder{wanted: wanted, assumed: assumed}
		read(ctx, b, document, part)
		b.shown.order = b.shown.order.Or(earlier)
		return b
	}

	// Only the whole document shows its style, but its start nearly always has the same.
	const start = 64 << 10
	all := document.Text.String()
	b := readAs(style{order: earlier}, text.Prefix(all, start))
	if len(all) > start {
		b = readAs(b.shown, all)
	}
	if b.shown != b.assumed {
		b = readAs(b.shown, all)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return b.finish(document), nil
}

func isSyndication(document *doc.Document) bool {
	root := markup.RootName(document.Text.String())
	return root == "feed" || root == "rss" || root == "rdf"
}
