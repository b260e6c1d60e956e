package match

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
)

func search(t *testing.T, words, text string) *Matches {
	t.Helper()
	p, err := Parse("find", words)
	if err != nil {
		t.Fatal(err)
	}
	in, _ := plain.Decode(t.Context(), doc.Source{Body: text})
	return p.Search(in, in.Whole())
}

func TestMatching(t *testing.T) {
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
		{"two lines", "two\n> > lines"},
		{"a b", "a\u00a0b"},
		{"日本語です", "日本\n語です"},
		{"file", "ﬁle"},
	} {
		text := strings.Repeat("é. ", 1500) + c[1] + " ."
		var found []string
		for passage := range search(t, c[0], text).Passages(0, 0) {
			found = append(found, text[passage.Start:passage.End])
		}
		if len(found) != 1 || found[0] != c[1] {
			t.Errorf("%q finds %q, want %q", c[0], found, c[1])
		}
	}
	for _, c := range [][2]string{{"therapist", "the\nrapist"}, {"か", "が"}, {"하", "한"}, {"--force", "force"}} {
		if search(t, c[0], c[1]).Count() != 0 {
			t.Errorf("%q should not match %q", c[0], c[1])
		}
	}
}

func TestOnlyWhatTheAuthorWroteMatches(t *testing.T) {
	in, _ := gemtext.Decode(t.Context(), doc.Source{Body: "=> tea.gmi A pot\n> to be\n=> gemini://other.example/ Away\n=> /recipes/\n", URL: "gemini://home.example/log/"})
	in.URL = "gemini://home.example/log/"
	for words, want := range map[string]int{"gemini": 0, "home": 0, "log": 0, "tea": 1, "a pot": 1, "other.example": 1, "> to be": 1, "gemini://other.example/": 1, "recipes": 1} {
		if p, _ := Parse("find", words); p.Search(in, in.Whole()).Count() != want {
			t.Errorf("%q should match %d times", words, want)
		}
	}
}

func FuzzPassages(f *testing.F) {
	f.Add("tea", "Tea, TEA and more téa\n"+strings.Repeat("word ", 500)+"tea", uint8(12))
	f.Add("s", "ßß s", uint8(0))
	f.Fuzz(func(t *testing.T, words, text string, margin uint8) {
		p, err := Parse("find", words)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		in, _ := gemtext.Decode(t.Context(), doc.Source{Body: text, URL: "gemini://h/"})
		text = in.Text.String()
		matches, passages, last := p.Search(in, in.Whole()), 0, -1
		for passage := range matches.Passages(0, int(margin)) {
			if passage.Match <= last && len(p) == 1 || !utf8.ValidString(text[passage.Start:passage.End]) || passage.Match < passage.Start || passage.Match >= passage.End {
				t.Fatalf("%+v is not a passage", passage)
			}
			passages, last = passages+1, passage.Match
		}
		if count := matches.Count(); passages > count || (passages == 0) != (count == 0) {
			t.Errorf("%d passages for %d matches", passages, count)
		}
	})
}
