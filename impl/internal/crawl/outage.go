package crawl

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
)

// mayBeOutage reports whether the visit failed in a way that every other would too, were the server out of order.
func (v *visit) mayBeOutage() bool {
	if !v.hasFailed() || v.recorded || v.interrupted || v.wasNotSent() || v.isGone() {
		return false
	}
	return v.Response.Reply == nil || fault.Has(v.err, model.CodeTemporaryError)
}

// IsUnreachable reports whether an error says that a server could not be reached.
func IsUnreachable(err error) bool { return fault.Has(err, model.CodeDNSError, model.CodeFetchError) }

// noticeOutage tells a server that is down from pages that fail, so that an outage leaves no lead marked as failed.
func (w *Walk) noticeOutage(ctx context.Context, round []*visit) error {
	const suspicious = 3
	for _, v := range round {
		if !v.mayBeOutage() {
			w.failuresInARow = 0
			return nil
		}
	}
	w.failuresInARow += len(round)
	if len(round) == 0 || w.answered && w.failuresInARow < suspicious {
		return nil
	}
	w.failuresInARow = 0
	return w.checkServer(ctx)
}

// checkServer requests the start page, and returns the failure that it meets now. One that proves nothing is nil.
func (w *Walk) checkServer(ctx context.Context) error {
	requests, stop := w.untilDeadline(ctx)
	defer stop()
	opts := pipeline.Options{Purpose: w.purpose(), Cache: pipeline.Refresh, StartBy: w.plan.StartBy}
	response, err := w.crawler.Loader.Fetch(requests, w.first, opts)
	switch {
	case requests.Err() != nil || fault.Has(err, model.CodeSlowDown):
		return ctx.Err()
	case err == nil && response.Outcome == pipeline.Refusal && response.Fault.Code == model.CodeTemporaryError:
		return response.Fault
	}
	return err
}
