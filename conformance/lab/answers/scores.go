package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
)

const allSites = "(all)"

type row struct{ site, engine, form string }

type score struct{ asked, first, answered, bytes int }

type scores struct{ byRow map[row]score }

func (s *scores) add(r row, q question, got result) {
	if s.byRow == nil {
		s.byRow = map[row]score{}
	}
	sum := s.byRow[r]
	sum.asked++
	sum.bytes += len(got.text)
	if got.first == q.file {
		sum.first++
	}
	if q.isAnsweredBy(got.text) {
		sum.answered++
	}
	s.byRow[r] = sum
}

func (s *scores) print(out io.Writer) error {
	rows := slices.SortedFunc(maps.Keys(s.byRow), func(a, b row) int {
		return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.form, b.form), cmp.Compare(a.engine, b.engine))
	})
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Site\tForm\tEngine\tQuestions\tRight page first\tAnswer in the result\tMean size")
	for _, r := range rows {
		sum := s.byRow[r]
		kilobytes := float64(sum.bytes) / float64(sum.asked) / 1000
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%.1f KB\n",
			r.site, r.form, r.engine, sum.asked, sum.first, sum.answered, kilobytes)
	}
	return table.Flush()
}
