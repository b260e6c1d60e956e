// Package crawl is smolnet_search: a polite walk over one site, which can be resumed.
package crawl

import (
	"bytes"
	"context"
	"crypto/rand"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	phrase "github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const (
	// Hosts give up on a call after a minute. No request starts late, so that hardly any is cut off.
	lastStart = 38 * time.Second
	callTime  = 44 * time.Second
	// One of a host's five connections is left for the user's other calls.
	sideBySide = 4

	cursorLifetime  = time.Hour
	maxCursors      = 256
	maxCursorMemory = 48 << 20
)

// Crawler walks sites, and remembers the walks that are not finished.
type Crawler struct {
	schemes resource.Schemes
	walks   *lru.Cache[string, *walk]
}

// New returns a crawler for the sites of those schemes.
func New(schemes resource.Schemes) *Crawler {
	return &Crawler{schemes, lru.New[string, *walk](lru.NewMemory(maxCursorMemory), maxCursors)}
}

// Call is how one search is run.
type Call struct {
	Budget window.Budget
	// Patient is for a person at a terminal: the call takes as long as it needs, and returns all that it found.
	Patient  bool
	Progress fanout.Progress
}

// Search returns the hits that earlier calls have not returned, or without a query the pages.
func (c *Crawler) Search(ctx context.Context, args model.SearchArguments, call Call) model.SearchResult {
	w, err := c.begin(args)
	if err == nil {
		err = c.advance(ctx, w, args, call)
	}
	if err != nil {
		return call.Budget.FailureAt(uri.Public(args.URL), err)
	}
	return w.report(args.MaxDepth, call, func() (cursor string) {
		cursor, w.saved = rand.Text(), time.Now()
		if !c.walks.Put(cursor, w, w.size()) {
			return ""
		}
		return cursor
	})
}

func (c *Crawler) begin(args model.SearchArguments) (*walk, error) {
	start, err := c.schemes.Open(args.URL, nil)
	if err != nil {
		return nil, err
	}
	if start.HasQuery {
		return nil, fault.Invalid("A walk cannot start at a URL that has a query or is a search, because requesting it may do something.").
			Then("Start at the site's directory. To use the site's own search, call smolnet_read with input.")
	}
	var words phrase.Phrase
	if args.Query != "" {
		if words, err = phrase.Parse("query", args.Query); err != nil {
			return nil, err
		}
	}
	if args.Cursor == "" {
		w := &walk{start: start.URL, phrase: words, site: siteOf(start), known: map[string]int{}}
		w.discover(lead{url: start.URL}, start, false)
		return w, nil
	}

	switch w, ok := c.walks.Get(args.Cursor); {
	case !ok || time.Since(w.saved) > cursorLifetime:
		return nil, fault.Invalid("The cursor has expired, or is not one that this server gave out.").Then("Start again without cursor.")
	case w.start != start.URL || !bytes.Equal(w.phrase, words):
		return nil, fault.Invalid("The cursor belongs to a search with another url or query.").Then("Pass the url and query that it came with, or leave cursor out.")
	default:
		return w.clone(), nil
	}
}

// advance reads pages until the call has used up its pages or its time. Only a failure of the start is an error.
func (c *Crawler) advance(caller context.Context, w *walk, args model.SearchArguments, call Call) error {
	ctx, opts := caller, pipeline.Options{Indexing: true, AcceptCut: true}
	if !call.Patient {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(caller, callTime)
		defer stop()
		opts.StartBy = time.Now().Add(lastStart)
	}
	var done int
	var held error // the host's turn is too far off
	for held == nil && ctx.Err() == nil && (call.Patient || time.Now().Before(opts.StartBy)) {
		indexes := w.next(min(sideBySide, args.MaxPages-done), args.MaxDepth)
		if len(indexes) == 0 {
			break
		}
		visits, err := fanout.Each(indexes, nil, func(index int) visit { return c.visit(ctx, w, w.leads[index], opts) })
		if err != nil {
			return err
		}
		for i, v := range visits {
			if err := c.absorb(ctx, w, indexes[i], v); err != nil && w.pagesRead == 0 {
				return err
			}
			if fault.Has(v.err, model.CodeSlowDown) {
				held = v.err
			} else if !fault.Has(v.err, model.CodeBlockedByRobots) {
				done++
				call.Progress(done, args.MaxPages)
			}
		}
	}
	if done == 0 && len(w.findings) == 0 && held != nil { // it says how long to wait, and the cursor stays good
		return held
	}
	return caller.Err()
}
