// Package crawl is a polite walk over one site, which can be resumed. It yields documents.
package crawl

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// One of a host's five connections is left for the user's other calls.
const sideBySide = 4

// Walk is how far a walk has come. It is not safe for concurrent use.
type Walk struct {
	// PagesRead counts the documents so far.
	PagesRead int
	// Endpoints are the site's own searches and prompts.
	Endpoints []string
	// PinNotice is the first news about the server's certificate.
	PinNotice string

	loader   *resource.Loader
	strategy Strategy
	site     site

	leads     []lead         // in the order found, which is breadth first
	byName    map[string]int // where each is in leads
	leadBytes int
	outside   int // links that leave the site
	overflow  int // links that there was no room for
}

// Strategy steers a walk.
type Strategy struct {
	// Prefer, if set, moves the links whose labels it likes to the front.
	Prefer func(label string) bool
	// ListLeaves yields a page that can have no links without requesting it.
	ListLeaves bool
}

// Page is what a walk yields.
type Page struct {
	URL      string
	Label    string        // of the link that led to it
	Document *doc.Document // nil if it was only listed
}

// Limits bound one Advance.
type Limits struct {
	MaxPages int
	MaxDepth int
	StartBy  time.Time // no request starts after it; zero if there is time enough
}

// New returns a walk over start's directory. It makes no request.
func New(loader *resource.Loader, start *proto.Target, strategy Strategy) *Walk {
	w := &Walk{loader: loader, strategy: strategy, site: siteOf(start), byName: map[string]int{}}
	w.discover(lead{url: start.URL}, start, nil)
	return w
}

// Clone returns a walk that goes on from the same point by itself.
func (w *Walk) Clone() *Walk {
	clone := *w
	clone.Endpoints = slices.Clone(w.Endpoints)
	clone.leads = slices.Clone(w.leads)
	clone.byName = maps.Clone(w.byName)
	return &clone
}

// Size returns about how many bytes of memory the walk holds.
func (w *Walk) Size() int {
	const perLead = 160
	return 2*w.leadBytes + perLead*len(w.leads)
}

// IsFinished reports whether nothing within maxDepth is left to read.
func (w *Walk) IsFinished(maxDepth int) bool { return len(w.waiting(1, maxDepth)) == 0 }

// Advance reads pages until it reaches a limit or ctx ends. It fails only if the start cannot be read,
// or with SLOW_DOWN if the host's turn is too far off to request anything.
func (w *Walk) Advance(ctx context.Context, limits Limits, progress fanout.Progress, yield func(Page)) error {
	requested := 0
	var slowDown error
	for slowDown == nil && ctx.Err() == nil && !limits.isTooLate() {
		indexes := w.waiting(min(sideBySide, limits.MaxPages-requested), limits.MaxDepth)
		if len(indexes) == 0 {
			break
		}
		attempts, err := w.loadAll(ctx, indexes, limits.StartBy)
		if err != nil {
			return err
		}
		for _, attempt := range attempts {
			if err := w.record(ctx, attempt, yield); err != nil && w.PagesRead == 0 {
				return err
			}
			if fault.Has(attempt.err, model.CodeSlowDown) {
				slowDown = attempt.err
			} else if !fault.Has(attempt.err, model.CodeBlockedByRobots) {
				requested++
				progress(requested, limits.MaxPages)
			}
		}
	}
	if requested == 0 {
		return slowDown
	}
	return nil
}

func (l Limits) isTooLate() bool { return !l.StartBy.IsZero() && time.Now().After(l.StartBy) }
