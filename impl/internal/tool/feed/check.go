package feed

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// These bound the checks that are under way at once. They are enough to keep every connection busy.
const (
	maxHosts        = 32
	maxChecksOfHost = 4
)

// A sweep is a check that reads all of a feed's archives, since a post may have been added to an old one.
const (
	sweepInterval = 7 * 24 * time.Hour
	maxSweeps     = 4 // in one call
)

// check is one look at a followed feed.
type check struct {
	outcome walk.Outcome
	feed    library.Feed // as it is afterwards
	reached bool
}

// checkAll stores the new posts of as many feeds as there is time for, in the order given.
func (t *Tool) checkAll(
	ctx context.Context, call tool.Call, store *library.Store, feeds []library.Feed, wanted selection,
) (*report, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()
	sweeps := dueForSweep(feeds)
	checks, err := checkByHost(feeds, call.Progress, func(f library.Feed) check {
		w := walk.New(t.Loader, call, f.URL, wanted.refresh)
		w.Take = func(p walk.Page) error { return store.AddPosts(ctx, f, postsOf(p, f)) }
		if !sweeps[f.ID] {
			w.Wanted.Since = reachOf(f, wanted.Since)
		}
		return checkFeed(requests, w, f)
	})
	if err != nil {
		return nil, err
	}

	var checked []library.Feed
	var outcomes []walk.Outcome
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

// checkByHost keeps the order of each host's feeds, and lets no host's pace hold up another's.
func checkByHost(feeds []library.Feed, progress fanout.Progress, job func(library.Feed) check) ([]check, error) {
	var counting sync.Mutex
	done := 0
	countOne := func(int, int) {
		counting.Lock()
		defer counting.Unlock()
		done++
		if progress != nil {
			progress(done, len(feeds))
		}
	}
	type hostChecks struct {
		checks []check
		err    error
	}
	hosts, err := fanout.InTurn(groupByHost(feeds), maxHosts, nil, func(group []library.Feed) hostChecks {
		checks, err := fanout.InTurn(group, maxChecksOfHost, countOne, job)
		return hostChecks{checks, err}
	})

	var checks []check
	for _, host := range hosts {
		checks = append(checks, host.checks...)
		err = cmp.Or(err, host.err)
	}
	return checks, err
}

// groupByHost puts the hosts in the order of their first feeds.
func groupByHost(feeds []library.Feed) (groups [][]library.Feed) {
	places := map[string]int{}
	for _, f := range feeds {
		host, _ := uri.Split(f.Pages[0]).Hostname() // it was valid when it was followed
		if _, known := places[host]; !known {
			places[host] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[host]] = append(groups[places[host]], f)
	}
	return groups
}

// dueForSweep returns the IDs of the feeds whose last sweeps are longest overdue.
func dueForSweep(feeds []library.Feed) map[int64]bool {
	byLastSweep := func(a, b library.Feed) int { return a.SweptAt.Compare(b.SweptAt) }
	due := map[int64]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(feeds), byLastSweep) {
		if len(due) < maxSweeps && time.Since(f.SweptAt) > sweepInterval {
			due[f.ID] = true
		}
	}
	return due
}

// reachOf returns how far back a feed's archives are read: as far as the last check got, or to since.
func reachOf(f library.Feed, since time.Time) time.Time {
	if !since.IsZero() && since.Before(f.CaughtUpTo) {
		return since
	}
	return f.CaughtUpTo
}

func checkFeed(ctx context.Context, w *walk.Walk, f library.Feed) check {
	if startBy := w.Options.StartBy; !startBy.IsZero() && time.Now().After(startBy) {
		return check{}
	}
	w.Revisit(ctx, f.Pages, f.ByLinks)

	f.CheckedAt = time.Now()
	if w.IsComplete() && !w.Newest.IsZero() {
		f.CaughtUpTo = caughtUpTo(w.Newest)
	}
	isSweep := w.Wanted.Since.IsZero()
	if isSweep || w.IsComplete() && !w.OutOfRange {
		f.SweptAt = f.CheckedAt
	}
	neverAsked := walk.IsOutOfTime(w.Err) && !errors.Is(w.Err, context.DeadlineExceeded)
	return check{outcome: newsOf(w.Outcome), feed: f, reached: !neverAsked}
}

// newsOf drops what every check would say again. A post without a date is listed anyway.
func newsOf(o walk.Outcome) walk.Outcome {
	o.Used = nil
	o.OtherLinks = nil
	o.LeftOutFiles = false
	o.Ambiguous = 0
	o.Unreadable = 0
	return o
}

// caughtUpTo returns the date of the newest entry, or now if that is earlier or there is none.
func caughtUpTo(newest time.Time) time.Time {
	if now := time.Now(); newest.IsZero() || newest.After(now) {
		return now
	}
	return newest
}
