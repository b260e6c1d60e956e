package search

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func (s *search) hits(ctx context.Context) (model.SearchResult, error) {
	answer, err := s.ask(ctx)
	if err != nil {
		return nil, err
	}
	result := &model.Search{TotalHits: answer.Total}
	if s.walk == nil {
		result.Coverage = s.libraryCoverage(answer)
	} else {
		coverage, err := s.walk.Coverage(ctx)
		if err != nil {
			return nil, err
		}
		result.URL = s.call.Budget.Quote(s.start.URL)
		result.Coverage = s.siteCoverage(coverage, answer.Total > 0)
	}
	result.MoreResults = len(answer.Hits) + answer.More

	hits := make([]model.Hit, len(answer.Hits))
	for i, hit := range answer.Hits {
		hits[i] = model.Hit{
			URL:     s.call.Budget.Quote(hit.URL),
			Title:   hit.Title,
			Snippet: hit.Snippet,
			Offset:  hit.Offset,
			Matches: hit.Matches,
			Missing: hit.Missing,
		}
	}
	result.Hits = budget.Fill(s.call.Budget.RoomAfter(result), hits)
	result.MoreResults -= len(result.Hits)
	s.finish(&result.Coverage, urlsOf(answer.Hits[:len(result.Hits)]), nil)
	return result, nil
}

// ask returns the best hits among the stored pages and those that were cut short.
func (s *search) ask(ctx context.Context) (library.Answer, error) {
	search := library.Search{
		Query:   *s.query,
		Exclude: crawl.Exclusions(s.exclude),
		Allows:  s.crawler.Allows,
		Shown:   s.from.shownHits,
		Limit:   s.maxHits,
	}
	if s.walk == nil {
		return s.store.Search(ctx, search)
	}
	search.Site = &s.walk.Site
	search.Exclude = s.walk.Exclusions()
	answer, err := s.store.Search(ctx, search)
	if err != nil {
		return library.Answer{}, err
	}
	removed, err := s.walk.Vet(ctx, urlsOf(answer.Hits))
	if removed && err == nil {
		answer, err = s.store.Search(ctx, search)
	}
	return s.cutShort.joinWith(answer, s.maxHits, s.from.shownHits), err
}

func urlsOf(hits []library.Hit) []string {
	urls := make([]string, len(hits))
	for i, hit := range hits {
		urls[i] = hit.URL
	}
	return urls
}
