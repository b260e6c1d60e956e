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
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxEntries = 10_000

// Tool reads feeds.
type Tool struct {
	Loader *resource.Loader
}

// Feed is smolnet_feed. A feed that fails is reported, and does not fail the others.
func (t *Tool) Feed(ctx context.Context, call tool.Call, args model.FeedArguments) (*model.Feed, error) {
	since, err := parseSince(args.Since)
	if err != nil {
		return nil, err
	}
	limit := min(args.Limit, maxEntries)
	sources, err := fanout.Each(args.URLs, call.Progress, func(url string) source {
		s := source{since: since, limit: limit}
		s.err = s.read(ctx, call, t.Loader, url)
		return s
	})
	if err != nil {
		return nil, err
	}
	return merge(call, sources, limit), nil
}

func merge(call tool.Call, sources []source, limit int) *model.Feed {
	result := new(model.Feed)
	share := call.Budget.EqualShare(len(sources))
	var entries []entry
	var notices []string
	for _, s := range sources {
		if problem := s.problem(call.Word); problem != nil {
			problem.URL = share.Quote(problem.URL)
			problem.Message = share.Quote(problem.Message)
			problem.Meta = share.Quote(problem.Meta)
			result.Problems = append(result.Problems, *problem)
		}
		if s.pinNotices != "" && !slices.Contains(notices, s.pinNotices) {
			notices = append(notices, s.pinNotices)
		}
		entries = append(entries, s.entries...)
		result.Omitted += s.omitted
	}
	result.TOFUWarning = (call.Budget / 2).Quote(strings.Join(notices, " "))

	entries = newestFirst(entries)
	wanted := make([]model.Entry, min(limit, len(entries)))
	for i, e := range entries[:len(wanted)] {
		wanted[i] = model.Entry{
			Date:  e.date(),
			Title: e.Title,
			URL:   call.Budget.Quote(uri.EscapeSpaces(e.URL)),
			Feed:  call.Budget.Quote(e.feedURL),
		}
	}
	result.Entries = budget.Fill(call.Budget.RoomAfter(result), wanted)
	result.Omitted += len(entries) - len(result.Entries)
	return result
}

// newestFirst also drops a post that is listed twice.
func newestFirst(entries []entry) []entry {
	type post struct{ url, title, day string }
	seen := map[post]bool{}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		p := post{e.URL, e.Title, e.When.UTC().Format(time.DateOnly)}
		again := seen[p]
		seen[p] = true
		return again
	})
	slices.SortStableFunc(entries, func(a, b entry) int { return b.When.Compare(a.When) })
	return entries
}

func (e entry) date() string {
	if e.Timed {
		return model.InstantOf(e.When).String()
	}
	return e.When.Format(time.DateOnly)
}

func parseSince(written string) (time.Time, error) {
	written = strings.ToUpper(strings.TrimSpace(written))
	if written == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if since, err := time.Parse(layout, written); err == nil {
			return since, nil
		}
	}
	const badSince = "The since argument must be a date such as 2026-03-01, or an instant such as 2026-03-01T12:00:00Z."
	return time.Time{}, fault.Invalid(badSince)
}
