package match

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// Near returns up to limit places within a span of a document that hold the most of the query's rarer terms
// in at most width bytes, the best first. It stops early once ctx has ended.
func (q Query) Near(ctx context.Context, in *doc.Document, span doc.Span, width, limit int) []doc.Span {
	finder := q.Finder()
	// Only a text that is little but the query's words has more.
	const maxOccurrences = 1 << 20
	occurrences := atMost(maxOccurrences, finder.In(WhileAlive(ctx, AuthoredWords(in, span))))
	weights := q.Weights(rarities(occurrences, len(q.Terms), (span.End-span.Start)/max(width, 1)))

	var best []Cluster
	var stretch []Occurrence
	judge := func() {
		if cluster := BestCluster(stretch, weights, width); cluster.Weight > 0 {
			best = keepBest(best, cluster, limit)
		}
	}
	for o := range occurrences {
		if len(stretch) > 0 && o.End-stretch[0].Start > 2*width {
			judge()
			// The stretches overlap, so that every cluster lies whole in one of them.
			stretch = slices.DeleteFunc(stretch, func(old Occurrence) bool { return o.End-old.Start > width })
		}
		stretch = append(stretch, o)
	}
	judge()

	var places []doc.Span
	for _, cluster := range best {
		if cluster.Weight >= best[0].Weight/2 {
			places = append(places, cluster.Span)
		}
	}
	return places
}

// rarities weighs each term by how seldom it occurs in a text that has room for so many clusters.
func rarities(occurrences iter.Seq[Occurrence], terms, room int) []float64 {
	counts := make([]float64, terms)
	for o := range occurrences {
		if o.Clue < terms {
			counts[o.Clue]++
		}
	}
	weights := make([]float64, terms)
	for i, count := range counts {
		weights[i] = math.Log(2 + float64(room)/(1+count))
	}
	return weights
}

// keepBest adds a cluster to a ranking in which no two overlap.
func keepBest(ranking []Cluster, c Cluster, limit int) []Cluster {
	overlaps := func(other Cluster) bool { return other.Start < c.End && c.Start < other.End }
	if slices.ContainsFunc(ranking, func(other Cluster) bool { return overlaps(other) && other.Weight >= c.Weight }) {
		return ranking
	}
	ranking = append(slices.DeleteFunc(ranking, overlaps), c)
	slices.SortStableFunc(ranking, func(a, b Cluster) int { return cmp.Compare(b.Weight, a.Weight) })
	return ranking[:min(len(ranking), limit)]
}

func atMost(limit int, occurrences iter.Seq[Occurrence]) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		count := 0
		for o := range occurrences {
			count++
			if count > limit || !yield(o) {
				return
			}
		}
	}
}

// WhileAlive yields words until ctx has ended.
func WhileAlive(ctx context.Context, words iter.Seq[Word]) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for word := range words {
			if ctx.Err() != nil || !yield(word) {
				return
			}
		}
	}
}
