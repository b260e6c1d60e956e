package search

import (
	"slices"
	"testing"
)

func TestTheCommonestTermsSitOutInALargeLibrary(t *testing.T) {
	for _, c := range []struct {
		frequencies []int
		want        []string
	}{
		{[]int{9, 0, 500}, []string{"tea", "clay", "pot"}},
		{[]int{24_988, 3, 9}, []string{"tea", "clay", "pot"}},
		{[]int{24_989, 3, 9}, []string{"clay", "pot"}},
		{[]int{3 * maxScored, 0, 2 * maxScored}, []string{"clay", "pot"}},
	} {
		s := search{Request: Request{Query: parse(t, "tea clay pot")}, frequencies: c.frequencies}
		var got []string
		for _, term := range s.rarerTerms() {
			got = append(got, term.typed)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("with the frequencies %v, %v take part", c.frequencies, got)
		}
	}
}
