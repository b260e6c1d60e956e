package crawl

import (
	"cmp"
	"context"
	"iter"
	"slices"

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
	if c.Coverage, err = w.store.Coverage(ctx, w.Site, w.plan.MaxDepth, w.Exclusions()); err != nil {
		return c, err
	}
	c.HasEarlier = c.Pages > 0 && c.Oldest.Before(w.plan.Began)
	c.HasExpired = c.Pages > 0 && c.Oldest.Before(w.recheckBefore())
	if c.Leads == 0 { // nothing is known of the site but its start
		c.Gaps = []model.Gap{{Reason: library.Waiting, Count: 1}}
	}
	if c.Unread(takesInput) == 0 {
		return c, nil
	}
	c.Gaps = withPromptsAsQueries(c.Gaps)
	prompts, err := w.store.Leads(ctx, w.Site, []model.Reason{takesInput}, 0, maxEndpoints)
	for _, prompt := range prompts {
		if len(prompt.URL) <= maxShownURL {
			c.Endpoints = append(c.Endpoints, prompt.URL)
		}
	}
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
	for leads, err := range w.leadsWith(ctx, settled, library.Waiting, model.ReasonIncomplete, model.ReasonOverflow) {
		if err != nil {
			return nil, err
		}
		for _, lead := range leads {
			if page, isPage := w.list(lead); isPage && !hasPrefixIn(lead.URL, exclusions) {
				pages = append(pages, page)
			}
		}
	}
	slices.SortStableFunc(pages, func(a, b Listed) int { return cmp.Compare(a.depth, b.depth) })
	return pages, nil
}

func (w *Walk) list(lead library.Listed) (page Listed, isPage bool) {
	page = Listed{Number: lead.Number, URL: lead.URL, Title: cmp.Or(lead.Title, lead.Label), depth: lead.Depth}
	if lead.Stored && !w.crawler.Allows(w.Site.Server, lead.Media) {
		return page, false
	}
	if lead.Unread == library.Waiting {
		page.Unread = library.Waiting
	} else if !lead.Stored && lead.Unread != model.ReasonIncomplete {
		return page, false
	}
	if lead.Depth <= w.plan.MaxDepth && page.Unread == "" {
		return page, true
	}
	if lead.Depth > w.plan.MaxDepth && page.Unread != "" {
		page.Unread = model.ReasonDepth
	}
	return page, lead.Depth <= w.plan.MaxDepth+1 && w.isLeaf(lead.Lead)
}

// leadsWith yields the site's leads that have one of the outcomes, some thousands at a time.
func (w *Walk) leadsWith(ctx context.Context, outcomes ...model.Reason) iter.Seq2[[]library.Listed, error] {
	const step = 10_000
	return func(yield func([]library.Listed, error) bool) {
		for after := int64(0); ; {
			leads, err := w.store.Leads(ctx, w.Site, outcomes, after, step)
			if !yield(leads, err) || len(leads) < step {
				return
			}
			after = leads[step-1].Number
		}
	}
}
