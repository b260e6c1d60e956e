package search

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const home = "gemini://home.example/log/"

func parse(t testing.TB, typed string) Query {
	t.Helper()
	q, err := Parse(typed)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestTheTermsOfAQuery(t *testing.T) {
	for typed, want := range map[string]string{
		"How often doesn't he take it?": "often|take",
		"the who":                       "the|who",
		"jobs in IT":                    "jobs|IT",
		"l'ordinateur qu’il O'Reilly":   "ordinateur|il|O'Reilly",
		"WHAT IS TEA":                   "TEA",
		"tea, teas,coffee 1,000":        "tea|coffee|1,000",
		`a OR b "the end" key* --force`: "a OR b|the end|key*|force",
		"OR tea -milk OR":               "OR|tea",
		"绿茶，咖啡 用Go":                     "绿茶|咖啡|用|Go",
		"绿茶怎么泡":                         "绿茶|茶怎|怎么|么泡",
		"gemini://a.example/b":          "a.example/b",
	} {
		var terms []string
		for _, term := range parse(t, typed).terms {
			terms = append(terms, term.typed)
		}
		if got := strings.Join(terms, "|"); got != want {
			t.Errorf("%q has the terms %q, want %q", typed, got, want)
		}
	}
}

func TestCountInCountsEachTermOnce(t *testing.T) {
	q := parse(t, `green teas "clay pot" -milk`)
	for line, want := range map[string]int{"Tea, tea and milk": 1, "2019-green-tea.gmi Clay pots": 2, "A clay pot": 1} {
		if got := q.CountIn(line); got != want {
			t.Errorf("%q has %d terms, want %d", line, got, want)
		}
	}
}

func TestNearPutsTheRareWordsFirst(t *testing.T) {
	gap := strings.Repeat("and so on ", 100)
	body := strings.Repeat("tenant "+gap, 9) + "ferrets of the tenants " + gap + "ferret, " + gap
	in := doc.Excerpt(home, body)
	var places []string
	for _, span := range parse(t, "tenant's ferret").Near(t.Context(), in, in.Whole(), 200, 2) {
		places = append(places, body[span.Start:span.End])
	}
	if len(places) != 2 || !strings.Contains(places[0], "ferrets of the tenants") || !strings.Contains(places[1], "ferret,") {
		t.Errorf("got %q", places)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if spans := parse(t, "ferret").Near(ended, in, in.Whole(), 200, 2); spans != nil {
		t.Errorf("got %v after a cancel", spans)
	}
}

func FuzzNear(f *testing.F) {
	f.Add(`tea "e-mail me" k* 绿茶`, "Teas, e-mail me. Keys 绿\n茶\n=> gemini://h/a tea", uint8(20))
	f.Fuzz(func(t *testing.T, typed, body string, width uint8) {
		q, err := Parse(typed)
		if err != nil || !utf8.ValidString(body) {
			return
		}
		in := doc.Excerpt(home, body)
		for _, span := range q.Near(t.Context(), in, in.Whole(), int(width), 3) {
			if span.Start >= span.End || !utf8.ValidString(body[span.Start:span.End]) {
				t.Fatalf("%v is no place", span)
			}
		}
	})
}

func BenchmarkNear(b *testing.B) {
	var manyWords strings.Builder
	for letter := 'b'; letter <= 'z'; letter++ {
		fmt.Fprintf(&manyWords, "a* OR %c a OR %[1]c* ", letter)
	}
	for _, c := range []struct{ name, typed, unit string }{
		{"prose", "green tea leaves", "The tenant shall keep no green ferrets on the premises.\n"},
		{"near misses", `"` + strings.Repeat("a ", 250) + `b a"`, "a "},
		{"many terms", manyWords.String(), "a "},
	} {
		b.Run(c.name, func(b *testing.B) {
			in := doc.Excerpt(home, strings.Repeat(c.unit, 1<<20/len(c.unit)))
			q := parse(b, c.typed)
			b.SetBytes(int64(in.Whole().End))
			for b.Loop() {
				q.Near(b.Context(), in, in.Whole(), 240, 3)
			}
		})
	}
}
