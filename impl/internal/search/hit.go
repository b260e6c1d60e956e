package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	maxPassages = 3
	// These are upper bounds. Cut at the ends of sentences, a passage has about 600 characters.
	passageChars, glimpseChars = 700, 100
	// A page's score is its BM25, and a share of the rarities of the terms in its best stretch of prose.
	closeChars, closeShare = 300, 0.5
)

// Hit is a page that matches, in the copy that matches best.
type Hit struct {
	library.Match
	// Passages are its best, in order. There is at least one.
	Passages []Passage
	// Glimpse is the heart of the best passage.
	Glimpse Passage
	// Matches is how often the page has the terms. It is at least 1.
	Matches int
	Missing []string // the terms that it lacks
}

// Passage is a part of a page on one line, and the character of the page at which that starts.
type Passage struct {
	Text   string
	Offset int
}

// reader makes hits of the copies that the index has picked.
type reader struct {
	index    library.Index
	gate     *memory.Gate
	terms    []term
	finder   *finder
	rarities []float64 // of each term in the library
}

func (s *search) newReader(rarities []float64) reader {
	return reader{s.index, s.Gate, s.Query.terms, newFinder(s.Query.terms), rarities}
}

// rank returns one hit for each page among the candidates, the best first.
func (r reader) rank(ctx context.Context, candidates []library.Match) (hits []Hit, err error) {
	places := map[string]int{}
	for _, candidate := range candidates {
		if place, isKnown := places[candidate.URL]; isKnown && hits[place].isBestCopy() {
			continue
		}
		hit, found, err := r.load(ctx, candidate)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		if place, isKnown := places[hit.URL]; !isKnown {
			places[hit.URL] = len(hits)
			hits = append(hits, hit)
		} else if hit.isBetterCopyThan(hits[place]) {
			hits[place] = hit
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	return hits, ctx.Err()
}

func (h Hit) isBestCopy() bool { return !h.Earlier && h.Missing == nil }

// isBetterCopyThan prefers the current text of a page, unless it lacks more terms.
func (h Hit) isBetterCopyThan(other Hit) bool {
	if len(h.Missing) != len(other.Missing) {
		return len(h.Missing) < len(other.Missing)
	}
	return other.Earlier && !h.Earlier
}

// load finds no hit if the copy has been removed since the index picked it.
func (r reader) load(ctx context.Context, candidate library.Match) (hit Hit, found bool, err error) {
	const memoryPerByte = 2 // the text, and the places of its terms
	pass := r.gate.NewPass()
	defer pass.Release()
	if err := pass.Reserve(ctx, memoryPerByte*candidate.Bytes()); err != nil {
		return hit, false, err
	}
	stored, err := r.index.Text(ctx, candidate)
	if err != nil || stored.Document == nil {
		return hit, false, err
	}
	return r.read(ctx, candidate, stored), true, nil
}

func (r reader) read(ctx context.Context, candidate library.Match, stored library.Text) Hit {
	s := sight(ctx, r.finder, stored.Document, stored.Document.Whole())
	hit := Hit{Match: candidate, Missing: r.missing(s, stored.Names)}
	hit.Score += closeShare * r.closeness(s)
	for _, count := range s.counts {
		hit.Matches += count
	}
	hit.Matches = max(hit.Matches, 1)
	hit.Passages, hit.Glimpse = r.quote(s)
	return hit
}

func (r reader) missing(s sighting, names string) (missing []string) {
	named := r.finder.termsIn(names)
	for term, count := range s.counts {
		if count == 0 && !named[term] {
			missing = append(missing, r.terms[term].typed)
		}
	}
	return missing
}

// closeness leaves out listings, so that an index or a feed comes after the pages that it lists.
func (r reader) closeness(s sighting) float64 {
	listings := token.ListingsOf(s.in)
	inProse := slices.DeleteFunc(slices.Clone(s.occurrences), func(o occurrence) bool { return listings.Hold(o.Start) })
	return s.bestCluster(inProse, r.rarities, closeChars).weight
}

// quote prefers the terms that are rare both in the library and on the page.
func (r reader) quote(s sighting) (passages []Passage, glimpse Passage) {
	weights := s.localRarities(passageChars)
	for term := range weights {
		weights[term] *= r.rarities[term]
	}
	if len(s.occurrences) == 0 { // only its names match, so its opening tells the most
		s.occurrences = []occurrence{{}}
		weights = []float64{1}
	}
	for _, p := range s.passages(weights, passageChars, maxPassages) {
		passages = append(passages, passageOf(s.in, p.Span, passageChars))
	}
	return passages, passageOf(s.in, s.passages(weights, glimpseChars, 1)[0].Span, glimpseChars)
}

func passageOf(document *doc.Document, span doc.Span, chars int) Passage {
	const mostBytes = 4 // in a character; a phrase may span any amount of text that is no word
	part := text.Prefix(document.Text.String()[span.Start:span.End], mostBytes*chars)
	return Passage{strings.Clone(strings.Join(strings.Fields(part), " ")), document.Text.Char(span.Start)}
}
