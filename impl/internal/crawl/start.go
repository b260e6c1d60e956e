package crawl

import (
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// ReadStart requests the start page, unless the library has a recent copy, and adds the site to the library.
// It fails if the page does. The site then stays as it was, unless the page is gone for good.
func (w *Walk) ReadStart(ctx context.Context) error {
	lead, _, err := w.store.Lead(ctx, w.Site, w.first.URL)
	if err != nil {
		return err
	}
	v, err := w.newVisit(ctx, lead, w.first)
	if err != nil {
		return err
	}
	v.lead.URL = w.first.URL
	v.lead.Depth = 0
	v.isNew = v.isNew || lead.Depth > 0

	isOld := v.stored.Read.Before(w.recheckBefore()) && lead.Checked.Before(w.plan.Began)
	if isOld || w.forbids(w.first) {
		return w.requestStart(ctx, v)
	}
	if err := w.Use(ctx); err != nil || !v.isNew || !v.isStored() {
		return err
	}
	if err := w.noteRedirects(ctx, []*proto.Target{w.start}); err != nil {
		return err
	}
	return w.reuse(ctx, v)
}

// Use adds the site to the library if it is new there, and notes that it was used now.
func (w *Walk) Use(ctx context.Context) error {
	site, err := w.store.UseSite(ctx, w.Site.Place, w.Site.URL)
	if err == nil {
		w.Site = site
	}
	return err
}

func (w *Walk) requestStart(ctx context.Context, v *visit) error {
	// A redirect is trusted as long as any copy is, which spares most questions a request.
	redirect, _, err := w.store.Lead(ctx, w.Site, w.start.URL)
	if err != nil {
		return err
	}
	if redirect.Checked.Before(w.oldBefore()) {
		v.target = w.start
	}
	leased, release := w.crawler.Loader.Memory.Lease(ctx)
	defer release()
	w.request(leased, v, func(to *proto.Target) bool {
		return serverOf(to) == w.Site.Server && !to.HasQuery && !to.Binary
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if v.hasFailed() && (w.Site.ID == 0 || !v.isGone()) {
		return v.err
	}
	if !v.isStored() || w.plan.Refresh { // otherwise a walk of one page at a time would get no further
		w.requests++
	}
	if v.hasFailed() {
		if err := w.record(leased, v); err != nil {
			return err
		}
		return v.err
	}
	if v, err = w.moveStart(ctx, v); err != nil {
		return err
	}
	if err := w.recordNow(leased, v); err != nil {
		return err
	}
	return w.reportProgress()
}

// moveStart makes the page where a visit ended the first one, and returns the visit as one to that page.
func (w *Walk) moveStart(ctx context.Context, v *visit) (*visit, error) {
	first, err := w.crawler.Open(v.Target.URL)
	if err != nil {
		return nil, err
	}
	w.first = first
	if place := placeAfterRedirect(w.start, first); place != w.Site.Place || w.Site.ID == 0 {
		w.Site = library.Site{Place: place, URL: first.URL}
	}
	if err := w.Use(ctx); err != nil {
		return nil, err
	}
	if err := w.noteRedirects(ctx, v.Redirects); err != nil || first.URL == v.lead.URL {
		return v, err
	}
	moved, err := w.newVisit(ctx, library.Lead{URL: first.URL, Label: v.lead.Label}, first)
	if err == nil {
		moved.Loaded = v.Loaded
		moved.err = v.err
	}
	return moved, err
}

// noteRedirects stores that each of the targets leads to the first page.
func (w *Walk) noteRedirects(ctx context.Context, targets []*proto.Target) error {
	var batch library.Batch
	for _, target := range targets {
		if target.URL != w.first.URL {
			moved := library.Lead{URL: target.URL, MovedTo: w.first.URL, Checked: time.Now()}
			batch.Settled = append(batch.Settled, moved)
			batch.Gone = append(batch.Gone, target.URL)
		}
	}
	if batch.Settled == nil {
		return nil
	}
	return w.commit(ctx, batch)
}
