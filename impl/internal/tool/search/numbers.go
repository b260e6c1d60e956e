package search

import (
	"cmp"
	"slices"
)

// numbers is a set that is small when its members are consecutive, as the pages of a map mostly are.
type numbers []run

// run is the numbers from first to last. Those of a set are in order, with gaps between them.
type run struct{ first, last int64 }

// with returns a new set.
func (n numbers) with(more []int64) (joined numbers) {
	runs := slices.Clone(n)
	for _, number := range more {
		runs = append(runs, run{number, number})
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.first, b.first) })
	for _, r := range runs {
		if end := len(joined) - 1; end >= 0 && r.first <= joined[end].last+1 {
			joined[end].last = max(joined[end].last, r.last)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

func (n numbers) has(number int64) bool {
	at, _ := slices.BinarySearchFunc(n, number, func(r run, number int64) int { return cmp.Compare(r.last, number) })
	return at < len(n) && n[at].first <= number
}
