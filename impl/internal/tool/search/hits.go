package search

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func (s *search) hits(ctx context.Context) (model.SearchResult, error) {
	answer, err := s.ask(ctx)
	if err != nil {
		return nil, err
	}
	if s.walk == nil && s.LibraryError != nil && answer.Searched == 0 { // no hits would be no true answer
		return nil, s.LibraryError
	}
	result := &model.Search{TotalHits: answer.Total, Undated: answer.Undated}
	if s.walk == nil {
		result.Coverage = s.libraryCoverage(answer)
	} else {
		coverage, err := s.walk.Coverage(ctx)
		if err != nil {
			return nil, err
		}
		result.URL = s.call.Budget.Quote(s.start.URL)
		result.Coverage = s.siteCoverage(coverage, len(answer.Hits) > 0)
	}
	result.MoreResults = len(answer.Hits) + answer.More

	result.Hits = showHits(answer.Hits, s.call.Budget, s.call.Budget.RoomAfter(result))
	result.MoreResults -= len(result.Hits)
	s.finish(&result.Coverage, urlsOf(answer.Hits[:len(result.Hits)]), nil)
	return result, nil
}

// ask returns the best hits among the stored pages.
func (s *search) ask(ctx context.Context) (answer engine.Answer, err error) {
	request := engine.Request{
		Query: *s.query,
		Scope: library.Scope{Exclude: site.Exclusions(s.exclude), Allows: s.sites.Allows},
		Dates: s.dates,
		Shown: s.from.shownHits,
		Limit: cmp.Or(s.limit, usualHits),
		Gate:  s.sites.Loader.Memory.Work,
	}
	if s.walk == nil {
		if request.Scope.ExcludedBy, err = exclusionsOfSaves(ctx, s.store); err != nil {
			return answer, err
		}
		return engine.Ask(ctx, s.store, request)
	}
	request.Scope = s.siteScope()
	if answer, err = engine.Ask(ctx, s.store, request); err != nil {
		return answer, err
	}
	removed, err := s.walk.Vet(ctx, urlsOf(answer.Hits))
	if removed && err == nil {
		return engine.Ask(ctx, s.store, request)
	}
	return answer, err
}

func exclusionsOfSaves(ctx context.Context, store *library.Store) (map[int64][]string, error) {
	sites, err := store.Sites(ctx)
	exclusions := map[int64][]string{}
	for _, saved := range sites {
		if len(saved.Exclude) > 0 {
			exclusions[saved.ID] = site.Exclusions(saved.Exclude)
		}
	}
	return exclusions, err
}

func urlsOf(hits []engine.Hit) []string {
	urls := make([]string, len(hits))
	for i, hit := range hits {
		urls[i] = hit.URL
	}
	return urls
}
