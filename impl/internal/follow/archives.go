package follow

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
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

// readArchives reads those of a page that the range reaches, the newest first, and notes the ones that it leaves.
func (r *reading) readArchives(ctx context.Context, origin page) {
	queue := r.enqueue(nil, origin, date.Range{})
	pages := 0
	fruitless := 0
	for len(queue) > 0 {
		next := queue[0]
		queue = queue[1:]
		to := feed.AddressOf(next.url)
		mayRead := to.MayBeArchive() && to.SharesServer(feed.AddressOf(origin.location))
		isExhausted := pages == maxPages || fruitless == maxFruitless || r.Entries >= maxLogEntries
		if isSpared := r.hasEnoughAfter(next.period); isSpared || !mayRead || isExhausted || r.Err != nil {
			r.Spared = r.Spared || isSpared
			r.UnreadArchives = append(r.UnreadArchives, next.url)
			continue
		}

		pages++
		fruitless++
		p, err := r.loadLink(ctx, next.url)
		switch {
		case IsOutOfTime(err):
			r.UnreadArchives = append(r.UnreadArchives, next.url)
		case err != nil:
			r.UnreadArchives = append(r.UnreadArchives, next.url)
			r.Failures = append(r.Failures, err)
		case p.Listing && !origin.Listing && !next.namesPeriod:
			r.LeftOutFiles = true
			r.suggest(next.url)
		default:
			p.feedURL = origin.url
			queue = r.enqueue(queue, p, next.period)
			if r.accept(p) > 0 {
				fruitless = 0
			}
		}
	}
}

// enqueue adds the archives of a page that are in range and new, and keeps the newest first.
// within is the page's own period.
func (r *reading) enqueue(queue []archive, p page, within date.Range) []archive {
	if !p.Oldest.IsZero() {
		within = date.Range{Until: p.Oldest.Span().Until}
	}
	for _, link := range p.Archives {
		a := archive{url: link.URL, period: link.Period, namesPeriod: link.Period != date.Range{}}
		if !a.namesPeriod {
			a.period = within
		}
		name := feed.NameOf(a.url)
		if !r.wanted.Overlaps(a.period) {
			r.outOfRange[name] = true
			r.IsLog = true
		} else if !r.visited[name] && len(r.visited) < maxQueued {
			r.visited[name] = true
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
func (r *reading) hasEnoughAfter(period date.Range) bool {
	if r.enough == 0 || period.Until.IsZero() {
		return false
	}
	lastDay := period.Until.AddDate(0, 0, -1) // whose entries may come in any order
	later := 0
	for _, t := range r.times {
		if t.After(lastDay) {
			later++
		}
	}
	return later >= r.enough
}
