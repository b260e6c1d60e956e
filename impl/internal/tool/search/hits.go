package search

import (
	"context"
	"slices"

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
		result.Coverage = s.siteCoverage(coverage)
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
	partial, err := s.cutShort.search(ctx, search)
	if err != nil {
		return library.Answer{}, err
	}
	answer, err := s.store.Search(ctx, search)
	if err != nil {
		return library.Answer{}, err
	}
	removed, err := s.walk.Vet(ctx, urlsOf(answer.Hits))
	if removed && err == nil {
		answer, err = s.store.Search(ctx, search)
	}
	return merge(answer, partial, s.maxHits), err
}

// merge gives the pages that were cut short the last places among their kind, since no later call can show them.
func merge(stored, cutShort library.Answer, limit int) library.Answer {
	lacksWords := func(hit library.Hit) bool { return hit.Missing != nil }
	extra := cutShort.Hits
	if stored.Total > 0 {
		extra = slices.DeleteFunc(extra, lacksWords)
	}
	extra = extra[:min(len(extra), (limit+1)/2)]
	kept := stored.Hits[:min(len(stored.Hits), limit-len(extra))]
	stored.More += len(stored.Hits) - len(kept)
	stored.Total += cutShort.Total
	if stored.Total == cutShort.Total && cutShort.Total > 0 {
		stored.Hits = slices.Concat(extra, kept)
	} else {
		stored.Hits = slices.Concat(kept, extra)
	}
	return stored
}

func urlsOf(hits []library.Hit) []string {
	urls := make([]string, len(hits))
	for i, hit := range hits {
		urls[i] = hit.URL
	}
	return urls
}
