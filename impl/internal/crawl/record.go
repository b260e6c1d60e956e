package crawl

import (
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Beside the reasons that results give, a lead's Unread may be one of these.
const (
	settled    = model.Reason("")       // it was read, or it redirects
	takesInput = model.Reason("prompt") // it counts as a query, and is one of the site's own searches
)

// recordNow is for a visit whose memory is still leased. It may run beside others.
func (w *Walk) recordNow(ctx context.Context, v *visit) error {
	// Waiting for memory comes before the lock, for which the holder of that memory may be waiting.
	if v.err == nil && v.Document != nil {
		if err := w.prepareToStore(ctx, v); err != nil {
			return err
		}
	}
	w.recorder.Lock()
	defer w.recorder.Unlock()
	const timeToStore = 2 * time.Second
	if deadline := w.plan.Deadline; v.isLarge() && !deadline.IsZero() && time.Until(deadline) < timeToStore {
		v.runOutOfTime()
	}
	if err := w.record(ctx, v); err != nil {
		return err
	}
	return w.flush(ctx)
}

// prepareToStore reserves the memory for a page's words and links, and stores the files in it.
func (w *Walk) prepareToStore(ctx context.Context, v *visit) error {
	const memoryPerByte = 2
	inTime, stop := w.untilDeadline(ctx)
	defer stop()
	err := memory.Reserve(inTime, memoryPerByte*len(v.Document.Text.String()))
	if err == nil && v.Document.Archive != nil && !v.isCutShort() {
		err = w.storeMembers(inTime, v)
	}
	if inTime.Err() != nil {
		v.runOutOfTime()
		return ctx.Err()
	}
	return err
}

// record stores the outcome of a visit, once. That of a page stays pending.
func (w *Walk) record(ctx context.Context, v *visit) error {
	if v.recorded {
		return nil
	}
	v.recorded = true
	if v.err == nil && v.Response.Reply != nil && !v.Response.Cached {
		w.answered = true
	}
	if w.PinNotice == "" && len(v.PinNotices) > 0 {
		w.PinNotice = v.PinNotices[0].Text
	}
	switch {
	case doc.IsUnreadable(v.err):
		return w.settle(ctx, v.lead, model.ReasonBinary)
	case fault.Has(v.err, model.CodeBlockedByRobots):
		return w.recordForbidden(ctx, v)
	case v.isGone():
		return w.settle(ctx, v.lead, model.ReasonError)
	case v.err != nil:
		return w.postpone(ctx, v, model.ReasonError)
	case v.Response.Outcome == pipeline.Prompt:
		return w.settle(ctx, v.lead, takesInput)
	case v.Response.Outcome == pipeline.NeedsIdentity:
		return w.settle(ctx, v.lead, model.ReasonIdentity)
	case v.Response.Outcome == pipeline.Redirect:
		return w.recordRedirect(ctx, v)
	case v.isCutShort():
		return w.recordCutShort(ctx, v)
	}
	return w.recordPage(ctx, v)
}

// settle stores why a lead gives no page, and removes the one that it gave.
func (w *Walk) settle(ctx context.Context, lead library.Lead, reason model.Reason) error {
	batch := library.Batch{Settled: []library.Lead{checked(lead, reason)}, Gone: []string{lead.URL}}
	return w.commit(ctx, batch)
}

// checked returns a lead whose request has just had that outcome.
func checked(lead library.Lead, reason model.Reason) library.Lead {
	lead.Unread = reason
	lead.Checked = time.Now()
	lead.MovedTo = ""
	lead.Retries = 0
	return lead
}

func (w *Walk) postpone(ctx context.Context, v *visit, reason model.Reason) error {
	return w.commit(ctx, library.Batch{Settled: []library.Lead{v.failedForNow(reason)}})
}

// failedForNow returns the lead of a visit that is worth making again. A stored copy stays in use until then.
func (v *visit) failedForNow(reason model.Reason) library.Lead {
	const maxInterruptions = 2
	lead := checked(v.lead, reason)
	lead.Retries = v.lead.Retries + 1
	switch {
	case v.interrupted && v.lead.Unread == library.Waiting && lead.Retries <= maxInterruptions:
		lead.Unread = library.Waiting
	case v.isStored() && v.lead.Unread == settled:
		lead.Unread = settled
	}
	return lead
}

func (w *Walk) recordCutShort(ctx context.Context, v *visit) error {
	lead := v.failedForNow(model.ReasonIncomplete)
	if cut := v.Response.Incomplete; cut == nil || cut.Cause == model.CutoffSizeCap {
		lead.Retries = 0 // it would end at the same place
	}
	if w.plan.CutShort != nil && !v.isStored() {
		w.plan.CutShort(pageOf(v))
	}
	found, _, err := w.findLeads(ctx, v, v.Document)
	if err != nil {
		return err
	}
	return w.commit(ctx, library.Batch{Settled: []library.Lead{lead}, Found: found})
}
