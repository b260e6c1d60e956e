// Package walk reads the log behind one URL: it finds its feeds, and reads their archives.
package walk

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// Walk is the reading of one log. Set its fields, call Discover or Revisit once, and then read its Outcome.
type Walk struct {
	Options resource.Options
	// Wanted is the range whose archives are read, and Kept that whose entries an overlong page keeps.
	Wanted, Kept date.Range
	// Enough, if set, spares the archives that are older than so many entries.
	Enough int
	// ShowsQuery makes the first URL's query part of its name.
	ShowsQuery bool
	// Take gets each page of the log. An error ends the walk.
	Take func(Page) error
	// TakeUndated, if set, gets the pages that could be logs, but have no dates.
	TakeUndated func(Page)

	Outcome

	loader   *resource.Loader
	visited  map[string]bool // by canonical URL
	listed   map[Key]bool    // the posts of the pages so far
	times    []time.Time     // of the entries in range
	habits   date.Habits
	hasPosts bool // some entry has a page of its own
}

// New returns a walk that has read nothing yet. url names it in its Outcome.
func New(loader *resource.Loader, call tool.Call, url string, refresh bool) *Walk {
	w := &Walk{loader: loader, visited: map[string]bool{}, listed: map[Key]bool{}}
	w.URL = url
	w.Options.StartBy = call.StartBy()
	if refresh {
		w.Options.Cache = pipeline.Refresh
	}
	return w
}

// accept hands a page on without the posts that an earlier page had, and returns how many entries were new.
func (w *Walk) accept(p Page) int {
	w.Dated += len(p.Entries)
	w.Ambiguous += p.Ambiguous
	w.Unreadable += p.Unreadable
	w.BrokenOff = w.BrokenOff || p.BrokenOff

	var keys []Key
	p.Entries = slices.DeleteFunc(p.Entries, func(entry feed.Entry) bool {
		names := NamesOf(entry, p)
		if w.listed[names.Post] || p.Syndicated && w.listed[names.DayAndTitle] {
			p.Repeats = append(p.Repeats, entry)
			return true
		}
		keys = append(keys, names.Post, names.DayAndTitle)
		return false
	})
	for _, k := range keys {
		w.listed[k] = true
	}
	for _, entry := range p.Entries {
		w.hasPosts = w.hasPosts || !entry.Inline
		if w.Wanted.Holds(entry.Date) {
			w.noteTime(entry.Date.Time)
		}
	}
	if err := w.Take(p); err != nil {
		w.Err = err
	}
	return len(p.Entries)
}

func (w *Walk) noteTime(t time.Time) {
	w.times = append(w.times, t)
	if t.After(w.Newest) {
		w.Newest = t
	}
}

// Revisit reads the feeds that an earlier walk found, and looks for no others.
// With byLinks, they are pages without dates.
func (w *Walk) Revisit(ctx context.Context, feeds []string, byLinks bool) {
	var failures []error
	for _, url := range feeds {
		p, err := w.loadLink(ctx, url)
		switch {
		case err != nil:
			failures = append(failures, err)
		case byLinks:
			w.MayBeEmpty = true
			w.accept(p)
		default:
			w.MayBeEmpty = w.MayBeEmpty || p.Syndicated || len(p.Undated) > 0
			w.use(ctx, p)
		}
	}
	if len(failures) == len(feeds) {
		w.Err = failures[0]
	} else {
		w.Failures = append(failures, w.Failures...)
	}
}

// use reads a page as one of the log's feeds, and then its archives.
func (w *Walk) use(ctx context.Context, p Page) {
	archives := archivesOf(p, date.Range{})
	isMirror := w.accept(p) == 0 && p.Syndicated && len(w.Used) > 0
	if !isMirror {
		w.Used = append(w.Used, p.URL)
		w.readArchives(ctx, archives, origin{url: p.URL, isListing: p.Listing})
	}
}
