package match_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Łódź, STRAßE; cafe\u0301":      "lodz strasse cafe",
		"John’s e-mail isn't":           "john e mail (email) isn t (isnt)",
		"exam-\n  ple - not":            "exam ple (example) not",
		"C++, C# and a+b, F#m":          "c++ c# and a b f m",
		"2020-12-29 RS-232 3.14":        "2020 12 29 rs 232 (rs232) 3 14",
		"用Go写ＡＢＣ":                       "用 go 写 abc",
		"ذَهَبَ ١٢ चाय":                 "ذهب 12 चाय",
		"Köln, MÜNCHEN, Gru\u0308ße":    "koln (koeln) munchen (muenchen) grusse (gruesse)",
		"か\u3099 \u1112\u1161\u11ab ｶﾞ": "が 한 ガ",
		"19-12 10-12 ཀཁ":                "19 12 10 12 ཀ ཁ",
		"A# exam- ple \u0e01\u0e34":     "a# exam ple \u0e01 \u0e34",
		"AT&T a_b a.b a/b a:b":          "at t (att) a b (ab) a b (ab) a b (ab) a b",
		"JOHN'S JOHN’S O'Shea":          "john john o shea (oshea)",
		"ab++ 5++ 5# F#":                "ab 5 5 f#",
		"C++-17 8-bit":                  "c++ 17 (c++17) 8 bit (8bit)",
		"exam-\n\tple a/\nb":            "exam ple (example) a b",
		"Bär Äpfel Öl Éa":               "bar (baer) apfel (aepfel) ol (oel) ea",
		"abcdefghijkl-mnopqrstuvwx":     "abcdefghijkl mnopqrstuvwx (abcdefghijklmnopqrstuvwx)",
		"abcdefghijkl-mnopqrstuvwx-y":   "abcdefghijkl mnopqrstuvwx y",
		strings.Repeat("é", 70):         strings.Repeat("e", 64),
		strings.Repeat("x", 70):         strings.Repeat("x", 64),
	} {
		var words []string
		for word := range match.Words(text) {
			if word.IsAlias {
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

func TestAnAliasLiesWhereItsWordsDo(t *testing.T) {
	const text = "An e-mail from Köln"
	var written []string
	for word := range match.Words(text) {
		written = append(written, text[word.Start:word.End])
	}
	if want := []string{"An", "e", "mail", "e-mail", "from", "Köln", "Köln"}; !slices.Equal(written, want) {
		t.Errorf("got %q, want %q", written, want)
	}
}

func TestAuthoredWordsLieWhereTheDocumentHasThem(t *testing.T) {
	const body = "Left out. Green\n=> " + home + "tea Pot\nClay"
	in := doctest.Page(home, body)
	var written []string
	for word := range match.AuthoredWords(in, doc.Span{Start: len("Left out."), End: len(body)}) {
		written = append(written, body[word.Start:word.End])
	}
	if want := []string{"Green", "tea", "Pot", "Clay"}; !slices.Equal(written, want) {
		t.Errorf("got %q, want %q", written, want)
	}
}

func TestWordsStopAtAnyWord(t *testing.T) {
	for _, last := range []string{"koln", "koeln", "email"} {
		var folded string
		for word := range match.Words("Köln e-mail tea") {
			if folded = string(word.Folded); folded == last {
				break
			}
		}
		if folded != last {
			t.Errorf("the words ended with %q, want %q", folded, last)
		}
	}
}

func TestEveryUnicodeSpellingOfACharacterIsTheSameWord(t *testing.T) {
	wordsOf := func(text string) (words []string) {
		for word := range match.Words(text) {
			words = append(words, string(word.Folded))
		}
		return words
	}
	for r := range rune(0x20000) {
		whole := string(r)
		if parts := norm.NFD.String(whole); unicode.IsLetter(r) && parts != whole {
			if got, want := wordsOf(parts), wordsOf(whole); !slices.Equal(got, want) {
				t.Errorf("%U has the words %q, and in parts %q", r, want, got)
			}
		}
	}
}
