package crawl

import (
	"cmp"
	"context"
	"errors"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// makeVisits requests a round side by side, and records it in order, so that a site is always walked the same way.
func (w *Walk) makeVisits(ctx context.Context, round []*visit) error {
	errs, err := fanout.Each(round, nil, func(v *visit) error { return w.makeVisit(ctx, v) })
	if err := errors.Join(append(errs, err, ctx.Err())...); err != nil {
		return err
	}
	if err := w.noticeOutage(ctx, round); err != nil {
		return err
	}
	var slowDown error
	for _, v := range round {
		if v.wasNotSent() {
			slowDown = v.err
			continue
		}
		if err := w.record(ctx, v); err != nil {
			return err
		}
		w.count(v)
	}
	if err := w.flushIfDue(ctx); err != nil {
		return err
	}
	return cmp.Or(w.reportProgress(), slowDown)
}

// makeVisit records a large page out of turn, since the others of its round may be waiting for its memory.
func (w *Walk) makeVisit(ctx context.Context, v *visit) error {
	ctx, release := w.crawler.Loader.Memory.Lease(ctx)
	defer release()
	w.request(ctx, v, func(*proto.Target) bool { return false }) // the target of a redirect becomes a lead
	if !v.isLarge() {
		return nil
	}
	err := w.recordNow(ctx, v)
	v.Loaded = resource.Loaded{}
	return err
}

// count charges a visit to the plan. A redirect is charged with the page that it leads to.
func (w *Walk) count(v *visit) {
	if v.leadsOn || fault.Has(v.err, model.CodeBlockedByRobots) {
		return
	}
	w.requests++
	if v.lead.Unread == library.Waiting {
		w.missing++
	}
}

func (w *Walk) reportProgress() error {
	if w.plan.AfterRequest == nil {
		return nil
	}
	return w.plan.AfterRequest(w.requests)
}
