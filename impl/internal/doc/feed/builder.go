package feed

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// builder gathers a Feed in bounded memory.
type builder struct {
	Feed
	wanted Range
	floor  time.Time // once entries have been dropped, the time of the oldest that was kept
}

// add takes an entry, or counts it if dateErr says why it has no date.
func (b *builder) add(entry Entry, dateErr error) {
	switch {
	case len(entry.URL) > maxURL:
		b.Unreadable++
		return
	case errors.Is(dateErr, errAmbiguous):
		b.Ambiguous++
	case dateErr != nil:
		b.Unreadable++
	default:
		b.addDated(entry)
		return
	}
	entry.Date = Date{}
	if len(b.Undated) < MaxEntries {
		b.Undated = append(b.Undated, entry)
	}
}

func (b *builder) addDated(entry Entry) {
	if b.Oldest.IsZero() || entry.Date.Time.Before(b.Oldest.Time) {
		b.Oldest = entry.Date
	}
	if !b.floor.IsZero() && !entry.Date.Time.After(b.floor) {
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

func (b *builder) addArchive(archive Archive) {
	if len(b.Archives) < maxArchives && len(archive.URL) <= maxURL {
		archive.URL = strings.Clone(archive.URL)
		b.Archives = append(b.Archives, archive)
	}
}

func (b *builder) addLead(lead Lead) {
	if len(lead.URL) > maxURL {
		return
	}
	b.Leads = append(b.Leads, lead)
	if len(b.Leads) == 2*maxLeads {
		SortLeads(b.Leads)
		b.Leads = b.Leads[:maxLeads]
	}
}

// trim sorts the entries, and keeps at most MaxEntries.
func (b *builder) trim() {
	if len(b.Entries) > MaxEntries {
		b.Entries = slices.DeleteFunc(b.Entries, func(entry Entry) bool { return !b.wanted.Holds(entry.Date) })
	}
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(y.Date.Time.Compare(x.Date.Time), cmp.Compare(x.at, y.at))
	})
	if len(b.Entries) > MaxEntries {
		b.Excess += len(b.Entries) - MaxEntries
		b.Entries = b.Entries[:MaxEntries]
		b.floor = b.Entries[MaxEntries-1].Date.Time
	}
}

// finish does the work that only the entries that were kept deserve.
func (b *builder) finish(document *doc.Document) *Feed {
	b.trim()
	for _, entries := range [][]Entry{b.Entries, b.Undated, b.Links} {
		for i := range entries {
			entry := &entries[i]
			entry.Title = doc.Label(entry.Title)
			entry.URL = strings.Clone(entry.URL)
			entry.ID = strings.Clone(text.Prefix(entry.ID, maxLabel))
			if entry.Inline && !b.Syndicated {
				entry.Offset = document.Text.Char(entry.at)
			}
		}
	}
	b.Title = doc.Label(b.Title)
	b.leadToPosts(placeOf(document.URL))
	SortLeads(b.Leads)
	for i, lead := range b.Leads {
		b.Leads[i].URL = strings.Clone(lead.URL)
	}
	return &b.Feed
}

// leadToPosts takes a link to the directory of the newest post for that of the log's index, whatever it is called.
func (b *builder) leadToPosts(here place) {
	if len(b.Entries) == 0 || b.Listing {
		return
	}
	newest := placeOf(b.Entries[0].URL)
	for _, link := range b.Links {
		to := placeOf(link.URL)
		if to.isBelow(here) && newest.isBelow(to) && to.query == "" {
			b.addLead(Lead{URL: link.URL, Likelihood: Index})
			return
		}
	}
}
