package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// forbids goes by the robots.txt that this process has fetched, if it has.
func (w *Walk) forbids(target *proto.Target) bool {
	return w.pipeline().Forbids(target.Request, w.purpose(target))
}

func (w *Walk) forbidsURL(url string) bool {
	target, err := w.sites.Open(url)
	return err == nil && w.forbids(target)
}

// Vet is for stored pages that are about to be shown. If robots.txt now forbids one, it removes every page
// of a searched site that is forbidden, and reports that. A saved site's are shown all the same.
func (w *Walk) Vet(ctx context.Context, urls []string) (removed bool, err error) {
	if w.isKept || w.Site.ID == 0 {
		return false, nil
	}
	forbidden := slices.DeleteFunc(slices.Clone(urls), func(url string) bool { return !w.forbidsURL(url) })
	if len(forbidden) == 0 {
		return false, nil
	}
	if _, err := w.Store.Commit(ctx, w.Site, library.Batch{Gone: forbidden}); err != nil {
		return false, err
	}
	return true, w.loseForbidden(ctx)
}

// loseForbidden takes the site's pages that robots.txt forbids for gone. It makes no request.
func (w *Walk) loseForbidden(ctx context.Context) error {
	err := w.Store.EachLead(ctx, w.Site, library.CheckedLeads, 0, func(lead library.Lead) {
		if lead.Unread != model.ReasonRobots && w.forbidsURL(lead.URL) {
			w.settleForbidden(&visit{lead: lead})
		}
	})
	return cmp.Or(err, w.commit(ctx))
}

// settleForbidden has a save ask robots.txt again, which costs no request for the page.
func (w *Walk) settleForbidden(v *visit) {
	lead := w.checked(v, model.ReasonRobots)
	lead.Failures = library.ForGood
	w.settleGone(lead)
}
