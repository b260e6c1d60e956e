package walk

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
)

const (
	// These bound one log in one call.
	maxPages      = 200
	maxLogEntries = 50_000
	maxQueued     = 500
	// maxFruitless is how many archives in a row may fail or add no entry. A calendar never ends.
	maxFruitless = 6
)

// archive is a page of older entries that is still to be read.
type archive struct {
	url string
	// period is what it can hold: the one that it names, or else all before the page that links to it.
	period      date.Range
	namesPeriod bool
}

// origin is the feed that a chain of archives starts from.
type origin struct {
	url       string
	isListing bool
}

// archivesOf returns those that a page links to. within is the page's own period.
func archivesOf(p Page, within date.Range) (archives []archive) {
	if !p.Oldest.IsZero() {
		within = date.Range{Until: p.Oldest.Span().Until}
	}
	for _, link := range p.Archives {
		a := archive{url: link.URL, period: link.Period, namesPeriod: link.Period != date.Range{}}
		if !a.namesPeriod {
			a.period = within
		}
		archives = append(archives, a)
	}
	return archives
}

// readArchives reads those that the range reaches, the newest first, and notes the ones that it leaves.
func (w *Walk) readArchives(ctx context.Context, found []archive, from origin) {
	queue := w.enqueue(nil, found)
	pages := 0
	fruitless := 0
	for len(queue) > 0 {
		next := queue[0]
		queue = queue[1:]
		exhausted := pages == maxPages || fruitless == maxFruitless || w.Dated >= maxLogEntries
		if spared := w.hasEnoughAfter(next.period); spared || exhausted || w.Err != nil || ctx.Err() != nil {
			w.Spared = w.Spared || spared
			w.UnreadArchives = append(w.UnreadArchives, next.url)
			continue
		}

		pages++
		fruitless++
		p, err := w.loadLink(ctx, next.url)
		if err != nil {
			w.UnreadArchives = append(w.UnreadArchives, next.url)
			if !IsOutOfTime(err) {
				w.Failures = append(w.Failures, err)
			}
			continue
		}
		if p.Listing && !from.isListing && !next.namesPeriod {
			w.LeftOutFiles = true
			w.suggest(next.url)
			continue
		}
		p.FeedURL = from.url
		p.IsArchive = true
		queue = w.enqueue(queue, archivesOf(p, next.period))
		if w.accept(p) > 0 {
			fruitless = 0
		}
	}
}

// enqueue adds the archives that are in range and new, and keeps the newest first.
func (w *Walk) enqueue(queue, found []archive) []archive {
	for _, a := range found {
		name := place.Canonical(a.url)
		if !w.Wanted.Overlaps(a.period) {
			w.OutOfRange = true
		} else if !w.visited[name] && len(w.visited) < maxQueued {
			w.visited[name] = true
			queue = append(queue, a)
		}
	}
	slices.SortStableFunc(queue, func(a, b archive) int {
		if a.period.Until.IsZero() || b.period.Until.IsZero() { // an open end is the latest
			return a.period.Until.Compare(b.period.Until)
		}
		return b.period.Until.Compare(a.period.Until)
	})
	return queue
}

// hasEnoughAfter reports whether no entry of the period could be among those that the call returns.
func (w *Walk) hasEnoughAfter(period date.Range) bool {
	if w.Enough == 0 || period.Until.IsZero() {
		return false
	}
	lastDay := period.Until.AddDate(0, 0, -1) // whose entries may come in any order
	later := 0
	for _, t := range w.times {
		if t.After(lastDay) {
			later++
		}
	}
	return later >= w.Enough
}
