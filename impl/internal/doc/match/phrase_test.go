package match_test

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const home = "gemini://home.example/log/"

func phrase(t testing.TB, typed string) *match.Phrase {
	t.Helper()
	p, err := match.ParsePhrase("find", typed)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func find(t testing.TB, typed, body string) (found []string) {
	t.Helper()
	in := doctest.Page(home, body)
	for span := range phrase(t, typed).Matches(t.Context(), in, in.Whole()) {
		found = append(found, body[span.Start:span.End])
	}
	return found
}

func TestAPhraseMatchesAsAReaderWould(t *testing.T) {
	for _, c := range [][2]string{
		{"creme brulee", "CRÈME  \n   Bru\u0302lée"},
		{"strasse", "Straße"},
		{"привет мир", "ПРИВЕТ\nМир"},
		{"οδος", "ΟΔΌΣ"},
		{"don't - lodz", "Don’t – Łódź"},
		{"ended then", "ended—then"},
		{"example", "exam-\n  ple"},
		{"well-known", "well-\nknown"},
		{"well known", "well-known"},
		{"well-known", "well known"},
		{"e-mail", "email"},
		{"8bit", "8-bit"},
		{"covid 19", "COVID-19"},
		{"2020-12-29", "2020–12–29"},
		{"2020-", "2020-"},
		{"two lines", "two\n> > lines"},
		{"a b", "a\u00a0b"},
		{"file", "ﬁle"},
		{"日本語です", "日本\n語です"},
		{"绿茶，也喜欢", "绿茶，\n也喜欢"},
		{"绿茶,也喜欢", "绿茶，\n  也喜欢"},
		{"绿茶，也喜欢", "绿茶\n、也喜欢"},
		{"用Go写", "用 Go\n写"},
		{"Go, Rust", "Go，Rust"},
		{"说\"好\"了", "说「好」\n了"},
		{"ชาเขียว", "ชา\nเขียว"},
		{"녹차를", "녹\n차를"},
		{"한국", "\u1112\u1161\u11ab\u1100\u116e\u11a8"},
		{"か\u3099っこう", "がっこう"},
		{"がっこう", "か\u3099っこう"},
		{"ガス", "ｶﾞｽ"},
		{"\u0e1b\u0e39\u0e48", "\u0e1b\u0e48\u0e39"},
		{"カメラ", "ｶﾒﾗ"},
		{"ذهب الى", "ذَهَبَ إِلَى"},
		{"ذَهَبَ", "ذهـــب"},
		{"نعم, لا?", "نعم، لا؟"},
		{"كتاب 1402", "کتاب ۱۴۰۲"},
		{"שלום בית ספר", "שָׁלוֹם בֵּית־סֵפֶר"},
		{"молоко", "моло\u0301ко"},
		{"चाय.", "चाय।"},
		{`"oui"`, "«oui»"},
		{strings.Repeat("ab-cd ", 40) + "e", strings.Repeat("abcd-", 40) + "e"},
	} {
		// The second filler makes the match straddle two pieces of the text.
		for _, filler := range []string{"", strings.Repeat("é. ", 1023) + "; "} {
			if found := find(t, c[0], filler+c[1]+" ."); !slices.Equal(found, []string{c[1]}) {
				t.Errorf("%q finds %q, want %q", c[0], found, c[1])
			}
		}
	}
}

func TestAPhraseDoesNotMatchOtherText(t *testing.T) {
	for _, c := range [][2]string{
		{"therapist", "the\nrapist"},
		{"か", "が"},
		{"か", "か\u3099"},
		{"하", "한"},
		{"하", "\u1112\u1161\u11ab"},
		{"--force", "force"},
		{"2012", "2020-12-29"},
		{"2012", "2020-\n12"},
		{"20-12", "2012"},
		{"1020", "pages 10–20"},
		{"3.14", "3. 14"},
		{"well-", "well"},
		{"कल", "काल"},
	} {
		if found := find(t, c[0], c[1]); found != nil {
			t.Errorf("%q finds %q", c[0], found)
		}
	}
}

func TestOnlyWhatTheAuthorWroteMatches(t *testing.T) {
	const body = "=> " + home + "tea.gmi A pot\n> to be\n=> gemini://other.example/ Away\n" +
		"=> gemini://home.example/recipes/\n"
	for typed, want := range map[string]int{
		"gemini": 0, "home": 0, "log": 0,
		"tea": 1, "a pot": 1, "other.example": 1, "> to be": 1, "gemini://other.example/": 1, "recipes": 1,
	} {
		if found := find(t, typed, body); len(found) != want {
			t.Errorf("%q finds %q, want %d matches", typed, found, want)
		}
	}
}

func TestIsWantsTheWholeLine(t *testing.T) {
	for line, want := range map[string]bool{" Green-Tea\u0301 ": true, "Green teas": false, "A green tea": false} {
		if phrase(t, "green tea").Is(line) != want {
			t.Errorf("Is(%q) is not %t", line, want)
		}
	}
}

func TestMatchingTakesNoMemoryForTheText(t *testing.T) {
	for _, body := range []string{strings.Repeat("=> a:\n", 200_000), strings.Repeat("ﷺ", 100_000)} {
		in := doctest.Page(home, body)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range phrase(t, "a").Matches(t.Context(), in, in.Whole()) {
		}
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
			t.Errorf("%d bytes were allocated for %.10q", allocated, body)
		}
	}
}

func TestMatchingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	in := doctest.Page(home, strings.Repeat("tea ", 100_000))
	count := 0
	for range phrase(t, "tea").Matches(ctx, in, in.Whole()) {
		cancel()
		count++
	}
	if count == 0 || count > 2000 {
		t.Errorf("%d matches came after a cancel at the first", count)
	}
}

func TestAPassageIsFitForQuoting(t *testing.T) {
	long := strings.Repeat("word ", 30)
	for _, c := range []struct{ before, want, after string }{
		{long + "ends. ", "The needle is\nwrapped.", " Then " + long},
		{long + "\n\n", "a needle without stops", "\n\n" + long},
		{long + "so. ", "Dr. J. Doe has a needle, e.g. this.", " And " + long},
		{long + "“so.” ", "“A needle?”", " She " + long},
		{"-----\n", "# A needle!", "\n=====\n"},
		{long + "\n", "=> gemini://h/ A needle", "\n" + long},
		{strings.Repeat("茶", 40) + "。", "这是needle。", strings.Repeat("茶", 40)},
		{long, "word word word word needle word word word word", " " + long},
	} {
		body := c.before + c.want + c.after
		in := doctest.Page(home, body)
		at := strings.Index(body, "needle")
		got := match.Widen(in, doc.Span{Start: at, End: at + len("needle")}, in.Whole(), 22, 22)
		if body[got.Start:got.End] != c.want {
			t.Errorf("got %q, want %q", body[got.Start:got.End], c.want)
		}
	}
}

func FuzzPassages(f *testing.F) {
	f.Add("tea", "Tea, TEA and more téa\n"+strings.Repeat("word ", 500)+"tea", uint8(12))
	f.Add("s", "ßß s", uint8(0))
	f.Add("-", "a-b -- 1-2", uint8(3))
	f.Fuzz(func(t *testing.T, typed, body string, margin uint8) {
		p, err := match.ParsePhrase("find", typed)
		if err != nil {
			return
		}
		body = text.UnixLines(text.Sanitize(body))
		in := doctest.Page(home, body)
		for found := range p.Matches(t.Context(), in, in.Whole()) {
			passage := match.Widen(in, found, in.Whole(), int(margin), int(margin))
			holdsMatch := passage.Start <= found.Start && found.Start < found.End && found.End <= passage.End
			if !holdsMatch || !utf8.ValidString(body[passage.Start:passage.End]) {
				t.Fatalf("%v is no passage around %v", passage, found)
			}
		}
	})
}

func BenchmarkMatches(b *testing.B) {
	for _, c := range []struct{ name, typed, unit string }{
		{"prose", "green tea leaves", "The tenant shall keep no green ferrets on the premises.\n"},
		{"chinese", "喜欢咖啡", "我喜欢绿茶，也喜欢红茶。\n"},
		{"near misses", strings.Repeat("a", 511) + "b", "a"},
		{"links", "tea", "=> a:\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			in := doctest.Page(home, strings.Repeat(c.unit, 1<<20/len(c.unit)))
			p := phrase(b, c.typed)
			b.SetBytes(int64(in.Whole().End))
			for b.Loop() {
				for range p.Matches(b.Context(), in, in.Whole()) {
				}
			}
		})
	}
}
