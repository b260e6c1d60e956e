package feed

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// maxChecks is how many feeds are under way at once: enough to keep every connection busy.
const maxChecks = 48

// check is one look at a followed feed.
type check struct {
	outcome
	feed    library.Feed // as it is afterwards
	reached bool
}

// checkAll stores the new posts of as many feeds as there is time for, which come with the longest unchecked first.
func (t *Tool) checkAll(
	ctx context.Context, call tool.Call, store *library.Store, feeds []library.Feed, wanted selection,
) (*report, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()
	checks, err := fanout.InTurn(serversInTurn(feeds), maxChecks, call.Progress, func(f library.Feed) check {
		w := t.newWalk(call, f.URL, wanted.refresh)
		w.take = func(p page) error { return store.AddPosts(ctx, f, postsOf(p, f)) }
		return w.check(requests, f, wanted.Since)
	})
	if err != nil {
		return nil, err
	}

	var checked []library.Feed
	var outcomes []outcome
	for _, c := range checks {
		if c.reached {
			checked = append(checked, c.feed)
			outcomes = append(outcomes, c.outcome)
		}
	}
	r := newReport(call, outcomes)
	r.Checked = len(checked)
	r.NotReached = len(feeds) - len(checked)
	if r.NotReached > 0 {
		r.advise("Ask again to check the feeds that were not reached: they go first.")
	}
	return r, store.RecordChecks(ctx, checked)
}

// serversInTurn takes one feed of each server before a second of any, so that no server's pace holds up the rest.
func serversInTurn(feeds []library.Feed) []library.Feed {
	rounds := map[int64]int{}
	counts := map[string]int{}
	for _, f := range feeds {
		rounds[f.ID] = counts[serverOf(f)]
		counts[serverOf(f)]++
	}
	byRound := func(a, b library.Feed) int { return cmp.Compare(rounds[a.ID], rounds[b.ID]) }
	return slices.SortedStableFunc(slices.Values(feeds), byRound)
}

// check reads a feed's pages, and their archives as far back as the last check got, or to since.
func (w *walk) check(ctx context.Context, f library.Feed, since time.Time) check {
	if startBy := w.options.StartBy; !startBy.IsZero() && time.Now().After(startBy) {
		return check{}
	}
	w.wanted.Since = f.CaughtUpTo
	if !since.IsZero() && since.Before(f.CaughtUpTo) {
		w.wanted.Since = since
	}

	var failures []error
	for _, url := range f.Pages {
		p, err := w.loadLink(ctx, url)
		switch {
		case err != nil:
			failures = append(failures, err)
		case f.ByLinks:
			w.mayBeEmpty = true
			w.accept(p)
		default:
			w.mayBeEmpty = w.mayBeEmpty || p.Syndicated
			w.use(ctx, p)
		}
	}
	if len(failures) == len(f.Pages) {
		w.err = failures[0]
	} else {
		w.failures = append(failures, w.failures...)
	}

	f.CheckedAt = time.Now()
	if w.err == nil && failures == nil && w.unreadPages == nil && len(w.times) > 0 {
		f.CaughtUpTo = w.caughtUpTo()
	}
	// These are no news: the feeds were named when they were found, and a post without a date is listed anyway.
	w.used = nil
	w.ambiguous = 0
	w.unreadable = 0
	neverAsked := isOutOfTime(w.err) && !errors.Is(w.err, context.DeadlineExceeded)
	return check{outcome: w.outcome, feed: f, reached: !neverAsked}
}

// caughtUpTo returns the date of the newest entry, or now if that is earlier or there is none.
func (w *walk) caughtUpTo() time.Time {
	now := time.Now()
	if len(w.times) == 0 {
		return now
	}
	return slices.MinFunc([]time.Time{now, slices.MaxFunc(w.times, time.Time.Compare)}, time.Time.Compare)
}
