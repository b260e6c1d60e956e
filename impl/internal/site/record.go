package site

import (
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Beside the reasons that results give, a lead's Unread may be one of these.
const (
	settled    = model.Reason("")       // it was read, or it redirects
	takesInput = model.Reason("prompt") // it counts as a query, and is one of the site's own searches
	// withArchive is never stored. It passes over a file in an archive.
	withArchive = model.Reason("member")
)

// record makes the outcome of a visit pending. A large page is stored at once, so its memory can be released.
func (w *Walk) record(ctx context.Context, v *visit) error {
	w.changes.Add(v.members)
	if w.PinNotice == "" && len(v.PinNotices) > 0 {
		w.PinNotice = v.PinNotices[0].Text
	}
	if v.Response.Reply != nil && !v.Response.Cached {
		w.run.hasAnswer = true
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case library.IsProblem(v.err) || errors.Is(v.err, library.ErrSiteGone):
		return v.err
	case v.isInterrupted():
		return w.recordInterruption(v)
	case v.hasFailed():
		w.run.add(v)
		return nil
	case !v.isFree:
		w.settleFailures()
		w.run.length, w.run.tolerated = 0, 0
	}
	if err := w.recordAnswer(ctx, v); err != nil {
		return err
	}
	return w.commitIfLarge(ctx)
}

func (w *Walk) recordAnswer(ctx context.Context, v *visit) error {
	switch {
	case v.passedOver != "":
		w.passOver(v)
	case v.recentCopy != nil:
		return w.settleRead(ctx, v, *v.recentCopy)
	case doc.IsUnreadable(v.err):
		w.settleGone(w.checked(v, model.ReasonBinary))
	case v.err != nil:
		w.settleForbidden(v)
	case v.Response.Outcome == pipeline.Prompt:
		w.settleGone(w.checked(v, takesInput))
	case v.Response.Outcome == pipeline.NeedsIdentity:
		w.settleGone(w.checked(v, model.ReasonIdentity))
	case v.Response.Outcome == pipeline.Redirect:
		return w.recordRedirect(ctx, v)
	default:
		return w.recordPage(ctx, v)
	}
	return nil
}

// checked returns the lead of a visit that has just had that outcome.
func (w *Walk) checked(v *visit, reason model.Reason) library.Lead {
	lead := v.lead
	lead.Unread = reason
	lead.Checked = later(time.Now(), w.plan.Began)
	lead.MovedTo = ""
	lead.Failures = 0
	return lead
}

func (w *Walk) settle(lead library.Lead) {
	const perLink = 200
	w.pending.Settled = append(w.pending.Settled, lead)
	w.pending.bytes += perLink * len(lead.Links)
}

// settleGone is for a lead that gives no page. If it gave one before, a save tries it again.
func (w *Walk) settleGone(lead library.Lead) {
	if lead.HasCopy() {
		lead.Failures = library.ForGood
	}
	w.settle(lead)
	w.pending.Gone = append(w.pending.Gone, lead.URL)
}

// passOver leaves a lead alone, with any copy that it has.
func (w *Walk) passOver(v *visit) {
	lead := w.checked(v, v.passedOver)
	lead.Checked = time.Time{}
	if v.passedOver == withArchive {
		lead.Unread = settled
	}
	w.settle(lead)
}

func (w *Walk) settleFailure(v *visit) {
	lead := w.checked(v, model.ReasonError)
	if !fault.IsTemporary(v.err) {
		lead.Failures = library.ForGood
		w.settleGone(lead)
		return
	}
	lead.Failures = v.lead.Failures + 1
	w.settle(lead)
	w.pending.Failed = append(w.pending.Failed, lead.URL)
}

// recordInterruption leaves the lead due, unless its page has kept holding up the walk.
func (w *Walk) recordInterruption(v *visit) error {
	const longEnough, maxInterruptions = 10 * time.Second, 2
	cause := errPaused
	if errors.Is(v.err, errOutOfTime) {
		cause = errOutOfTime
	}
	if v.Response.Reply != nil || v.took > longEnough {
		v.lead.Failures++
		if v.lead.Failures > maxInterruptions {
			w.run.add(v)
			return cause
		}
		w.settle(v.lead)
	}
	delete(w.queue.taken, v.lead.ID)
	w.queue.news = append(w.queue.news, v.lead.ID)
	if v.lead.Unread == library.Waiting && !v.lead.HasCopy() {
		w.room++
	}
	return cause
}

func (w *Walk) recordPage(ctx context.Context, v *visit) error {
	page := v.page()
	hasWholeCopy := v.lead.HasCopy() && v.lead.Copy.Cutoff == ""
	hasText := WhyNoPage(v.Loaded, nil) == nil
	switch {
	case v.lead.HasCopy() && w.isKept && !hasText:
		w.settleGone(w.checked(v, model.ReasonError))
		return nil
	case hasWholeCopy && page.Cutoff != "" && page.Cutoff != model.CutoffSizeCap:
		v.err = v.Response.Incomplete.Fault
		w.settleFailure(v)
		return nil
	}
	if w.queue.taken[v.lead.ID] && v.lead.Unread != library.Waiting && !v.lead.HasCopy() {
		w.room-- // a lead that is tried again takes room only once it gives a page
	}
	w.queue.hasNews = w.queue.hasNews || v.lead.HasCopy()
	w.pending.Pages = append(w.pending.Pages, page)
	w.pending.bytes += page.Document.Size("")
	return w.settleRead(ctx, v, page)
}

// settleRead makes pending that a lead has given a page, with that page's links.
func (w *Walk) settleRead(ctx context.Context, v *visit, page library.Page) (err error) {
	lead := w.checked(v, settled)
	if v.isFree || v.Response.Cached {
		lead.Checked = page.Read
	}
	var hasMore bool
	if lead.Links, hasMore, err = w.leadsOn(ctx, v, page); err != nil {
		return err
	}
	switch {
	case page.Cutoff == model.CutoffSizeCap: // it would end at the same place again
		lead.Unread = model.ReasonIncomplete
	case page.Cutoff != "":
		lead.Unread = model.ReasonIncomplete
		lead.Failures = v.lead.Failures + 1
	case v.lacksMember:
		lead.Failures = v.lead.Failures + 1
	case hasMore:
		lead.Unread = model.ReasonOverflow
		lead.Failures = library.ForGood
	}
	w.settle(lead)
	return nil
}
