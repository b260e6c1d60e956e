package site

import (
	"context"
	"errors"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// failureRun tells a server that is down or throttling from pages that fail, so that an outage is blamed on no page.
type failureRun struct {
	unsettled  []*visit // not yet blamed on their pages
	length     int
	tolerated  int  // the length at which the server was last found to work
	hasAnswer  bool // the server has answered this walk
	hasStopped bool // the start page has failed too
}

func (r *failureRun) isSuspicious() bool {
	const usual = 3
	return r.length >= max(usual, 2*r.tolerated) || r.length > 0 && !r.hasAnswer
}

func (r *failureRun) add(v *visit) {
	r.length++
	r.unsettled = append(r.unsettled, v)
}

func (w *Walk) settleFailures() {
	for _, v := range w.run.unsettled {
		w.settleFailure(v)
	}
	w.run.unsettled = nil
}

// checkServer requests the start page after a run of failures, and returns the failure that it meets.
func (w *Walk) checkServer(ctx context.Context, host *library.Host) error {
	if !w.run.isSuspicious() {
		return nil
	}
	if w.requests < w.limits.requests {
		w.charge(host)
		v := &visit{target: w.first, isStale: true}
		w.request(ctx, v)
		v.Release()
		if v.hasFailed() && !errors.Is(v.err, errOutOfTime) {
			w.run.hasStopped = true
			return v.err
		}
	}
	w.run.hasAnswer = true
	w.run.tolerated = w.run.length
	return nil
}
