package site

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Coverage is how much of a site the library has.
type Coverage struct {
	library.Coverage
	// Endpoints are the site's own searches and prompts.
	Endpoints []string
	// HasEarlier is set if a copy dates from before the question, and HasExpired if the cache's TTL has passed.
	HasEarlier, HasExpired bool
}

// Coverage counts what the plan does not exclude.
func (w *Walk) Coverage(ctx context.Context) (c Coverage, err error) {
	const maxEndpoints = 10
	if c.Coverage, err = w.Store.Coverage(ctx, w.Site, w.plan.MaxDepth, w.Exclusions()); err != nil {
		return c, err
	}
	c.HasEarlier = c.Pages > 0 && c.Oldest.Before(w.plan.Began.Truncate(time.Millisecond))
	c.HasExpired = c.Pages > 0 && c.Oldest.Before(w.recheckBefore().Truncate(time.Millisecond))
	if w.Site.ID == 0 { // nothing is known of the site but its start
		c.Gaps = []model.Gap{{Reason: library.Waiting, Count: 1}}
	}
	if c.Unread(takesInput) == 0 {
		return c, nil
	}
	c.Gaps = withPromptsAsQueries(c.Gaps)
	err = w.Store.EachLead(ctx, w.Site, library.Prompts, 0, func(prompt library.Lead) {
		if len(prompt.URL) <= maxShownURL && len(c.Endpoints) < maxEndpoints {
			c.Endpoints = append(c.Endpoints, prompt.URL)
		}
	})
	return c, err
}

func withPromptsAsQueries(gaps []model.Gap) (merged []model.Gap) {
	const maxExamples = 3
	queries := model.Gap{Reason: model.ReasonQuery}
	for _, gap := range gaps {
		if gap.Reason != takesInput && gap.Reason != model.ReasonQuery {
			merged = append(merged, gap)
			continue
		}
		queries.Count += gap.Count
		queries.Examples = append(queries.Examples, gap.Examples...)
	}
	queries.Examples = queries.Examples[:min(len(queries.Examples), maxExamples)]
	return append(merged, queries)
}

// Listed is a page on the map of a site.
type Listed struct {
	Number     int64 // the same in every listing
	URL, Title string
	// Unread is set for a page that was not requested, because it can have no links: to the gap that counts it.
	Unread model.Reason

	depth int
}

// Map lists the site's pages, the nearest first.
func (w *Walk) Map(ctx context.Context) (pages []Listed, err error) {
	exclusions := w.Exclusions()
	err = w.Store.EachLead(ctx, w.Site, library.AllLeads, 0, func(lead library.Lead) {
		if page, isPage := w.list(lead); isPage && !hasPrefixIn(lead.URL, exclusions) {
			pages = append(pages, page)
		}
	})
	slices.SortStableFunc(pages, func(a, b Listed) int { return cmp.Compare(a.depth, b.depth) })
	return pages, err
}

func (w *Walk) list(lead library.Lead) (page Listed, isPage bool) {
	page = Listed{Number: lead.ID, URL: lead.URL, Title: cmp.Or(lead.Copy.Title, lead.Label), depth: lead.Depth}
	if lead.HasCopy() && !w.sites.Allows(w.Site.Server, lead.Copy.Media) {
		return page, false
	}
	if lead.Unread == library.Waiting {
		page.Unread = library.Waiting
	} else if !lead.HasCopy() || lead.Unread == model.ReasonOutside {
		return page, false
	}
	if lead.Depth <= w.plan.MaxDepth && page.Unread == "" {
		return page, true
	}
	if lead.Depth > w.plan.MaxDepth && page.Unread != "" {
		page.Unread = model.ReasonDepth
	}
	return page, lead.Depth <= w.plan.MaxDepth+1 && w.isLeaf(lead)
}
