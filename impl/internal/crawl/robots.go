package crawl

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// CheckRobots fetches robots.txt if need be, and fails if it forbids the start or cannot be had. It changes nothing.
func (w *Walk) CheckRobots(ctx context.Context) error {
	return w.pipeline().CheckRobots(ctx, w.first.Request, w.purpose())
}

// forbids goes by the robots.txt that this process has fetched, if it has.
func (w *Walk) forbids(target *proto.Target) bool {
	return w.pipeline().Forbids(target.Request, w.purpose())
}

func (w *Walk) forbidsURL(url string) bool {
	target, err := w.crawler.Open(url)
	return err == nil && w.forbids(target)
}

// Vet is for stored pages that are about to be shown. If robots.txt now forbids one, it removes every page
// of the site that is forbidden, and reports that.
func (w *Walk) Vet(ctx context.Context, urls []string) (removed bool, err error) {
	forbidden := slices.DeleteFunc(slices.Clone(urls), func(url string) bool { return !w.forbidsURL(url) })
	if len(forbidden) == 0 || w.Site.ID == 0 {
		return false, nil
	}
	if err := w.commit(ctx, library.Batch{Gone: forbidden}); err != nil {
		return false, err
	}
	return true, w.RemoveForbidden(ctx)
}

// recordForbidden takes a stored page that is forbidden as a sign that the rules have changed.
func (w *Walk) recordForbidden(ctx context.Context, v *visit) error {
	if err := w.settle(ctx, v.lead, model.ReasonRobots); err != nil || !v.isStored() {
		return err
	}
	return w.RemoveForbidden(ctx)
}

// RemoveForbidden removes the site's pages that robots.txt forbids. It does so once, and makes no request.
func (w *Walk) RemoveForbidden(ctx context.Context) error {
	if w.swept {
		return nil
	}
	w.swept = true
	for leads, err := range w.leadsWith(ctx, settled, model.ReasonOverflow) {
		if err != nil {
			return err
		}
		var batch library.Batch
		for _, lead := range leads {
			if !isMember(lead.URL) && w.forbidsURL(lead.URL) { // members go with their archive
				batch.Settled = append(batch.Settled, checked(lead.Lead, model.ReasonRobots))
				batch.Gone = append(batch.Gone, lead.URL)
			}
		}
		if batch.Gone == nil {
			continue
		}
		if err := w.commit(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}
