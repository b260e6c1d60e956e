// Package search is smolnet_search: where a site mentions something, or what it holds.
package search

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	cursorLifetime  = time.Hour
	maxCursors      = 256
	maxCursorMemory = 48 << 20
)

// Tool walks sites, and remembers the searches that are not finished.
type Tool struct {
	loader  *resource.Loader
	cursors *lru.Cache[string, *search]
}

// New returns a tool that has no searches yet.
func New(loader *resource.Loader) *Tool {
	return &Tool{loader: loader, cursors: lru.New[string, *search](lru.NewMemory(maxCursorMemory), maxCursors)}
}

// search is everything that a cursor stands for.
type search struct {
	start    string        // as the first call gave it, made canonical
	phrase   *match.Phrase // nil for a map
	walk     *crawl.Walk
	findings []finding // those not yet returned
	paused   time.Time
}

// Search returns the hits that earlier calls have not returned, or without a query the pages.
func (t *Tool) Search(ctx context.Context, call tool.Call, args model.SearchArguments) (model.SearchResult, error) {
	s, err := t.begin(args)
	if err == nil {
		err = s.advance(ctx, call, args)
	}
	if err != nil {
		return nil, call.FailedAt(uri.Public(args.URL), err)
	}
	return t.report(call, s, args.MaxDepth), nil
}

func (t *Tool) begin(args model.SearchArguments) (*search, error) {
	start, err := t.loader.Open(args.URL, nil)
	if err != nil {
		return nil, err
	}
	if start.HasQuery {
		const mayAct = "A walk cannot start at a URL that has a query or is a search, " +
			"because requesting it may do something."
		return nil, fault.Invalid(mayAct).WithHint(fault.StartAtDirectory)
	}
	s := &search{start: start.URL}
	// A menu's label is all that a map needs to know of a text file, which spares the server the request.
	strategy := crawl.Strategy{ListLeaves: true}
	if args.Query != "" {
		if s.phrase, err = match.ParsePhrase("query", args.Query); err != nil {
			return nil, err
		}
		strategy = crawl.Strategy{Prefer: s.phrase.IsIn}
	}
	if args.Cursor != "" {
		return t.resume(args.Cursor, s)
	}
	s.walk = crawl.New(t.loader, start, strategy)
	return s, nil
}

// resume works on a copy, so that a cursor can be used again if the reply to its first use was lost.
func (t *Tool) resume(cursor string, s *search) (*search, error) {
	earlier, ok := t.cursors.Get(cursor)
	if !ok || time.Since(earlier.paused) > cursorLifetime {
		return nil, fault.Invalid("The cursor has expired, or is not one that this server gave out.").
			Then("Start again without cursor.")
	}
	if earlier.start != s.start || earlier.phrase.String() != s.phrase.String() {
		return nil, fault.Invalid("The cursor belongs to a search with another url or query.").
			Then("Pass the url and query that it came with, or leave cursor out.")
	}
	s.walk = earlier.walk.Clone()
	s.findings = slices.Clone(earlier.findings)
	return s, nil
}

func (s *search) advance(ctx context.Context, call tool.Call, args model.SearchArguments) error {
	walking, stop := call.UntilDeadline(ctx)
	defer stop()
	limits := crawl.Limits{MaxPages: args.MaxPages, MaxDepth: args.MaxDepth, StartBy: call.StartBy()}
	err := s.walk.Advance(walking, limits, call.Progress, s.examine)
	hasResultsMeanwhile := fault.Has(err, model.CodeSlowDown) && len(s.findings) > 0
	if err != nil && !hasResultsMeanwhile {
		return err
	}
	return ctx.Err()
}
