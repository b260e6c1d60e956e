package match

import "github.com/gophermcp/gopher-mcp/impl/internal/doc"

// Cluster is a run of occurrences that stand close together.
type Cluster struct {
	doc.Span
	// Weight adds up the weights of its terms, each once.
	Weight float64
}

// BestCluster returns the run of at most width bytes with the greatest weight. Of equals it takes the one
// that has the query word for word, or else the tightest. Its weight is 0 if there are no occurrences.
func BestCluster(occurrences []Occurrence, weights []float64, width int) (best Cluster) {
	run := tally{weights: weights, counts: make([]int, len(weights)+1)}
	var bestMerit float64
	first := 0
	for last, newest := range occurrences {
		run.add(newest.Term)
		for first < last {
			oldest := occurrences[first]
			if newest.End-oldest.Start <= width && run.count(oldest.Term) == 1 {
				break
			}
			run.remove(oldest.Term)
			first++
		}
		span := doc.Span{Start: min(occurrences[first].Start, newest.Start), End: newest.End}
		merit := run.weight - float64(occurrences[last].Position-occurrences[first].Position)*tieBreak
		if newest.Term == Wording {
			merit += float64(width) * tieBreak
		}
		if run.weight > 0 && merit > bestMerit+tieBreak/2 {
			best = Cluster{span, run.weight}
			bestMerit = merit
		}
	}
	return best
}

// tieBreak is far below any weight, and far above an error of rounding.
const tieBreak = 1e-7

// tally counts the terms in a run of occurrences.
type tally struct {
	weights []float64
	counts  []int // of Wording, and then of each term
	weight  float64
}

func (t *tally) count(term int) int { return t.counts[term-Wording] }

func (t *tally) add(term int) {
	t.counts[term-Wording]++
	if term != Wording && t.count(term) == 1 {
		t.weight += t.weights[term]
	}
}

func (t *tally) remove(term int) {
	t.counts[term-Wording]--
	if term != Wording && t.count(term) == 0 {
		t.weight -= t.weights[term]
	}
}
