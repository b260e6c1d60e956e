package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// absent stands for a figure that was not measured.
const absent = "-"

// table prints Markdown rows as they come, and nothing if none does.
type table struct {
	title   string
	columns []string
	started bool
}

func newTable(title string, columns ...string) *table {
	return &table{title: title, columns: columns}
}

func (t *table) add(cells ...string) {
	if !t.started {
		t.started = true
		fmt.Printf("\n### %s\n\n", t.title)
		t.add(t.columns...)
		fmt.Println("|---" + strings.Repeat("|--:", len(t.columns)-1) + "|")
	}
	fmt.Println("| " + strings.Join(cells, " | ") + " |")
}

// rounded keeps a number's whole part, and at least this many digits.
func rounded(number float64, digits int) string {
	return strconv.FormatFloat(number, 'f', max(0, digits-1-int(math.Floor(math.Log10(number)))), 64)
}

func millis(d time.Duration) string {
	return quantity(d.Seconds()*1000, " ms")
}

func megabytes(bytes int) string {
	return quantity(float64(bytes)/1e6, " MB")
}

func quantity(number float64, unit string) string {
	if number <= 0 {
		return absent
	}
	return rounded(number, 3) + unit
}

// ratio is how many times one figure holds another.
type ratio float64

func ratioOf[Figure int | time.Duration](figure, base Figure) ratio {
	if base == 0 {
		return 0
	}
	return ratio(figure) / ratio(base)
}

func (r ratio) String() string {
	if r == 0 {
		return absent
	}
	return rounded(float64(r), 2) + "x"
}

func grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}

// judged marks a goal that was missed.
func judged(goal string, met bool) string {
	if met {
		return goal
	}
	return goal + " **missed**"
}
