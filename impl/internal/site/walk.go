package site

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// CopyLifetime is how long a stored page is taken for current.
const CopyLifetime = 24 * time.Hour

// Plan steers a walk.
type Plan struct {
	// Began is when the question was first asked. No page that was requested since then is requested again.
	Began    time.Time
	MaxDepth int
	Exclude  []string // from Prefixes
	// Refresh takes every copy for old.
	Refresh bool
	// SkipLeaves leaves the pages that can have no links unread.
	SkipLeaves bool
	// Match, if set, counts the wanted words in those of a link. The links with the most are read first.
	Match func(words string) int
	// Progress, if set, hears how many requests have been made.
	Progress func(requests int)

	// isSave makes one request at a time, only to a host that is rested, and tries every failed page again.
	isSave bool
	// isUpdate reads the start and every index again, however recent they are.
	isUpdate bool
}

// limits end a walk. A time that is zero is no limit.
type limits struct {
	requests int
	// startBy is when the last request may start, and deadline when it is cut off.
	startBy, deadline time.Time
	// isBrief reads only the start, the indexes, what is new on them, and the links that match.
	isBrief bool
	// isEnough, if set, is asked once going on would take a while.
	isEnough func(context.Context) (bool, error)
}

// Walk is one search's or one save's share of the walk over a site. It is not safe for concurrent use.
type Walk struct {
	Located
	// PinNotice is the first news about the server's certificate.
	PinNotice string

	sites  *Sites
	plan   Plan
	limits limits
	// isKept is set within a site that was saved before the walk began. Such a site never moves with its start.
	isKept bool

	queue   queue
	pending batch
	run     failureRun

	requests int
	room     int // for pages that the library lacks
	changes  library.Changes
}

// NewWalk finds out what the library knows of the site at start. It makes no request, and writes nothing.
func (s *Sites) NewWalk(ctx context.Context, store *library.Store, start *proto.Target, plan Plan) (*Walk, error) {
	located, err := s.locate(ctx, store, start)
	w := &Walk{Located: located, sites: s, plan: plan, room: math.MaxInt}
	_, w.isKept = w.SavedSite()
	return w, err
}

// These end a walk, which has not failed.
var (
	errOutOfTime = fault.New(model.CodeFetchError, "The server did not answer before the call had to end.")
	errHostBusy  = fault.New(model.CodeSlowDown, "Other requests to this host came first, until the call had to end.").
			Then("Try again in a moment.")
)

// advance reads the pages that are due, until it reaches a limit. It reports whether any are left.
// If the server stops answering or asks for a pause, that is the error.
func (w *Walk) advance(ctx context.Context) (unfinished bool, err error) {
	defer func() {
		if !w.run.hasStopped && ctx.Err() == nil {
			w.settleFailures()
			err = cmp.Or(w.commit(ctx), err)
		}
	}()
	for {
		isDue, err := w.findDue(ctx)
		if err != nil || !isDue || w.requests >= w.limits.requests {
			return isDue, err
		}
		if err := w.stretch(ctx); err != nil {
			return true, err
		}
	}
}

// TimeFor returns how long that many requests take at the host's pace.
func (w *Walk) TimeFor(requests int) time.Duration {
	return time.Duration(requests) * w.pipeline().Interval()
}

func (w *Walk) pipeline() *pipeline.Client { return w.sites.Loader.PipelineOf(w.start) }

// isForKeeps reports whether the whole walk is within a saved site.
func (w *Walk) isForKeeps() bool { return w.plan.isSave || w.isKept }

// purpose keeps out of a saved site what robots.txt denies to archives, whoever reads it.
func (w *Walk) purpose(page *proto.Target) pipeline.Purpose {
	if _, isInSaved := w.savedSiteOf(page); isInSaved || w.isForKeeps() {
		return pipeline.ForArchive
	}
	return pipeline.ForIndex
}

// oldBefore returns the time before which any page is due again.
func (w *Walk) oldBefore() time.Time {
	switch {
	case w.plan.Refresh:
		return w.plan.Began
	case w.plan.isSave: // a daily sync begins less than a day after the last one ended
		return w.plan.Began.Add(-CopyLifetime / 2)
	}
	return w.plan.Began.Add(-CopyLifetime)
}

// recheckBefore is oldBefore for the start, for an index, and for a page that failed for now.
func (w *Walk) recheckBefore() time.Time {
	if w.plan.Refresh || w.plan.isUpdate {
		return w.plan.Began
	}
	return w.plan.Began.Add(-min(w.pipeline().CacheTTL(), CopyLifetime))
}

// dueBefore returns the time before which a lead's outcome, or a copy of its page, is too old.
func (w *Walk) dueBefore(lead library.Lead) time.Time {
	hasFailed := lead.Failures > 0
	switch {
	case hasFailed && w.plan.isSave:
		return w.plan.Began
	case hasFailed && lead.Failures < library.ForGood, !hasFailed && lead.LeadsOn > 0:
		return w.recheckBefore()
	}
	return w.oldBefore()
}

// until returns a context that ends at a time, unless that is zero.
func until(ctx context.Context, end time.Time) (context.Context, context.CancelFunc) {
	if end.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, end)
}
