package site

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Question is how far a search wants the walk to go.
type Question struct {
	// MaxRequests is zero for an answer from what the library has.
	MaxRequests int
	// ReadsOn is set if the caller has asked for more pages, and not only for an answer.
	ReadsOn bool
	// CanWait lets a caller who has asked for more have them all, however long that takes.
	CanWait bool
	// Peek reports whether the library has a page with every word by now, and whether it has any hit.
	Peek func(context.Context) (hasFull, hasAny bool, err error)
}

// Reach is how the walk for a question ended.
type Reach struct {
	// Unfinished is set if more requests would read more.
	Unfinished bool
	// These did not stop the answer, but are part of it.
	SiteError, LibraryError error
}

// Each leaves the time to store the last pages and to search them.
var (
	briefTime = timeAllowed{startBy: 1200 * time.Millisecond, deadline: 1700 * time.Millisecond}
	usualTime = timeAllowed{startBy: 21 * time.Second, deadline: 23 * time.Second}
)

const briefRequests = 5

type timeAllowed struct{ startBy, deadline time.Duration }

func (t timeAllowed) from(asked time.Time, requests int) limits {
	return limits{requests: requests, startBy: asked.Add(t.startBy), deadline: asked.Add(t.deadline)}
}

// Ask brings the library's copy of the site as far as a question needs.
// It fails only if there is nothing to answer from, or the server's refusal is the answer.
func (w *Walk) Ask(ctx context.Context, q Question) (reach Reach, err error) {
	if q.MaxRequests > 0 && !w.IsBeingSaved() {
		reach.Unfinished, err = w.walkFor(ctx, q)
	}
	if err != nil {
		if err := w.putUpWith(ctx, err, &reach); err != nil {
			return reach, err
		}
	}
	isWritable := reach.LibraryError == nil
	if w.Site.ID == 0 || w.Site.IsSaved() || !isWritable {
		return reach, nil
	}
	// A site that is in use is not the next to go. A file that cannot be written can still answer.
	if err = w.use(ctx); library.IsProblem(err) {
		reach.LibraryError = err
		return reach, nil
	}
	return reach, err
}

// IsBeingSaved reports whether a save is reading the site, so that a search need not.
func (w *Walk) IsBeingSaved() bool { return w.Site.State == library.Saving }

func (w *Walk) walkFor(ctx context.Context, q Question) (unfinished bool, err error) {
	asked := time.Now()
	if w.Site.ID != 0 && !q.ReadsOn {
		forRobots := w.pipeline().RobotsRequests(w.first.Request, w.purpose(w.first))
		w.limits = briefTime.from(asked, briefRequests-forRobots)
		w.limits.isBrief = true
		_, failure := w.walk(ctx)
		if errors.Is(failure, errOutOfTime) {
			failure = errOutOfTime.WithHint(fault.RefreshSite)
		} else if failure != nil {
			return false, failure
		}
		if _, hasAny, err := q.Peek(ctx); err != nil || hasAny {
			return false, cmp.Or(err, failure)
		}
	}
	w.limits = usualTime.from(asked, q.MaxRequests)
	if q.ReadsOn && q.CanWait {
		w.limits = limits{requests: q.MaxRequests}
	}
	if !q.ReadsOn {
		w.limits.isEnough = func(ctx context.Context) (bool, error) {
			hasFull, _, err := q.Peek(ctx)
			return hasFull, err
		}
	}
	return w.walk(ctx)
}

// walk reads the start and what is due after it. A limit is no failure once the site is known, unless the start page
// came too late: the answer must then say that it may be out of date.
func (w *Walk) walk(ctx context.Context) (unfinished bool, err error) {
	if err = w.readStart(ctx); err == nil {
		unfinished, err = w.advance(ctx)
		if errors.Is(err, errOutOfTime) {
			return true, nil
		}
	}
	if (errors.Is(err, errHostBusy) || errors.Is(err, errEnough)) && w.Site.ID != 0 {
		return true, nil
	}
	return unfinished, err
}

// putUpWith notes a failure of the walk in the answer, where one from the library is still worth having.
func (w *Walk) putUpWith(ctx context.Context, failure error, reach *Reach) error {
	reach.Unfinished = fault.Has(failure, model.CodeSlowDown)
	if library.IsProblem(failure) {
		// Memory would know less than the file does of a saved site, and has nothing to fall back on itself.
		if !w.isKept && !w.Store.InMemory() {
			return failure
		}
		reach.LibraryError = failure
		return nil
	}
	if ctx.Err() != nil || !w.isKept && !fault.IsTemporary(failure) && !w.run.hasStopped {
		return failure
	}
	coverage, err := w.Coverage(ctx)
	if err != nil || coverage.Pages == 0 {
		return cmp.Or(err, failure)
	}
	reach.SiteError = failure
	return nil
}

// use adds the site to the library if it is new there, and notes that it was used now.
func (w *Walk) use(ctx context.Context) error {
	site, err := w.Store.UseSite(ctx, w.Site.Place, w.Site.URL)
	if err == nil {
		w.Site = site
	}
	return err
}
