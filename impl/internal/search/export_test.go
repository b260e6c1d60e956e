package search

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// BestFull picks the full hits as if there were so many in total.
func BestFull(ctx context.Context, index library.Index, q Query, total, pages int) ([]library.Match, error) {
	s := search{Request: Request{Query: q}, index: index, answer: Answer{Total: total}}
	return s.bestFull(ctx, pages)
}

// Rank is the second step of a search, for a query of one term.
func Rank(ctx context.Context, index library.Index, q Query, candidates []library.Match) ([]Hit, error) {
	s := search{Request: Request{Query: q}, index: index}
	return s.newReader([]float64{1}).rank(ctx, candidates)
}
