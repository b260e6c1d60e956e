package match_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Łódź, STRAßE; cafe\u0301": "lodz strasse cafe",
		"John’s e-mail isn't":      "john e mail (email) isn t (isnt)",
		"exam-\n  ple - not":       "exam ple (example) not",
		"C++, C# and a+b, F#m":     "c++ c# and a b f m",
		"2020-12-29 RS-232 3.14":   "2020 12 29 rs 232 (rs232) 3 14",
		"用Go写ＡＢＣ":                  "用 go 写 abc",
		"ذَهَبَ ١٢ चाय":            "ذهب 12 चाय",
		strings.Repeat("x", 70):    strings.Repeat("x", 64),
	} {
		var words []string
		for word := range match.Words(text) {
			if word.Compound {
				words = append(words, "("+string(word.Folded)+")")
			} else {
				words = append(words, string(word.Folded))
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q has the words %q, want %q", text, got, want)
		}
	}
}

func query(t testing.TB, typed string) match.Query {
	t.Helper()
	q, err := match.ParseQuery(typed)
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
		"WHAT IS TEA":                   "TEA",
		"tea, teas,coffee 1,000":        "tea|coffee|1,000",
		`a OR b "the end" key* --force`: "a OR b|the end|key*|force",
		"OR tea -milk OR":               "OR|tea",
		"绿茶，咖啡 用Go":                     "绿茶|咖啡|用|Go",
		"绿茶怎么泡":                         "绿茶|茶怎|怎么|么泡",
		"gemini://a.example/b":          "a.example/b",
	} {
		var terms []string
		for _, term := range query(t, typed).Terms {
			terms = append(terms, term.Text)
		}
		if got := strings.Join(terms, "|"); got != want {
			t.Errorf("%q has the terms %q, want %q", typed, got, want)
		}
	}
}

func TestNearPutsTheRareWordsFirst(t *testing.T) {
	gap := strings.Repeat("and so on ", 100)
	body := strings.Repeat("tenant "+gap, 9) + "ferrets of the tenants " + gap + "ferret, " + gap
	in := doc.Excerpt(home, body)
	var places []string
	for _, span := range query(t, "tenant's ferret").Near(t.Context(), in, in.Whole(), 200, 2) {
		places = append(places, body[span.Start:span.End])
	}
	if want := []string{"ferrets of the tenants", "ferret"}; !slices.Equal(places, want) {
		t.Errorf("got %q, want %q", places, want)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if spans := query(t, "ferret").Near(ended, in, in.Whole(), 200, 2); spans != nil {
		t.Errorf("got %v after a cancel", spans)
	}
}

func FuzzNear(f *testing.F) {
	f.Add(`tea "e-mail me" k* 绿茶`, "Teas, e-mail me. Keys 绿\n茶\n=> gemini://h/a tea", uint8(20))
	f.Fuzz(func(t *testing.T, typed, body string, width uint8) {
		q, err := match.ParseQuery(typed)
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
			q := query(b, c.typed)
			b.SetBytes(int64(in.Whole().End))
			for b.Loop() {
				q.Near(b.Context(), in, in.Whole(), 240, 3)
			}
		})
	}
}
