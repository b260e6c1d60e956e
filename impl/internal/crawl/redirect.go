package crawl

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const maxRedirects = 5

// recordRedirect takes a redirect's location for a link that stands in for the lead, and is read next.
func (w *Walk) recordRedirect(ctx context.Context, v *visit) error {
	if err := w.flush(ctx); err != nil { // the location may be among the pending pages
		return err
	}
	target, _ := w.crawler.Open(v.Response.Location)
	next := w.leadTo(v.Response.Location, target, false, v.lead.Attached)
	next.Label = v.lead.Label
	next.Depth = v.lead.Depth
	next.Redirects = v.lead.Redirects + 1

	moved := checked(v.lead, settled)
	if next.Unread == library.Waiting {
		loops, err := w.redirectsTo(ctx, next.URL, v.lead.URL)
		if err != nil {
			return err
		}
		if loops || next.Redirects > maxRedirects {
			return w.settle(ctx, v.lead, model.ReasonError)
		}
		moved.MovedTo = next.URL
	}
	batch := library.Batch{Settled: []library.Lead{moved}, Found: []library.Lead{next}, Gone: []string{moved.URL}}
	if err := w.commit(ctx, batch); err != nil || moved.MovedTo == "" {
		return err
	}
	known, _, err := w.store.Lead(ctx, w.Site, next.URL)
	if known.Unread == library.Waiting && !w.excludes(known.URL) {
		w.queue = slices.Insert(w.queue, 0, known)
		v.leadsOn = true
	}
	return err
}

// redirectsTo reports whether the URL from is the URL to, or is known to end up there.
func (w *Walk) redirectsTo(ctx context.Context, from, to string) (bool, error) {
	for range maxRedirects {
		if from == to || from == "" {
			break
		}
		lead, _, err := w.store.Lead(ctx, w.Site, from)
		if err != nil {
			return false, err
		}
		from = lead.MovedTo
	}
	return from == to, nil
}
