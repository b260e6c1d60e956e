// Package crawl is a polite walk over one site. The library holds its pages and how far it has come,
// so any call in any process can go on with it.
package crawl

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// CopyLifetime is how long a stored page is taken for current.
const CopyLifetime = 24 * time.Hour

// Plan bounds and steers a walk.
type Plan struct {
	// Began is when the question was first asked. No page that was requested since then is requested again.
	Began time.Time
	// StartBy is when the last request may start, and Deadline when it is cut off. Either may be zero.
	StartBy, Deadline time.Time

	// MaxRequests bounds all requests, and MaxMissing those for pages that the library lacks.
	MaxRequests, MaxMissing int
	MaxDepth                int
	Exclude                 []string // from Prefixes

	// Refresh takes every copy for old.
	Refresh bool
	// AllIndexes reads the start and every index again, and not only those below one that has changed.
	AllIndexes bool
	// SkipLeaves leaves the pages that can have no links unread.
	SkipLeaves bool
	// Background makes one request at a time, and only while nobody else is waiting for the host.
	Background bool

	// Prefer, if set, moves the links whose labels it likes to the front.
	Prefer func(label string) bool
	// CutShort, if set, gets each page whose end is missing. The library never does.
	CutShort func(library.Page)
	// AfterRequest, if set, hears how many have been made. Its error ends the walk.
	AfterRequest func(requests int) error
}

// Walk is one call's or one save's stretch of the walk over a site. It is not safe for concurrent use.
type Walk struct {
	// Site has no ID while the library lacks it. ReadStart changes it if the start has moved.
	Site library.Site
	// PinNotice is the first news about the server's certificate.
	PinNotice string

	crawler *Crawler
	store   *library.Store
	plan    Plan
	start   *proto.Target // as it was asked for
	first   *proto.Target // where that leads

	queue    []library.Lead
	reorder  bool          // a lead may now belong before those in the queue
	pending  library.Batch // of the last few rounds
	flushed  time.Time
	recorder sync.Mutex // held to record a visit, while others are under way

	counts        *library.LeadCounts // nil until links are found
	outsideIsFull bool

	requests, missing int
	answered          bool // by the server, in this stretch
	failuresInARow    int
	swept             bool // every page has been checked against robots.txt
}

// NewWalk finds out what the library knows of the site at start. It makes no request, and writes nothing.
func (c *Crawler) NewWalk(ctx context.Context, store *library.Store, start *proto.Target, plan Plan) (*Walk, error) {
	site, first, err := c.Locate(ctx, store, start)
	if err != nil {
		return nil, err
	}
	// The library keeps times to the millisecond, so each must be clearly before this one or after it.
	plan.Began = plan.Began.Truncate(time.Millisecond).Add(time.Millisecond)
	return &Walk{Site: site, crawler: c, store: store, plan: plan, start: start, first: first}, nil
}

// Advance reads the pages that are missing and then those that are old, until it reaches a limit of the plan.
// It reports whether any are still due. If the server stops answering or asks for a pause, that is the error.
// ReadStart must have come first.
func (w *Walk) Advance(ctx context.Context) (unfinished bool, err error) {
	unfinished, err = w.makeRounds(ctx)
	return unfinished, cmp.Or(w.flush(ctx), err)
}

func (w *Walk) makeRounds(ctx context.Context) (unfinished bool, err error) {
	for {
		if err := w.fillQueue(ctx); err != nil {
			return true, err
		}
		if len(w.queue) == 0 || w.requests >= w.plan.MaxRequests || w.isTooLate() {
			return len(w.queue) > 0, nil
		}
		round, err := w.nextRound(ctx)
		if err == nil {
			err = w.makeVisits(ctx, round)
		}
		if err != nil {
			return true, err
		}
	}
}

// TimeFor returns how long that many requests take at the host's pace.
func (w *Walk) TimeFor(requests int) time.Duration {
	return time.Duration(requests) * w.pipeline().Interval()
}

func (w *Walk) pipeline() *pipeline.Client { return w.crawler.Loader.PipelineOf(w.start) }

// purpose keeps out of a saved site what robots.txt denies to archives, whoever reads it.
func (w *Walk) purpose() pipeline.Purpose {
	if w.plan.Background || w.Site.State != library.Searched {
		return pipeline.ForArchive
	}
	return pipeline.ForIndex
}

func (w *Walk) isTooLate() bool { return !w.plan.StartBy.IsZero() && time.Now().After(w.plan.StartBy) }

// oldBefore returns the time before which any page is due again.
func (w *Walk) oldBefore() time.Time {
	if w.plan.Refresh {
		return w.plan.Began
	}
	return w.plan.Began.Add(-CopyLifetime)
}

// recheckBefore is oldBefore for the start, for an index that may have changed, and for a page that failed for now.
func (w *Walk) recheckBefore() time.Time {
	if w.plan.Refresh || w.plan.AllIndexes {
		return w.plan.Began
	}
	return w.plan.Began.Add(-min(w.pipeline().CacheTTL(), CopyLifetime))
}
