package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// builder gathers a Feed in bounded memory.
type builder struct {
	Feed
	wanted         date.Range
	assumed, shown style
}

// add takes an entry with its date as it is written.
func (b *builder) add(entry Entry, stamp date.Stamp) {
	b.shown.order.Learn(stamp)
	entry.Date = stamp.Date(b.assumed.order)
	switch {
	case len(entry.URL) > maxURL:
		b.Unreadable++
		return
	case !entry.Date.IsZero():
		b.addDated(entry)
		return
	case stamp.IsAmbiguous():
		b.Ambiguous++
	default:
		b.Unreadable++
	}
	if len(b.Undated) < MaxEntries {
		b.Undated = append(b.Undated, entry)
	}
}

func (b *builder) addDated(entry Entry) {
	if b.Oldest.IsZero() || entry.Date.Time.Before(b.Oldest.Time) {
		b.Oldest = entry.Date
	}
	if b.Excess > 0 && !entry.Date.Time.After(b.Entries[MaxEntries-1].Date.Time) { // the next trim would drop it
		if b.wanted.Holds(entry.Date) {
			b.Excess++
		}
		return
	}
	b.Entries = append(b.Entries, entry)
	if len(b.Entries) >= MaxEntries+MaxEntries/2 {
		b.trim()
	}
}

func (b *builder) addOtherLink(link Entry) {
	if len(b.Links) < MaxEntries && len(link.URL) <= maxURL {
		b.Links = append(b.Links, link)
	}
}

func (b *builder) addArchive(url string, period date.Range) {
	if len(b.Archives) < maxArchives && len(url) <= maxURL {
		b.Archives = append(b.Archives, Archive{URL: strings.Clone(url), Period: period})
	}
}

func (b *builder) addSignpost(url string, likelihood Likelihood) {
	if likelihood == Unlikely || len(url) > maxURL {
		return
	}
	b.Signposts = append(b.Signposts, Signpost{URL: strings.Clone(url), Likelihood: likelihood})
	SortSignposts(b.Signposts)
	b.Signposts = b.Signposts[:min(len(b.Signposts), maxSignposts)]
}

// trim sorts the entries, and keeps at most MaxEntries.
func (b *builder) trim() {
	if len(b.Entries) > MaxEntries {
		b.Entries = slices.DeleteFunc(b.Entries, func(entry Entry) bool { return !b.wanted.Holds(entry.Date) })
	}
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(y.Date.Time.Compare(x.Date.Time), cmp.Compare(x.span.Start, y.span.Start))
	})
	if len(b.Entries) > MaxEntries {
		b.Excess += len(b.Entries) - MaxEntries
		b.Entries = b.Entries[:MaxEntries]
	}
}

// finish does the work that only the entries that were kept deserve.
func (b *builder) finish(document *doc.Document) *Feed {
	b.trim()
	for _, entries := range [][]Entry{b.Entries, b.Undated, b.Links} {
		for i := range entries {
			b.detach(&entries[i], document)
		}
	}
	b.Title = doc.Label(b.Title)
	b.Order = b.assumed.order
	b.Listing = b.Listing && !b.Oldest.IsZero()
	return new(b.Feed) // a copy, so that the rest of the builder can go
}

// detach makes an entry independent of its document.
func (b *builder) detach(entry *Entry, document *doc.Document) {
	entry.Title = doc.Label(entry.Title)
	entry.URL = strings.Clone(entry.URL)
	entry.ID = strings.Clone(text.Prefix(entry.ID, maxLabel))
	entry.FirstLine = strings.Clone(entry.FirstLine)
	switch {
	case b.Syndicated:
		entry.Excerpt.Text = openingOf(entry.body)
	case entry.Inline:
		entry.Offset = document.Text.Char(entry.span.Start)
		entry.Excerpt = Excerpt{Text: openingOf(entry.body), TotalChars: document.Text.Char(entry.span.End) - entry.Offset}
	}
	entry.body = ""
}
