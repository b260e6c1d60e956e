package crawl

import (
	"cmp"
	"context"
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
)

// record stores the outcome of a visit, once.
func (w *Walk) record(ctx context.Context, v *visit) error {
	if v.recorded {
		return nil
	}
	v.recorded = true
	w.answered = w.answered || v.Response.Reply != nil && !v.Response.Cached
	if w.PinNotice == "" && len(v.PinNotices) > 0 {
		w.PinNotice = v.PinNotices[0].Text
	}
	switch {
	case v.isUnreadable():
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
	case v.Response.Incomplete != nil || v.Response.EndPresumed || v.Document.Clipped:
		return w.recordCutShort(ctx, v)
	}
	return w.recordPage(ctx, v)
}

// settle stores why a lead gives no page, and removes the one that it gave.
func (w *Walk) settle(ctx context.Context, lead library.Lead, reason model.Reason) error {
	batch := library.Batch{Settled: []library.Lead{checked(lead, reason)}, Gone: []string{lead.URL}}
	return w.store.Commit(ctx, w.Site, batch)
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
	return w.store.Commit(ctx, w.Site, library.Batch{Settled: []library.Lead{v.failedForNow(reason)}})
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
	return w.store.Commit(ctx, w.Site, library.Batch{Settled: []library.Lead{lead}, Found: found})
}

func (w *Walk) recordPage(ctx context.Context, v *visit) error {
	page := pageOf(v)
	if page.Document.Archive != nil {
		finished, err := w.storeMembers(ctx, v, page)
		if err != nil {
			return err
		}
		if !finished {
			v.interrupted = true
			return w.postpone(ctx, v, model.ReasonIncomplete)
		}
	}
	hasChanged := v.isNew || page.Hash != v.stored.Hash
	batch := library.Batch{Pages: []library.Page{page}}
	if err := w.commit(ctx, v, page, hasChanged, batch); err != nil {
		return err
	}
	if v.isStored() && hasChanged || w.plan.AllIndexes {
		return w.recheckIndexes(ctx, v.lead, page.Document)
	}
	return nil
}

// reuse goes on from a copy that another walk has stored.
func (w *Walk) reuse(ctx context.Context, v *visit) error {
	page, found, err := w.store.Copy(ctx, v.lead.URL)
	if err != nil || !found {
		return err
	}
	return w.commit(ctx, v, page, true, library.Batch{})
}

// commit stores a batch together with the outcome of a page's lead and, if they may be new, the page's links.
func (w *Walk) commit(ctx context.Context, v *visit, page library.Page, withLinks bool, batch library.Batch) error {
	lead := checked(v.lead, settled)
	lead.Checked = page.Read
	if withLinks {
		isCopy, err := w.isCopy(ctx, v, page)
		if err != nil {
			return err
		}
		var overflowed bool
		if !isCopy {
			batch.Found, overflowed, err = w.findLeads(ctx, v, page.Document)
		}
		if err != nil {
			return err
		}
		if overflowed {
			lead.Unread = model.ReasonOverflow
		}
	}
	batch.Settled = append(batch.Settled, lead)
	return w.store.Commit(ctx, w.Site, batch)
}

// isCopy reports whether the site has followed the links of another page with the same text.
// Many servers give /log the page of /log/, and then only the latter's relative links work.
func (w *Walk) isCopy(ctx context.Context, v *visit, page library.Page) (bool, error) {
	url, err := w.store.Twin(ctx, w.Site, page.URL, page.Hash)
	if err != nil || url == "" || url+"/" == page.URL {
		return false, err
	}
	twin, _, err := w.store.Lead(ctx, w.Site, url)
	if err != nil {
		return false, err
	}
	stored, _, err := w.store.Page(ctx, url)
	wasFollowed := twin.Unread == settled && !twin.Attached && !stored.Read.After(twin.Checked)
	return wasFollowed && twin.Depth <= v.lead.Depth, err
}

func pageOf(v *visit) library.Page {
	return library.Page{
		URL:      v.lead.URL,
		Server:   serverOf(v.target),
		Path:     servedPath(v.target),
		Title:    titleOf(v.Document, cmp.Or(v.lead.Label, v.stored.Title)),
		Media:    v.Response.Media.Type,
		Hash:     library.HashOf(v.Response.Body),
		Read:     v.Response.Received,
		Document: v.Document,
	}
}

// titleOf returns what a person would cite a page as. The label is that of a link to it.
func titleOf(document *doc.Document, label string) string {
	return cmp.Or(document.OpeningTitle(), label, document.Title(), document.Caption())
}
