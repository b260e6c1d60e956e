// Package feed is smolnet_feed, and the following of feeds: the posts of several logs, merged.
package feed

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Tool reads and follows feeds.
type Tool struct {
	Loader  *resource.Loader
	Library *library.Library
	// Allows reports whether today's settings would let a page of that type be fetched from a server.
	Allows func(server, mediaType string) bool
}

// Feed is smolnet_feed. A feed that fails is reported, and does not fail the others.
func (t *Tool) Feed(ctx context.Context, call tool.Call, args model.FeedArguments) (*model.Feed, error) {
	wanted, err := selectionOf(args)
	if err != nil {
		return nil, err
	}
	if len(args.URLs) == 0 {
		return t.unread(ctx, call, wanted)
	}
	return t.list(ctx, call, args.URLs, wanted)
}

// list reads the logs at urls, and stores nothing.
func (t *Tool) list(ctx context.Context, call tool.Call, urls []string, wanted selection) (*model.Feed, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()

	merged := newMerger(wanted)
	outcomes, err := fanout.Each(t.sources(urls), call.Progress, func(s source) walk.Outcome {
		if s.err != nil {
			return walk.Outcome{URL: s.url, Err: s.err}
		}
		w := walk.New(t.Loader, call, s.url, wanted.refresh)
		if err := call.CheckPostAmongMany(t.Loader, s.target, w.Options.Cache); err != nil {
			return walk.Outcome{URL: s.url, Err: err}
		}
		w.Wanted = wanted.Range
		w.Kept = wanted.Range
		w.ShowsQuery = s.showsQuery
		if wanted.Since.IsZero() {
			w.Enough = wanted.end()
		}
		w.Take = func(p walk.Page) error {
			merged.add(s.position, p)
			return nil
		}
		w.Discover(requests, s.target)
		return w.Outcome
	})
	if err != nil {
		return nil, err
	}

	r := newReport(call, outcomes)
	entries, total := merged.window()
	r.fill(entries, total, wanted)
	return r.Feed, nil
}

// source is one of a call's URLs.
type source struct {
	position int
	url      string // without a query
	target   *proto.Target
	err      error
	// showsQuery is set if only its query tells it from another source.
	showsQuery bool
}

// sources leaves out a URL that is given twice.
func (t *Tool) sources(urls []string) (sources []source) {
	keys := map[string]bool{}
	namesakes := map[string]int{}
	for position, url := range urls {
		s := source{position: position, url: uri.Public(url)}
		s.target, s.err = t.Loader.Open(url, nil)
		if s.err == nil {
			if keys[s.target.Key] {
				continue
			}
			keys[s.target.Key] = true
			s.url = s.target.URL
			namesakes[s.url]++
		}
		sources = append(sources, s)
	}
	for i := range sources {
		sources[i].showsQuery = namesakes[sources[i].url] > 1
	}
	return sources
}
