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

// longestPause is more than a server may ask for. A longer one means that the clock was set back.
const longestPause = 10 * time.Minute

// errEnough ends a walk whose question is answered.
var errEnough = errors.New("the question is answered")

// holdHost waits until the walk has the host to itself, and the host's pace allows a request.
// With rested, it waits until the host has its whole burst again, so that other calls go first.
func (w *Walk) holdHost(ctx context.Context, rested bool) (*library.Host, error) {
	inTime, stop := until(ctx, w.limits.startBy)
	defer stop()
	for inTime.Err() == nil {
		host, err := w.Store.HoldHost(inTime, w.start.Host)
		if err != nil && inTime.Err() != nil {
			break
		}
		if err != nil {
			return nil, err
		}
		wait := w.waitAt(host, rested)
		if wait <= 0 {
			return host, nil
		}
		host.Release()
		if err := w.sitOut(ctx, wait); err != nil {
			return nil, err
		}
	}
	return nil, cmp.Or[error](ctx.Err(), errHostBusy)
}

// burstTime is how far ahead of the pace a request may go out.
func (w *Walk) burstTime() time.Duration { return w.TimeFor(w.pipeline().Burst() - 1) }

func (w *Walk) waitAt(host *library.Host, rested bool) time.Duration {
	if time.Until(host.RestedAt) > longestPause+w.TimeFor(w.pipeline().Burst()) {
		host.RestUntil(time.Now())
	}
	if rested {
		return max(time.Until(host.RestedAt), w.pipeline().UntilRested(w.start.Host))
	}
	return time.Until(host.RestedAt.Add(-w.burstTime()))
}

// sitOut waits for the host, unless that is too long or no longer worth it.
func (w *Walk) sitOut(ctx context.Context, wait time.Duration) error {
	isPause := wait > w.TimeFor(1) // the pace alone never takes longer
	endsTooLate := !w.limits.startBy.IsZero() && time.Until(w.limits.startBy) < wait
	if isPause && !w.plan.isSave && (endsTooLate || wait > w.pipeline().Timeout()) {
		return fault.New(model.CodeSlowDown, "%s asked for a pause, so nothing more was sent.", w.start.Host).
			RetryAfter(wait).Then("Try again once that wait is over.")
	}
	if endsTooLate {
		return errHostBusy
	}
	if err := w.stopIfEnough(ctx); err != nil {
		return err
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// stopIfEnough ends the walk once it has an answer, and no unread link promises a better one.
func (w *Walk) stopIfEnough(ctx context.Context) error {
	if w.limits.isEnough == nil || w.Site.ID == 0 || w.queue.hasMatch() {
		return nil
	}
	isEnough, err := w.limits.isEnough(ctx)
	if isEnough {
		return errEnough
	}
	return err
}

// charge counts a request against the host's pace and the walk's limit.
func (w *Walk) charge(host *library.Host) {
	w.requests++
	if interval := w.TimeFor(1); interval > 0 {
		host.RestUntil(later(host.RestedAt, time.Now()).Add(interval))
	}
}

// releaseHost passes on a pause that the server has asked this process for.
func (w *Walk) releaseHost(host *library.Host) {
	if end := w.pipeline().PausedUntil(w.start.Host); !end.IsZero() {
		host.RestUntil(later(host.RestedAt, end.Add(w.burstTime())))
	}
	host.Release()
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
