// Package search is smolnet_search: where a site or the whole library mentions something, or what a site holds.
package search

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const usualHits = 10

// Tool answers from the library, and remembers the searches that are not finished.
type Tool struct {
	sites   *site.Sites
	cursors *lru.Cache[string, *cursor]
}

// New returns a tool that has no searches yet.
func New(sites *site.Sites) *Tool {
	return &Tool{sites: sites, cursors: lru.New[string, *cursor](sites.Loader.Memory.Notes, maxCursors)}
}

// question is the arguments of a call, parsed.
type question struct {
	args    model.SearchArguments
	start   *proto.Target // nil for the whole library
	query   *engine.Query // nil for a map
	dates   date.Range
	exclude []string
	limit   int // of hits or pages; zero for the usual hits, or the pages that fit
	from    *cursor
}

// search is one attempt to answer a question from one store.
type search struct {
	question
	*Tool
	call  tool.Call
	store *library.Store

	walk     *site.Walk // nil for the whole library
	requests int
	site.Reach
}

// Search returns the hits that earlier calls have not returned, or without a query the pages.
func (t *Tool) Search(ctx context.Context, call tool.Call, args model.SearchArguments) (model.SearchResult, error) {
	return t.SearchUpTo(ctx, call, args, 0)
}

// SearchUpTo is Search with another limit on the hits or pages.
func (t *Tool) SearchUpTo(
	ctx context.Context, call tool.Call, args model.SearchArguments, limit int,
) (result model.SearchResult, err error) {
	q, err := t.parse(args, limit)
	if err == nil {
		result, err = t.answer(ctx, call, q)
	}
	if err != nil && args.URL != "" {
		err = call.FailedAt(uri.Public(args.URL), err)
	}
	return result, err
}

func (t *Tool) parse(args model.SearchArguments, limit int) (q question, err error) {
	q = question{args: args, limit: limit}
	if args.URL != "" {
		if q.start, err = t.sites.OpenStart(args.URL); err != nil {
			return q, err
		}
	}
	if strings.TrimSpace(args.Query) != "" {
		query, err := engine.Parse(args.Query)
		if err != nil {
			return q, err
		}
		q.query = &query
	}
	if q.start == nil && q.query == nil {
		return q, fault.Invalid("A search needs a URL, a query or both.").WithHint(fault.ListLibrary)
	}
	if q.dates, err = parseDates(args); err != nil {
		return q, err
	}
	if q.exclude, err = t.sites.Prefixes(q.start, args.Exclude); err != nil {
		return q, err
	}
	q.from, err = t.cursorFor(q)
	return q, err
}

// answer falls back on a library in memory if the file lets it down, and then says so.
func (t *Tool) answer(ctx context.Context, call tool.Call, q question) (result model.SearchResult, err error) {
	if repeated := q.from.answerTo(q.args); repeated != nil {
		return repeated, nil
	}
	err = t.sites.Library.Use(ctx, func(store *library.Store, problem error) (err error) {
		s := &search{question: q, Tool: t, call: call, store: store, Reach: site.Reach{LibraryError: problem}}
		result, err = s.run(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	t.remember(q, result)
	return result, nil
}

func (s *search) run(ctx context.Context) (model.SearchResult, error) {
	if s.start != nil {
		if err := s.readSite(ctx); err != nil {
			return nil, err
		}
	}
	if s.query == nil {
		return s.siteMap(ctx)
	}
	return s.hits(ctx)
}
