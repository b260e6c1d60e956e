package window

import (
	"cmp"
	"slices"
)

// Cutter cuts the result of a finished download to a budget.
type Cutter[R any] func(Budget) R

// Share divides a budget among the results of a batch, and what small ones leave goes to the others.
// A result that cannot be cut to its share is replaced by the one that tooLarge returns, if that is smaller.
func Share[R any](budget Budget, cutters []Cutter[R], tooLarge func(index int, share Budget) R) []R {
	results := make([]R, len(cutters))
	for i, cut := range cutters {
		results[i] = cut(budget)
	}
	if budget == 0 {
		return results
	}
	sizes, smallestFirst := make([]int, len(results)), make([]int, len(results))
	for i, result := range results {
		sizes[i], smallestFirst[i] = Size(result), i
	}
	slices.SortStableFunc(smallestFirst, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })

	left := int(budget) - len(`{"result":[]}`) - len(results)
	for done, i := range smallestFirst {
		share := max(left/(len(results)-done), 1)
		if sizes[i] > share {
			results[i] = cutters[i](Budget(share))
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
