package match

import "github.com/gophermcp/gopher-mcp/impl/internal/doc"

// Cluster is a run of occurrences that stand close together.
type Cluster struct {
	doc.Span
	// Weight adds up the weights of its clues, each once.
	Weight float64
}

// BestCluster returns the run of at most width bytes with the greatest weight: of equals the tightest, and then
// the first. Its weight is 0 if there are no occurrences.
func BestCluster(occurrences []Occurrence, weights []float64, width int) (best Cluster) {
	const tieBreak = 1e-7 // far below any weight, and far above an error of rounding
	counts := make([]int, len(weights))
	var weight, bestMerit float64
	first := 0
	for last, newest := range occurrences {
		counts[newest.Clue]++
		if counts[newest.Clue] == 1 {
			weight += weights[newest.Clue]
		}
		// Drop from the front what is too far back, or comes again.
		for ; first < last; first++ {
			oldest := occurrences[first]
			if newest.End-oldest.Start <= width && counts[oldest.Clue] == 1 {
				break
			}
			counts[oldest.Clue]--
			if counts[oldest.Clue] == 0 {
				weight -= weights[oldest.Clue]
			}
		}
		merit := weight - float64(newest.Position-occurrences[first].Position)*tieBreak
		if merit > bestMerit+tieBreak/2 {
			start := min(occurrences[first].Start, newest.Start)
			best = Cluster{doc.Span{Start: start, End: newest.End}, weight}
			bestMerit = merit
		}
	}
	return best
}
