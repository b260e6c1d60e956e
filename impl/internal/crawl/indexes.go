package crawl

import (
	"context"
	"iter"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// recheckIndexes makes the indexes below a page due before other old pages, since that is where a new post shows.
// An index is a page through which the walk reaches others. A post that links to its neighbours is none.
func (w *Walk) recheckIndexes(ctx context.Context, page library.Lead, document *doc.Document) error {
	var indexes []library.Lead
	for lead, err := range w.leadsBelow(ctx, page, document) {
		if err != nil {
			return err
		}
		isRecent := !lead.Checked.Before(w.recheckBefore())
		if lead.Unread != settled || lead.Retries > 0 || isRecent || w.isLeaf(lead) {
			continue
		}
		isIndex, err := w.isIndex(ctx, lead)
		if err != nil {
			return err
		}
		if isIndex {
			lead.Retries = 1
			indexes = append(indexes, lead)
		}
	}
	if indexes == nil {
		return nil
	}
	w.reorder = true
	return w.commit(ctx, library.Batch{Settled: indexes})
}

func (w *Walk) isIndex(ctx context.Context, lead library.Lead) (bool, error) {
	page, found, err := w.store.Copy(ctx, lead.URL)
	if err != nil || !found {
		return false, err
	}
	for _, err := range w.leadsBelow(ctx, lead, page.Document) {
		return err == nil, err
	}
	return false, nil
}

// leadsBelow yields the pages of the site that a page links to, and that are further from the start than it is.
func (w *Walk) leadsBelow(ctx context.Context, page library.Lead, in *doc.Document) iter.Seq2[library.Lead, error] {
	return func(yield func(library.Lead, error) bool) {
		for link := range in.Links(in.Whole()) {
			target, _ := w.crawler.Open(link.URL)
			if w.isTooLate() || w.leadTo(link.URL, target, link.Prompts, false).Unread != library.Waiting {
				continue
			}
			lead, _, err := w.store.Lead(ctx, w.Site, target.URL)
			if err == nil && lead.MovedTo != "" {
				lead, _, err = w.store.Lead(ctx, w.Site, lead.MovedTo)
			}
			if (err != nil || lead.Depth > page.Depth) && !yield(lead, err) {
				return
			}
		}
	}
}
