package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// cutShort is what a call has found in the pages whose end is missing, which the library does not take.
type cutShort struct {
	pages int
	hits  []library.Hit
}

// examine keeps a hit for a page that has any of the query's terms. The query is nil for a map.
func (c *cutShort) examine(ctx context.Context, query *match.Query, page library.Page) {
	c.pages++
	if query == nil || slices.ContainsFunc(countsOf(ctx, query.Without, page.Document), isPositive) {
		return
	}
	hit := library.Hit{URL: page.URL, Title: strings.Clone(page.Title), Read: page.Read}
	for term, count := range countsOf(ctx, query.Terms, page.Document) {
		hit.Matches += count
		if count == 0 {
			hit.Missing = append(hit.Missing, query.Terms[term].Text)
		}
	}
	if hit.Matches == 0 {
		return
	}
	const width, margin, longest = 160, 120, 800
	document := page.Document
	for _, place := range query.Near(ctx, document, document.Whole(), width, 1) {
		span := match.Widen(document.Text.String(), place, document.Whole(), margin)
		words := strings.Fields(document.Text.String()[span.Start:span.End])
		hit.Snippet = strings.Clone(text.Abridge(strings.Join(words, " "), longest))
		hit.Offset = document.Text.Char(span.Start)
	}
	c.hits = append(c.hits, hit)
}

func isPositive(count int) bool { return count > 0 }

// countsOf returns how often a document has each term.
func countsOf(ctx context.Context, terms []match.Term, in *doc.Document) []int {
	counts := make([]int, len(terms))
	if len(terms) == 0 {
		return counts
	}
	finder := match.Query{Terms: terms}.Finder()
	for occurrence := range finder.In(match.WhileAlive(ctx, match.AuthoredWords(in, in.Whole()))) {
		counts[occurrence.Clue]++
	}
	return counts
}

// joinWith makes room for the best of these hits among the library's, since no later call can show them.
func (c *cutShort) joinWith(stored library.Answer, limit int, shown []string) library.Answer {
	isPartial := func(hit library.Hit) bool { return hit.Missing != nil }
	byWords := func(a, b library.Hit) int {
		return cmp.Or(cmp.Compare(len(a.Missing), len(b.Missing)), cmp.Compare(b.Matches, a.Matches))
	}
	own := slices.SortedStableFunc(slices.Values(c.hits), byWords)
	own = slices.DeleteFunc(own, func(hit library.Hit) bool { return slices.Contains(shown, hit.URL) })
	full := slices.DeleteFunc(slices.Clone(own), isPartial)
	if stored.Total+len(full) > 0 {
		own = full
	}
	own = own[:min(len(own), max(limit-len(stored.Hits), (limit+1)/2))]
	kept := stored.Hits[:min(len(stored.Hits), limit-len(own))]

	joined := stored
	joined.Total += len(full)
	joined.More += len(stored.Hits) - len(kept)
	joined.Hits = slices.Concat(kept, own)
	if stored.Total == 0 && len(full) > 0 {
		joined.Hits = slices.Concat(own, kept)
	}
	return joined
}
