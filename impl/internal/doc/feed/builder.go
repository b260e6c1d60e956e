package feed

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// builder gathers a Feed in bounded memory.
type builder struct {
	Feed
	wanted date.Range
	floor  time.Time // once entries have been dropped, the time of the oldest that was kept

	known     date.Habits
	evidence  date.Evidence
	unsettled []unsettled
}

// unsettled is an entry whose date cannot be read before the page's other dates are known.
type unsettled struct {
	entry Entry
	stamp date.Stamp
}

// add takes an entry with its date as it is written.
func (b *builder) add(entry Entry, stamp date.Stamp) {
	if len(entry.URL) > maxURL {
		b.Unreadable++
		return
	}
	b.evidence.NoteEntry(stamp)
	if _, err := stamp.Date(nil); errors.Is(err, date.ErrAmbiguous) && len(b.unsettled) < MaxEntries {
		b.unsettled = append(b.unsettled, unsettled{entry, stamp})
		return
	}
	b.settle(entry, stamp)
}

// settle gives an entry its date, or counts it as one that has none.
func (b *builder) settle(entry Entry, stamp date.Stamp) {
	var err error
	entry.Date, err = stamp.Date(b.Habits)
	switch {
	case err == nil:
		b.addDated(entry)
		return
	case errors.Is(err, date.ErrAmbiguous):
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
	b.Habits = b.evidence.Habits(b.known)
	for _, u := range b.unsettled {
		b.settle(u.entry, u.stamp)
	}
	b.Listing = b.Listing && !b.Oldest.IsZero()
	b.trim()
	for _, entries := range [][]Entry{b.Entries, b.Undated, b.Links} {
		for i := range entries {
			entry := &entries[i]
			entry.Title = doc.Label(entry.Title)
			entry.URL = strings.Clone(entry.URL)
			entry.ID = strings.Clone(text.Prefix(entry.ID, maxLabel))
			entry.Opening = strings.Clone(entry.Opening)
			if entry.Inline && !b.Syndicated {
				entry.Offset = document.Text.Char(entry.at)
			}
		}
	}
	b.Title = doc.Label(b.Title)
	b.leadToPosts(place.Of(document.URL))
	SortLeads(b.Leads)
	for i, lead := range b.Leads {
		b.Leads[i].URL = strings.Clone(lead.URL)
	}
	return new(b.Feed) // a copy, so that the rest of the builder can go
}

// leadToPosts takes a link to the directory of the newest post for that of the log's index, whatever it is called.
func (b *builder) leadToPosts(here place.Place) {
	if len(b.Entries) == 0 || b.Listing {
		return
	}
	newest := place.Of(b.Entries[0].URL)
	for _, link := range b.Links {
		to := place.Of(link.URL)
		if to.IsBelow(here) && newest.IsBelow(to) && to.Query == "" {
			b.addLead(Lead{URL: link.URL, Likelihood: Index})
			return
		}
	}
}
