package site

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// readStart fills the queue and reads the start page, unless the library has a recent copy. It adds the site
// to the library, and fails if the page does. A saved site's start also fails by giving no text.
func (w *Walk) readStart(ctx context.Context) error {
	if err := w.fillQueue(ctx); err != nil {
		return err
	}
	if v, err := w.startVisit(ctx); err != nil || v == nil && !w.plan.isSave {
		return err
	}
	host, err := w.holdHost(ctx, false)
	if err != nil {
		return err
	}
	defer w.releaseHost(host)
	// Another walk may have read the start meanwhile, and found where it leads.
	if w.Located, err = w.sites.locate(ctx, w.Store, w.start); err != nil {
		return err
	}
	if w.plan.isSave {
		// What a search has stored stays as it is, if robots.txt forbids only an archive of it.
		err := w.pipeline().CheckRobots(ctx, w.first.Request, w.purpose(w.first))
		if err != nil && (!w.isKept || !w.forbids(w.first)) {
			return err
		}
	}
	v, err := w.startVisit(ctx)
	if err != nil || v == nil {
		return err
	}
	if !v.isFree {
		w.charge(host)
		w.request(ctx, v)
		defer v.Release()
		if v.lead.HasCopy() && !w.plan.Refresh && !w.limits.isBrief {
			w.requests-- // or a walk of one page at a time would get no further
		}
	}
	return w.recordStart(ctx, v)
}

// startVisit returns nil if the start needs none.
func (w *Walk) startVisit(ctx context.Context) (*visit, error) {
	known, err := w.Store.Lead(ctx, w.Site, w.first.URL)
	if err != nil {
		return nil, err
	}
	isRecent := known.HasCopy() && known.Failures == 0 && known.Checked.After(w.recheckBefore())
	isRecent = isRecent || !known.Checked.Before(w.plan.Began)
	if isRecent && known.Depth == 0 && known.Unread != library.Waiting && !w.forbids(w.first) {
		return nil, nil
	}
	lead, err := w.leadAt(ctx, w.first.URL, library.Lead{})
	if err != nil {
		return nil, err
	}
	v, err := w.newVisit(ctx, lead, w.recheckBefore())
	if err != nil || v.isFree {
		return v, err
	}
	v.mayFollow = func(to *proto.Target) bool {
		mayLeave := !w.isKept || holds(w.Site.Place, to)
		return mayLeave && serverOf(to) == w.Site.Server && !to.HasQuery && !to.Binary
	}
	// A redirect is trusted as long as any copy is, which spares most questions a request.
	redirect, err := w.Store.Lead(ctx, w.Site, w.start.URL)
	if redirect.Checked.Before(w.oldBefore()) {
		v.target = w.start
	}
	return v, err
}

func (w *Walk) recordStart(ctx context.Context, v *visit) error {
	failure := w.failureOfStart(v)
	hasNothingToLose := w.Site.ID == 0 || w.plan.isSave && !w.isKept
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case failure != nil && (hasNothingToLose || fault.IsTemporary(failure) || v.Response.Reply == nil && v.hasFailed()):
		return failure
	}
	if !v.isFree && !v.hasFailed() && !fault.Has(v.err, model.CodeBlockedByRobots) {
		if err := w.moveWithStart(ctx, v); err != nil {
			return err
		}
	} else if err := w.use(ctx); err != nil {
		return err
	}
	if err := w.record(ctx, v); err != nil {
		return err
	}
	w.settleFailures()
	w.reportProgress()
	if err := w.commit(ctx); err != nil {
		return err
	}
	if fault.Has(failure, model.CodeBlockedByRobots) {
		return cmp.Or(w.loseForbidden(ctx), failure)
	}
	return failure
}

func (w *Walk) failureOfStart(v *visit) error {
	switch {
	case v.passedOver != "" && w.plan.isSave:
		return fault.Invalid("The URL names a file without text, so there is nothing to save.")
	case v.isFree:
		return v.err
	case w.isKept || w.plan.isSave:
		return WhyNoPage(v.Loaded, v.err)
	case doc.IsUnreadable(v.err):
		return nil
	}
	return v.err
}

// moveWithStart makes the page where the visit ended the first one, and its place the site.
func (w *Walk) moveWithStart(ctx context.Context, v *visit) error {
	first, err := w.sites.Open(v.Target.URL)
	if err != nil {
		return err
	}
	staysPut := w.isKept && w.Site.IsSaved() && w.isWhole
	if place := placeAfterRedirect(w.start, first); place != w.Site.Place && !staysPut || w.Site.ID == 0 {
		w.Site = library.Site{Place: place, URL: first.URL}
		if err := w.use(ctx); err != nil {
			return err
		}
		if err := w.fillQueue(ctx); err != nil {
			return err
		}
	}
	w.first = first
	if err := w.arrive(ctx, v); err != nil || v.Document == nil {
		return err
	}
	return w.prepareToStore(ctx, v)
}
