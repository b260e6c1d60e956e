package library_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
)

func TestReplacedPagesDoNotPileUpInTheFile(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	site := s.saved("/")
	c := newCorpus(1)
	var bodies []string
	for range 12 {
		bodies = append(bodies, c.page(1))
	}
	var sizes []int64
	for day := range 9 {
		var pathsAndBodies []string
		for n, body := range bodies {
			pathsAndBodies = append(pathsAndBodies, fmt.Sprint("/", n), fmt.Sprint(body, "Visitors: ", day))
		}
		s.put(site, pathsAndBodies...)
		file, err := os.Stat(s.path)
		check(t, err)
		sizes = append(sizes, file.Size())
	}
	if slices.Max(sizes) > sizes[0]*11/10 {
		t.Errorf("the sizes of the file were %v", sizes)
	}
}
