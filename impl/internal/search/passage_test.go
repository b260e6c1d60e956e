package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
)

func near(t *testing.T, typed, body string, chars, limit int) (places []string) {
	in := doctest.Page(home, body)
	for _, span := range parse(t, typed).Near(t.Context(), in, in.Whole(), chars, limit) {
		places = append(places, body[span.Start:span.End])
	}
	return places
}

// farApart puts more between sentences than a passage can hold.
func farApart(sentences ...string) string {
	return strings.Join(sentences, "\n\n"+strings.Repeat("x", 200)+"\n\n")
}

func TestWhichPlacesAreNearest(t *testing.T) {
	for name, c := range map[string]struct {
		typed     string
		sentences []string
		want      []int
	}{
		"the first of equals": {"tea", []string{"Tea 0.", "Tea 1.", "Tea 2.", "Tea 3."}, []int{0, 1, 2}},
		"the tightest":        {"tea pot", []string{"Tea in a pot.", "Tea, a pot.", "Tea pot."}, []int{2, 1, 0}},
		"repeats are no part": {"tea pot", []string{"Tea, a pot.", "Tea tea tea pot."}, []int{1, 0}},
		"a word counts once":  {"tea pot", []string{"Tea, tea, tea.", "Tea pot."}, []int{1}},
		"something new":       {"tea pot", []string{"Tea 0.", "Tea 1.", "Pot 2.", "Pot 3."}, []int{0, 2, 1}},
		"under a quarter is left out": {
			"b c d e f", []string{"B c d e.", "F.", "B."}, []int{0, 1},
		},
	} {
		var want []string
		for _, i := range c.want {
			want = append(want, c.sentences[i])
		}
		if got := near(t, c.typed, farApart(c.sentences...), 60, 3); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTwoThirdsOfAPassageFollowItsWord(t *testing.T) {
	body := strings.Repeat("é ", 100) + "tea" + strings.Repeat(" é", 100)
	want := strings.Repeat("é ", 10) + "tea" + strings.Repeat(" é", 20)
	if got := near(t, "tea", body, 63, 1); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPassagesNeverOverlap(t *testing.T) {
	query := parse(t, `b c d "x b" "e f g" f`)
	words := strings.Fields("b c d e f g x x x x x x x x")
	for seed := range 300 {
		var body strings.Builder
		for i := range 40 {
			fmt.Fprint(&body, words[(seed*i*i+seed/7*i+i)%97%len(words)], " ")
		}
		in := doctest.Page(home, body.String())
		spans := query.Near(t.Context(), in, in.Whole(), 4+seed%30, 8)
		slices.SortFunc(spans, func(a, b doc.Span) int { return a.Start - b.Start })
		for i := 1; i < len(spans); i++ {
			if spans[i].Start < spans[i-1].End {
				t.Fatalf("%q has the passages %v", body.String(), spans)
			}
		}
	}
}

func TestAPassageHoldsAllOfAPhraseAroundAnotherTerm(t *testing.T) {
	want := []string{"green tea pot"}
	if got := near(t, `"green tea pot" tea`, "a green tea pot here", 14, 1); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPageOfNothingButOneTermLeavesRoomForTheOthers(t *testing.T) {
	in := doctest.Page(home, strings.Repeat("b ", 20_001)+"c")
	s := sight(t.Context(), newFinder(parse(t, "b c d e f g h j k l").terms), in, in.Whole())
	if last := s.occurrences[len(s.occurrences)-1]; s.counts[0] != 20_001 || len(s.occurrences) != 20_001 || last.term != 1 {
		t.Errorf("%d places are kept of %v, and the last is %v", len(s.occurrences), s.counts, last)
	}
}

func TestAPassageStartsNoLaterThanItsFirstWord(t *testing.T) {
	const words = "tea is poured from a big pot"
	if got := near(t, "tea pot", words+strings.Repeat(" etc", 50), 60, 1); !strings.HasPrefix(got[0], words) {
		t.Errorf("got %q", got)
	}
}

func TestTheGlimpseIsOfTheBestPassageThoughOthersHaveShownItsWord(t *testing.T) {
	body := strings.Repeat("Tea.\n\n"+strings.Repeat("x", 800)+"\n\nOolong.\n\n"+strings.Repeat("x", 800)+"\n\n", 3)
	in := doctest.Page(home, body)
	s := sight(t.Context(), newFinder(parse(t, "tea oolong").terms), in, in.Whole())
	if passages, glimpse := (reader{rarities: []float64{1, 6}}).quote(s); glimpse != passages[0] {
		t.Errorf("the glimpse is %v, and the passages are %v", glimpse, passages)
	}
}
