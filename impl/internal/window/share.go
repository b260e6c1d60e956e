package window

import (
	"cmp"
	"slices"
)

// Download is a finished request, from which a result can be cut to any budget.
type Download[R any] struct {
	Cut   func(Budget) R
	Bytes int // of the reply, which Cut and its results keep in memory
}

// Each returns the least that Share gives any of n results.
func (b Budget) Each(n int) Budget {
	if b == 0 {
		return 0
	}
	return Budget(max(b.forList(n)/n, 1))
}

func (b Budget) forList(n int) int { return int(b) - len(`{"result":[]}`) - n }

// Share divides a budget among the results of a batch, and what small ones leave goes to the others.
// A result that cannot be cut to its share is replaced by the one that tooLarge returns, if that is smaller.
func Share[R any](budget Budget, downloads []Download[R], tooLarge func(index int, share Budget) R) []R {
	results := make([]R, len(downloads))
	for i, download := range downloads {
		results[i] = download.Cut(budget)
	}
	if budget == 0 {
		return results
	}
	sizes, smallestFirst := make([]int, len(results)), make([]int, len(results))
	for i, result := range results {
		sizes[i], smallestFirst[i] = Size(result), i
	}
	slices.SortStableFunc(smallestFirst, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })

	left := budget.forList(len(results))
	for done, i := range smallestFirst {
		share := max(left/(len(results)-done), 1)
		if sizes[i] > share {
			results[i] = downloads[i].Cut(Budget(share))
			sizes[i] = Size(results[i])
		}
		if sizes[i] > share {
			if standIn := tooLarge(i, Budget(share)); Size(standIn) < sizes[i] {
				results[i], sizes[i] = standIn, Size(standIn)
			}
		}
		left -= sizes[i]
	}
	return results
}
