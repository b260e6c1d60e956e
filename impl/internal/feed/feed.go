// Package feed is smolnet_feed: the dated posts of several logs, merged.
package feed

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// Merger reads the feeds of its schemes.
type Merger struct {
	Schemes resource.Schemes
	Budget  window.Budget
}

// Merge reads every feed. One that fails is reported, and does not fail the others.
func (m Merger) Merge(ctx context.Context, args model.FeedArguments, progress fanout.Progress) (*model.Feed, error) {
	since, err := parseSince(args.Since)
	if err != nil {
		return nil, err
	}
	sources, err := fanout.Each(args.URLs, progress, func(url string) (s source) {
		s.read(ctx, m.Schemes, url)
		return s
	})
	if err != nil {
		return nil, err
	}

	result := new(model.Feed)
	var entries []entry
	for _, s := range sources {
		if problem := s.report(); problem != nil {
			problem.URL = m.Budget.Each(len(sources)).Echo(problem.URL)
			result.Problems = append(result.Problems, *problem)
		}
		entries = append(entries, s.entries...)
	}
	entries = newestFirst(entries, since)

	wanted := make([]model.Entry, min(args.Limit, len(entries)))
	for i, e := range entries[:len(wanted)] {
		wanted[i] = model.Entry{Date: e.date(), Title: page.Label(e.title), URL: m.Budget.Echo(uri.EscapeSpaces(e.url)), Feed: m.Budget.Echo(e.feed)}
	}
	result.Entries = window.Fill(m.Budget.Beside(result), wanted)
	result.Omitted = len(entries) - len(result.Entries)
	return result, nil
}

// newestFirst drops the old entries, and a post that two feeds list.
func newestFirst(entries []entry, since time.Time) []entry {
	type post struct{ url, title, day string }
	seen := map[post]bool{}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		p := post{e.url, e.title, e.when.UTC().Format(time.DateOnly)}
		drop := seen[p] || e.when.Before(since)
		seen[p] = seen[p] || !drop
		return drop
	})
	slices.SortStableFunc(entries, func(a, b entry) int { return b.when.Compare(a.when) })
	return entries
}

func (e entry) date() string {
	if e.timed {
		return model.InstantOf(e.when).String()
	}
	return e.when.Format(time.DateOnly)
}

func parseSince(text string) (time.Time, error) {
	if text = strings.ToUpper(strings.TrimSpace(text)); text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if since, err := time.Parse(layout, text); err == nil {
			return since, nil
		}
	}
	return time.Time{}, fault.Invalid("The since argument must be a date such as 2026-03-01, or an instant such as 2026-03-01T12:00:00Z.")
}
