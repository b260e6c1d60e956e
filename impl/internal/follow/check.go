package follow

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Check stores the new posts of as many logs as there is time for, in the order given, and returns their outcomes.
// It reads archives as far back as the last check got, or to since.
func (round *Round) Check(
	ctx context.Context, store *library.Store, logs Followed, since time.Time,
) ([]Outcome, error) {
	urls := make([]string, len(logs))
	for i, log := range logs {
		urls[i] = log.Pages[0]
	}
	readings := make([]*reading, len(logs))
	err := byHost(urls, round.Progress, func(i int) {
		if !round.isLate() {
			readings[i] = round.check(ctx, store, logs[i], since)
		}
	})
	if err != nil {
		return nil, err
	}

	var checked []library.Feed
	var outcomes []Outcome
	for i, r := range readings {
		if r != nil && !hadNoTurn(r.Err) {
			checked = append(checked, r.update(logs[i]))
			outcomes = append(outcomes, r.news(logs[i]))
		}
	}
	return outcomes, store.RecordChecks(ctx, checked)
}

func (round *Round) check(ctx context.Context, store *library.Store, log library.Feed, since time.Time) *reading {
	r := round.newReading(log.URL)
	r.wanted.Since = log.CaughtUpTo
	if !since.IsZero() && since.Before(log.CaughtUpTo) {
		r.wanted.Since = since
	}
	r.take = func(p page) error {
		// An archive, or a page that is new to the log, brings old posts that are no news.
		isNews := func(entry feed.Entry) bool {
			return r.known[feed.NameOf(p.url)] || date.Range{Since: log.CaughtUpTo}.Holds(entry.Date)
		}
		return store.AddPosts(ctx, log, postsOf(p, log, isNews))
	}
	r.reread(ctx, log)
	r.listed = nil
	r.undated = nil
	return r
}

// reread reads the pages that a log had, and then looks for others from the URL that was followed.
func (r *reading) reread(ctx context.Context, log library.Feed) {
	r.known = map[string]bool{}
	for _, url := range log.Pages {
		r.known[feed.NameOf(url)] = true
	}
	var front page
	var failures []error
	for _, url := range log.Pages {
		p, err := r.loadLink(ctx, url)
		if err != nil {
			failures = append(failures, err)
			if !isRefusal(err) || log.ByLinks {
				r.Used = append(r.Used, url) // it may come back, or could not be found again
			}
			continue
		}
		r.IsLog = r.IsLog || log.ByLinks || p.Syndicated
		if log.ByLinks {
			p.Archives = nil // without dates, each check would have to read them all
		}
		r.use(ctx, p)
		if url == log.URL {
			front = p
		}
	}
	r.Failures = append(failures, r.Failures...)
	hasFailed := len(failures) == len(log.Pages)
	isDown := hasFailed && fault.IsTemporary(failures[0])
	if !isDown && !r.known[feed.NameOf(log.URL)] {
		front, _ = r.loadLink(ctx, log.URL) // the log does not depend on it
	}
	if front.location != "" {
		r.find(ctx, front)
	}
	if hasFailed && !r.IsLog {
		r.Err = failures[0]
	}
}

// update returns a log as it is after a check.
func (r *reading) update(log library.Feed) library.Feed {
	log.CheckedAt = time.Now()
	if r.Err == nil {
		log.Pages = r.Used
	}
	if r.isComplete() && r.times != nil {
		log.CaughtUpTo = r.caughtUpTo()
	}
	return log
}

// news drops what every check would say again. A post without a date is listed anyway.
func (r *reading) news(log library.Feed) Outcome {
	o := r.Outcome
	if o.Err != nil || slices.Equal(o.Used, log.Pages) {
		o.Used = nil
	}
	o.OtherLinks = nil
	o.LeftOutFiles = false
	o.Doubts = feed.Doubts{BrokenOff: o.BrokenOff}
	o.Undated = nil
	return o
}
