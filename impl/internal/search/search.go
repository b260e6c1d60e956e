package search

import (
	"context"
	"math"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	// plenty is how many full hits make the others needless, and otherwise how many of those may take part.
	plenty = 20
	// maxScored is about how many matches BM25 has time for.
	maxScored = 25_000
)

// Request is a question to the library.
type Request struct {
	Query Query
	Scope library.Scope
	Dates date.Range
	// Shown lists the URLs of the hits that the caller has had. They are counted, but not returned again.
	Shown []string
	Limit int
	// Gate, if set, is where it takes its turn to read a large page.
	Gate *memory.Gate
}

// Answer is the best hits of a search.
type Answer struct {
	Hits []Hit
	// Total counts the pages that have every term, and Searched those that were looked at.
	Total, Searched int
	// More counts the hits, full or partial, that come after these.
	More int
	// Undated counts the pages that match, but were left out for having no date.
	Undated int
}

// Peek reports whether some page has every term of a query, and whether some page has any. It reads no page.
func Peek(ctx context.Context, store *library.Store, scope library.Scope, q Query) (hasFull, hasAny bool, err error) {
	if q.isEmpty() {
		return false, false, nil
	}
	err = store.Search(ctx, scope, func(index library.Index) (err error) {
		if hasFull, err = index.Has(ctx, library.Filter{Query: q.withEveryOfTheirOwn()}); err != nil {
			return err
		}
		hasAny, err = index.Has(ctx, library.Filter{Query: q.withAny(q.terms)})
		return err
	})
	return hasFull, hasAny, err
}

// Ask ranks in two steps. The index picks the best pages by BM25;
// then those are read, to see how close together the terms stand.
func Ask(ctx context.Context, store *library.Store, request Request) (answer Answer, err error) {
	err = store.Search(ctx, request.Scope, func(index library.Index) (err error) {
		s := &search{Request: request, index: index}
		if s.answer.Searched, err = index.Pages(ctx); err == nil && !request.Query.isEmpty() {
			err = s.run(ctx)
		}
		answer = s.answer
		return err
	})
	return answer, err
}

// search is one request on its way to the answer.
type search struct {
	Request
	index       library.Index
	frequencies []int // how many copies have each term
	answer      Answer
}

func (s *search) run(ctx context.Context) error {
	rarities, err := s.weighTerms(ctx)
	if err != nil {
		return err
	}
	candidates, unlisted, err := s.candidates(ctx)
	if err != nil {
		return err
	}
	shown := map[string]bool{}
	for _, url := range s.Shown {
		shown[url] = true
	}
	candidates = slices.DeleteFunc(candidates, func(m library.Match) bool { return shown[m.URL] })
	hits, err := s.newReader(rarities).rank(ctx, candidates)
	s.answer.Hits = hits[:min(s.Limit, len(hits))]
	s.answer.More = len(hits) - len(s.answer.Hits) + unlisted
	return err
}

// weighTerms returns the inverse document frequency of each term.
func (s *search) weighTerms(ctx context.Context) (rarities []float64, err error) {
	copies, err := s.index.Copies(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range s.Query.terms {
		frequency, err := s.index.Frequency(ctx, t.expression())
		if err != nil {
			return nil, err
		}
		s.frequencies = append(s.frequencies, frequency)
		rarities = append(rarities, math.Log(1+(float64(max(0, copies-frequency))+0.5)/(float64(frequency)+0.5)))
	}
	return rarities, nil
}

func (s *search) filter(query string) library.Filter {
	return library.Filter{Query: query, Dates: s.Dates}
}

// candidates returns the copies that are worth reading, and how many more full hits there are.
func (s *search) candidates(ctx context.Context) (candidates []library.Match, unlisted int, err error) {
	matching := s.Query.withEvery()
	if s.answer.Total, err = s.index.Count(ctx, s.filter(matching)); err != nil {
		return nil, 0, err
	}
	listed := len(s.Shown) + min(max(s.Limit, plenty), s.answer.Total-len(s.Shown))
	if candidates, err = s.bestFull(ctx, listed); err != nil {
		return nil, 0, err
	}
	isAnswered, err := s.isAnswered(ctx)
	if err != nil {
		return nil, 0, err
	}
	if !isAnswered {
		matching = s.Query.withAny(s.Query.terms)
		partial, err := s.best(ctx, plenty, s.Query.withAny(s.rarerTerms()), matching)
		if err != nil {
			return nil, 0, err
		}
		candidates = append(candidates, partial...)
	}
	if s.Dates != (date.Range{}) {
		s.answer.Undated, err = s.index.Count(ctx, library.Filter{Query: matching, Undated: true})
	}
	return candidates, s.answer.Total - listed, err
}

// bestFull returns the best full hits. Of very many, it prefers those that have a term in their names.
func (s *search) bestFull(ctx context.Context, pages int) ([]library.Match, error) {
	switch {
	case pages == 0:
		return nil, nil
	case s.answer.Total > maxScored:
		return s.best(ctx, pages, s.Query.withEveryAndNamed(), s.Query.withEvery())
	}
	return s.index.Best(ctx, s.filter(s.Query.withEvery()), pages)
}

// best returns the best pages for a query. If a narrower one has enough, those stand in for them.
func (s *search) best(ctx context.Context, pages int, narrower, query string) ([]library.Match, error) {
	best, err := s.index.Best(ctx, s.filter(narrower), pages)
	if err != nil || narrower == query || countPages(best) == pages {
		return best, err
	}
	return s.index.Best(ctx, s.filter(query), pages)
}

func countPages(copies []library.Match) int {
	urls := map[string]bool{}
	for _, m := range copies {
		urls[m.URL] = true
	}
	return len(urls)
}

// isAnswered reports whether the full hits are enough, so that no page that lacks a term takes part.
// An index that has the terms in the titles of several pages must not hide the best of those.
func (s *search) isAnswered(ctx context.Context) (bool, error) {
	if s.answer.Total >= plenty || len(s.Query.terms) <= 1 {
		return true, nil
	}
	if s.Query.isLong {
		return false, nil
	}
	return s.index.Has(ctx, s.filter(s.Query.withEveryOfTheirOwn()))
}

// rarerTerms leaves out the commonest terms until the rest can be scored in time. It keeps one that some page has.
func (s *search) rarerTerms() (rarer []term) {
	matches, commonest := 0, 0
	for _, frequency := range slices.Sorted(slices.Values(s.frequencies)) {
		if matches > 0 && matches+frequency > maxScored {
			break
		}
		matches += frequency
		commonest = frequency
	}
	for i, t := range s.Query.terms {
		if s.frequencies[i] <= commonest {
			rarer = append(rarer, t)
		}
	}
	return rarer
}
