package crawl

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// flush stores what is pending.
func (w *Walk) flush(ctx context.Context) error {
	batch := w.pending
	w.pending = library.Batch{}
	if batch.Settled == nil {
		return nil
	}
	err := w.commit(ctx, batch)
	w.flushed = time.Now()
	return err
}

// flushIfDue lets the rounds from a quick server gather, since each commit costs as much as several pages do.
// A save stores every page as it comes.
func (w *Walk) flushIfDue(ctx context.Context) error {
	const maxWait = 250 * time.Millisecond
	const maxBytes = 1 << 20
	const perLink = 200
	bytes := perLink * len(w.pending.Found)
	for _, page := range w.pending.Pages {
		bytes += page.Document.Size("")
	}
	if w.plan.Background || bytes > maxBytes || time.Since(w.flushed) > maxWait {
		return w.flush(ctx)
	}
	return nil
}

// isPending reports whether a lead has an outcome that the library has not been told yet.
func (w *Walk) isPending(url string) bool {
	return slices.ContainsFunc(w.pending.Settled, func(lead library.Lead) bool { return lead.URL == url })
}

func (w *Walk) commit(ctx context.Context, batch library.Batch) error {
	_, err := w.store.Commit(ctx, w.Site, batch)
	return err
}
