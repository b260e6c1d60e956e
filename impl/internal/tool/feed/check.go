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
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// These bound the checks that are under way at once. They are enough to keep every connection busy.
const (
	maxHosts        = 32
	maxChecksOfHost = 4
)

// check is one look at a followed feed.
type check struct {
	outcome
	feed    library.Feed // as it is afterwards
	reached bool
}

// checkAll stores the new posts of as many feeds as there is time for, in the order given.
func (t *Tool) checkAll(
	ctx context.Context, call tool.Call, store *library.Store, feeds []library.Feed, wanted selection,
) (*report, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()
	checks, err := checkByHost(feeds, call.Progress, func(f library.Feed) check {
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
			w.mayBeEmpty = w.mayBeEmpty || p.Syndicated || len(p.Undated) > 0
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
	if newest := slices.MaxFunc(w.times, time.Time.Compare); newest.Before(now) {
		return newest
	}
	return now
}
