package search

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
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
		"How often doesn't he take it?":  "often|take",
		"the who":                        "the|who",
		"jobs in IT":                     "jobs|IT",
		"l'ordinateur qu’il O'Reilly":    "ordinateur|il|O'Reilly",
		"WHAT IS TEA":                    "TEA",
		"tea, teas,coffee 1,000":         "tea|coffee|1,000",
		`a OR b "the end" key* --force`:  "a OR b|the end|key*|force",
		"OR tea -milk OR":                "OR|tea",
		"绿茶，咖啡 用Go":                      "绿茶|咖啡|用|Go",
		"绿茶怎么泡":                          "绿茶|茶怎|怎么|么泡",
		"we'll see, I’ve shan't":         "see",
		"he'd a'capella so-so tea":       "a'capella|so-so|tea",
		"John'd tea OR":                  "John'd|tea|OR",
		"tea OR the":                     "tea OR the",
		"the OR -milk tea":               "tea",
		"tea OR ":                        "tea|OR",
		`“b c"d "e f”*`:                  "b c|d|e f*",
		"I A tea":                        "tea",
		`"the" the* tea`:                 "the|the*|tea",
		"tea AND milk":                   "tea|milk",
		"NOT tea":                        "NOT|tea",
		`tea "OR" milk -OR pot`:          "tea|OR|milk|pot",
		"tea or milk":                    "tea|milk",
		"tea OR -milk OR pot":            "tea|pot",
		"tea OR milk,pot":                "tea OR milk|pot",
		"tea -5 - milk":                  "tea|5|milk",
		"tea ?* *pot* cup*, mug*. jar*!": "tea|pot|cup*|mug*|jar*",
		`"green te"* pot`:                "green te*|pot",
		`"tea, 绿茶"`:                      "tea, 绿茶",
		"one-two-three-four-five":        "one-two-three-four-five",
		"绿茶怎么":                           "绿茶怎么",
		`"绿茶怎么泡" 红茶怎么泡*`:                 "绿茶怎么泡|红茶怎么泡*",
		"b(c)d—e;f，g、h。j；k？l！m":          "b|c|d|e|f|g|h|j|k|l|m",
		"„b c‟ «d e» 「f g」 『h j』":        "b c|d e|f g|h j",
		"\x1b[1mte\u200ba":               "tea",
		"gemini://a.example/b":           "a.example/b",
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

func TestAnElidedWordCountsForNothing(t *testing.T) {
	for elided := range strings.FieldsSeq("c d j l L m n s t qu jusqu un all dall dell nell quell sull") {
		if got := parse(t, elided+"'eau").terms[0].typed; got != "eau" {
			t.Errorf("%s'eau looks for %q", elided, got)
		}
	}
	if got := parse(t, "d's").terms[0].typed; got != "d's" {
		t.Errorf("d's looks for %q", got)
	}
}

func TestTheWordsThatFrameAQuestionCountForNothing(t *testing.T) {
	for _, frame := range []string{
		"who whom whose what which when where why how whether while if because than then until",
		"i me my myself you your yours yourself he him his himself she her hers herself it its itself",
		"we us our ours they them their theirs themselves this that these those here there",
		"am is are was were be been being do does did doing have has had having",
		"can cannot could shall should will would must might",
		"arent cant couldnt didnt doesnt dont havent im ive isnt theyre wasnt weve wont wouldnt youre youve",
		"a an the all any some both each either other such many much no",
		"anybody anyone anything somebody someone something",
		"about after as at before between by during for from in into of on onto to upon via with within",
		"and but nor not or so again also else ever just too very",
	} {
		if terms := parse(t, frame+" tea").terms; len(terms) != 1 {
			t.Errorf("%q looks for %v", frame, terms)
		}
	}
}

func TestAQueryHasAtMost512Bytes(t *testing.T) {
	longest := strings.Repeat("tea ", 128)
	parse(t, longest)
	if _, err := Parse(longest + "s"); !fault.Has(err, model.CodeInvalidRequest) {
		t.Errorf("got %v", err)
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

func TestAnotherWayToWriteAWordNeitherPartsAPhraseNorIsInOne(t *testing.T) {
	for typed, want := range map[string]int{`"Köln Bonn"`: 1, `"in Koeln"`: 0, `"Koeln Bonn"`: 0} {
		if got := parse(t, typed).CountIn("In Köln, Bonn"); got != want {
			t.Errorf("%s is found %d times, want %d", typed, got, want)
		}
	}
}

func TestNearPutsTheRareWordsFirst(t *testing.T) {
	gap := strings.Repeat("and so on ", 100)
	body := strings.Repeat("tenant "+gap, 9) + "ferrets of the tenants " + gap + "ferret, " + gap
	in := doctest.Page(home, body)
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
		in := doctest.Page(home, body)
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
			in := doctest.Page(home, strings.Repeat(c.unit, 1<<20/len(c.unit)))
			q := parse(b, c.typed)
			b.SetBytes(int64(in.Whole().End))
			for b.Loop() {
				q.Near(b.Context(), in, in.Whole(), 240, 3)
			}
		})
	}
}
