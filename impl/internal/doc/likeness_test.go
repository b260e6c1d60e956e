package doc_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func TestALossCountsWordsNumbersAndSigns(t *testing.T) {
	nine := strings.Repeat("tea ", 9)
	for _, c := range []struct {
		before, after string
		want          doc.Loss
	}{
		{"tea and jam", "jam,\n\ttea and more", doc.Loss{Of: 3}},
		{"tea jam", "tea tea", doc.Loss{Words: 1, Of: 2}},
		{"tea tea tea", "tea Tea", doc.Loss{Words: 2, Of: 3}},
		{"чай12 +--+", "чай", doc.Loss{Words: 2, Of: 3}},
		{"=> a.gmi Tea", "=> /other/a.gmi Tea", doc.Loss{Of: 4}},
		{"it is 10:30", "it is 11:45 on day 7", doc.Loss{Words: 2, Of: 5, Ticks: 2}},
		{"it is 10:30", "it is 11:late", doc.Loss{Words: 2, Of: 5, Ticks: 1}},
		{"it is 10:late", "it is 11:45", doc.Loss{Words: 2, Of: 5, Ticks: 1}},
		{"tea 1 1 1", "tea 2 2 2", doc.Loss{Words: 3, Of: 4, Ticks: 1}},
		{nine + strings.Repeat("1 ", 9), nine + strings.Repeat("2 ", 9), doc.Loss{Words: 9, Of: 18, Ticks: 8}},
	} {
		if got := fromGemtext(c.after).LossFrom(fromGemtext(c.before)); got != c.want {
			t.Errorf("from %q to %q: got %+v, want %+v", c.before, c.after, got, c.want)
		}
	}
}

func TestASmallLossKeeps19In20(t *testing.T) {
	for loss, want := range map[doc.Loss]bool{{Words: 1, Of: 20}: true, {Words: 1, Of: 19}: false, {Of: 1}: true, {}: false} {
		if loss.IsSmall() != want {
			t.Errorf("%+v: want %t", loss, want)
		}
	}
}

func TestATextWithTooManyWordsToCompareCountsAsLost(t *testing.T) {
	var numbers strings.Builder
	for i := range 200_001 {
		numbers.WriteString(strconv.Itoa(i) + " ")
	}
	d := fromGemtext(numbers.String() + "and more\n=> a")
	if got := d.LossFrom(d); got != (doc.Loss{Words: 200_001, Of: 200_001}) {
		t.Errorf("got %+v", got)
	}
}

func TestAChangeInPlaceIsOfOneOrTwoLines(t *testing.T) {
	first := fromPlain("a\nb\nc\n")
	for body, want := range map[string]bool{
		"x\nb\ny\n": true, "a\nb\nc\nd\ne\n": true, "x\ny\nz\n": false, "b\nc\n": false, "a\nb\nc\nd\ne\nf\n": false,
	} {
		if second := fromPlain(body); first.DiffersInPlaceFrom(second) != want || second.DiffersInPlaceFrom(first) != want {
			t.Errorf("%q: want %t", body, want)
		}
	}
}
