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
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const maxEntries = 10_000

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
	args.Limit = min(args.Limit, maxEntries)
	sources, err := fanout.Each(args.URLs, progress, func(url string) source {
		s := source{since: since, limit: args.Limit}
		s.err = s.read(ctx, m.Schemes, url)
		return s
	})
	if err != nil {
		return nil, err
	}

	result, each := new(model.Feed), m.Budget.Each(len(sources))
	var entries []entry
	var notices []string
	for _, s := range sources {
		if problem := s.report(); problem != nil {
			problem.URL, problem.Message, problem.Meta = each.Echo(problem.URL), each.Echo(problem.Message), each.Echo(problem.Meta)
			result.Problems = append(result.Problems, *problem)
		}
		if s.notice != "" && !slices.Contains(notices, s.notice) {
			notices = append(notices, s.notice)
		}
		entries, result.Omitted = append(entries, s.entries...), result.Omitted+s.omitted
	}
	result.TOFUWarning = (m.Budget / 2).Echo(strings.Join(notices, " "))
	entries = newestFirst(entries)

	wanted := make([]model.Entry, min(args.Limit, len(entries)))
	for i, e := range entries[:len(wanted)] {
		wanted[i] = model.Entry{Date: e.date(), Title: e.title, URL: m.Budget.Echo(uri.EscapeSpaces(e.url)), Feed: m.Budget.Echo(e.feed)}
	}
	result.Entries = window.Fill(m.Budget.Beside(result), wanted)
	result.Omitted += len(entries) - len(result.Entries)
	return result, nil
}

// newestFirst also drops a post that is listed twice.
func newestFirst(entries []entry) []entry {
	type post struct{ url, title, day string }
	seen := map[post]bool{}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		p := post{e.url, e.title, e.when.UTC().Format(time.DateOnly)}
		again := seen[p]
		seen[p] = true
		return again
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
