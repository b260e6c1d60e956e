package search

import (
	"context"
	"math"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// Near returns up to limit passages of about so many characters, within a span of a document, that have the most of
// the query's rarer terms. The best comes first, and poor ones are left out. It stops early once ctx has ended.
func (q Query) Near(ctx context.Context, in *doc.Document, span doc.Span, chars, limit int) (near []doc.Span) {
	s := sight(ctx, newFinder(q.terms), in, span)
	passages := s.passages(s.localRarities(chars), chars, limit)
	for _, p := range passages {
		if p.weight >= passages[0].weight/4 {
			near = append(near, p.Span)
		}
	}
	return near
}

// sighting is where a span of a document has the terms of a query.
type sighting struct {
	in          *doc.Document
	span        doc.Span
	occurrences []occurrence
	counts      []int // for each term
}

func sight(ctx context.Context, f *finder, in *doc.Document, span doc.Span) sighting {
	const maxOccurrences = 200_000 // only a text that is little but the query's words has more
	s := sighting{in: in, span: span, counts: make([]int, f.terms)}
	words := func(yield func(match.Word) bool) {
		for word := range match.AuthoredWords(in, span) {
			if ctx.Err() != nil || !yield(word) {
				return
			}
		}
	}
	for o := range f.in(words) {
		s.counts[o.term]++
		if s.counts[o.term] <= maxOccurrences/f.terms {
			s.occurrences = append(s.occurrences, o)
		}
	}
	return s
}

// localRarities weighs each term by how few of the span's passages can have it.
func (s sighting) localRarities(passageChars int) []float64 {
	passages := float64(s.chars(s.span)) / float64(max(passageChars, 1))
	rarities := make([]float64, len(s.counts))
	for term, count := range s.counts {
		rarities[term] = math.Log(2 + passages/float64(1+count))
	}
	return rarities
}

func (s sighting) chars(span doc.Span) int {
	return s.in.Text.Char(span.End) - s.in.Text.Char(span.Start)
}

// cluster is a stretch of text, and the sum of the weights of its terms, each once.
type cluster struct {
	doc.Span
	weight float64
}

// passages returns the best clusters, each widened to about so many characters. No two overlap.
// A term weighs half as much once a passage has shown it, so that the next one tells something new.
func (s sighting) passages(weights []float64, chars, limit int) (passages []cluster) {
	weights = slices.Clone(weights)
	rest := s.occurrences
	for len(rest) > 0 && len(passages) < limit {
		best := s.bestCluster(rest, weights, chars/2)
		best.Span = s.widen(best.Span, chars, passages)
		passages = append(passages, best)

		var unshown []occurrence
		shown := map[int]bool{}
		for _, o := range rest {
			if o.End < best.Start || best.End < o.Start {
				unshown = append(unshown, o)
			} else {
				shown[o.term] = true
			}
		}
		for term := range shown {
			weights[term] /= 2
		}
		rest = unshown
	}
	return passages
}

// bestCluster returns the heaviest run of about so many characters at most: of equals the tightest, and then the first.
func (s sighting) bestCluster(occurrences []occurrence, weights []float64, chars int) (best cluster) {
	const tieBreak = 1e-8 // for each byte: far below any weight, and far above an error of rounding
	width := chars * len(s.in.Text.String()) / max(s.in.Text.Chars(), 1)
	counts := make([]int, len(weights))
	weight := 0.0
	bestMerit := math.Inf(-1)
	first := 0
	for last, newest := range occurrences {
		counts[newest.term]++
		if counts[newest.term] == 1 {
			weight += weights[newest.term]
		}
		// Drop from the front what is too far back, or comes again.
		for ; first < last; first++ {
			oldest := occurrences[first]
			if newest.End-oldest.Start <= width && counts[oldest.term] == 1 {
				break
			}
			counts[oldest.term]--
			if counts[oldest.term] == 0 {
				weight -= weights[oldest.term]
			}
		}
		merit := weight - float64(newest.End-occurrences[first].End)*tieBreak
		if merit > bestMerit+tieBreak/2 {
			best = cluster{doc.Span{Start: min(occurrences[first].Start, newest.Start), End: newest.End}, weight}
			bestMerit = merit
		}
	}
	return best
}

// widen returns the sentences around a place, short of the passages that are taken.
// Most of the room goes to what follows, and what one side cannot use goes to the other.
func (s sighting) widen(place doc.Span, chars int, taken []cluster) doc.Span {
	free := s.span
	for _, other := range taken {
		if other.Start < place.Start {
			free.Start = max(free.Start, other.End)
		} else {
			free.End = min(free.End, other.Start)
		}
	}
	place.End = min(place.End, free.End)
	room := max(0, chars-s.chars(place))
	before := max(room/3, room-s.chars(doc.Span{Start: place.End, End: free.End}))
	start := match.Widen(s.in, place, free, before, 0).Start
	after := room - s.chars(doc.Span{Start: start, End: place.Start})
	return match.Widen(s.in, place, free, before, after)
}
