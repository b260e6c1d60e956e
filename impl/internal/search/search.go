package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	// plenty is how many full hits make the others needless, and otherwise how many of those may take part.
	plenty = 20
	// maxScored is about how many matches BM25 has time for.
	maxScored = 40_000
)

// Request is a question to the library.
type Request struct {
	Query Query
	Scope library.Scope
	Dates date.Range
	// Shown lists the URLs of the hits that the caller has had. They are counted, but not returned again.
	Shown []string
	Limit int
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
	hits, err := newReader(s.Query, rarities).rank(ctx, s.index, candidates)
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
	full := s.filter(s.Query.withEvery())
	if s.answer.Total, err = s.index.Count(ctx, full); err != nil {
		return nil, 0, err
	}
	isAnswered, err := s.isAnswered(ctx)
	if err != nil {
		return nil, 0, err
	}
	listed := min(s.answer.Total, len(s.Shown)+min(max(s.Limit, plenty), s.answer.Total))
	if listed > 0 {
		if candidates, err = s.index.Best(ctx, full, listed); err != nil {
			return nil, 0, err
		}
	}
	undated := library.Filter{Query: full.Query, Undated: true}
	if !isAnswered {
		partial, err := s.withSomeTerms(ctx)
		if err != nil {
			return nil, 0, err
		}
		candidates = append(candidates, partial...)
		undated.Query = s.Query.withAny(s.Query.terms)
	}
	if s.Dates != (date.Range{}) {
		s.answer.Undated, err = s.index.Count(ctx, undated)
	}
	return candidates, s.answer.Total - listed, err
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

// withSomeTerms returns the best pages that have any term. In a large library it first tries without the commonest.
func (s *search) withSomeTerms(ctx context.Context) ([]library.Match, error) {
	if rarer := s.rarerTerms(); len(rarer) < len(s.Query.terms) {
		best, err := s.index.Best(ctx, s.filter(s.Query.withAny(rarer)), plenty)
		if err != nil || len(best) >= plenty {
			return best, err
		}
	}
	return s.index.Best(ctx, s.filter(s.Query.withAny(s.Query.terms)), plenty)
}

// rarerTerms returns as many of the rarest terms as can be scored in time, and at least one.
func (s *search) rarerTerms() (rarer []term) {
	order := make([]int, len(s.frequencies))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(s.frequencies[a], s.frequencies[b]) })
	matches := 0
	for _, i := range order {
		if matches > 0 && matches+s.frequencies[i] > maxScored {
			break
		}
		matches += s.frequencies[i]
		rarer = append(rarer, s.Query.terms[i])
	}
	return rarer
}
