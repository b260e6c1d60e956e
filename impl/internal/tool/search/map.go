package search

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func (s *search) siteMap(ctx context.Context) (model.SearchResult, error) {
	listed, err := s.listPages(ctx)
	if err != nil {
		return nil, err
	}
	coverage, err := s.walk.Coverage(ctx)
	if err != nil {
		return nil, err
	}
	coverage.Gaps = withoutListed(coverage.Gaps, listed)

	listed = slices.DeleteFunc(listed, func(page site.Listed) bool { return s.from.shownPages.has(page.Number) })
	pages := make([]model.SitePage, len(listed))
	order := make([]int64, len(listed))
	for i, page := range listed {
		pages[i] = model.SitePage{URL: s.call.Budget.Quote(page.URL), Title: page.Title}
		order[i] = page.Number
	}

	result := &model.SiteMap{URL: s.call.Budget.Quote(s.start.URL)}
	result.Coverage = s.siteCoverage(coverage, coverage.Pages > 0)
	result.MoreResults = len(pages)
	if s.limit > 0 {
		pages = pages[:min(s.limit, len(pages))]
	}
	result.Pages = budget.Fill(s.call.Budget.RoomAfter(result), pages)
	result.MoreResults -= len(result.Pages)
	s.finish(&result.Coverage, nil, order[:len(result.Pages)])
	return result, nil
}

func (s *search) listPages(ctx context.Context) ([]site.Listed, error) {
	listed, err := s.walk.Map(ctx)
	if err != nil {
		return nil, err
	}
	var read []string
	for _, page := range listed {
		if page.Unread == "" {
			read = append(read, page.URL)
		}
	}
	removed, err := s.walk.Vet(ctx, read)
	if removed && err == nil {
		return s.walk.Map(ctx)
	}
	return listed, err
}

// withoutListed takes out of the gaps the pages that the map has listed from their menus.
func withoutListed(gaps []model.Gap, listed []site.Listed) (left []model.Gap) {
	for _, gap := range gaps {
		for _, page := range listed {
			if page.Unread == gap.Reason {
				gap.Count--
			}
		}
		if gap.Count > 0 {
			left = append(left, gap)
		}
	}
	return left
}
