package crawl

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// What the library remembers of one site, so that one which makes up links without end cannot fill it.
const (
	maxSearchedLeads = 50_000
	maxSavedLeads    = 250_000
	maxOutsideLeads  = 10_000
	// maxPageLeadBytes bounds the URLs and labels that are taken from one page.
	maxPageLeadBytes = 12 << 20
	// A link that is never requested needs only enough of its URL to be counted, and shown if it is short.
	maxShownURL  = 500
	maxUnreadURL = maxShownURL + utf8.UTFMax
)

func (w *Walk) maxLeads() int {
	if w.purpose() == pipeline.ForArchive {
		return maxSavedLeads
	}
	return maxSearchedLeads
}

// RetryOverflow has the links that a search had no room for followed again. A save has more.
func (w *Walk) RetryOverflow(ctx context.Context) error {
	for leads, err := range w.leadsWith(ctx, model.ReasonOverflow) {
		if err != nil || len(leads) == 0 {
			return err
		}
		var batch library.Batch
		for _, lead := range leads {
			lead.Unread = library.Waiting
			batch.Settled = append(batch.Settled, lead.Lead)
		}
		if err := w.commit(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// thoseThatFit drops the new leads that the site has no room for, and reports whether any was one to read.
func (w *Walk) thoseThatFit(ctx context.Context, found []library.Lead) (_ []library.Lead, dropped bool, err error) {
	limit := w.maxLeads()
	isOutside := func(lead library.Lead) bool { return lead.Unread == model.ReasonOutside }
	// The counts take every link for new, so they are made exact only when they near the limit.
	if w.counts == nil || w.counts.All+len(found) > limit || w.counts.Outside > maxOutsideLeads && !w.outsideIsFull {
		if err := w.flush(ctx); err != nil {
			return nil, false, err
		}
		counts, err := w.store.CountLeads(ctx, w.Site)
		if err != nil {
			return nil, false, err
		}
		w.counts = &counts
		w.outsideIsFull = counts.Outside >= maxOutsideLeads
	}
	found = slices.DeleteFunc(found, func(lead library.Lead) bool {
		if isOutside(lead) {
			w.counts.Outside++
		}
		return isOutside(lead) && w.counts.Outside > maxOutsideLeads
	})
	room := min(max(limit-w.counts.All, 0), len(found))
	w.counts.All += room
	const fewEnoughToLookUp = 200
	if len(found)-room > fewEnoughToLookUp {
		return found[:room], true, nil
	}
	for _, lead := range found[room:] {
		_, isKnown, err := w.store.Lead(ctx, w.Site, lead.URL)
		if err != nil || !isKnown && lead.Unread == library.Waiting {
			return found[:room], true, err
		}
	}
	return found[:room], false, nil
}
