package match_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// around returns the passage around the word needle.
func around(body string, charsBefore, charsAfter int) string {
	in := doctest.Page(home, body)
	at := strings.Index(body, "needle")
	passage := match.Widen(in, doc.Span{Start: at, End: at + len("needle")}, in.Whole(), charsBefore, charsAfter)
	return body[passage.Start:passage.End]
}

var runOn = strings.Repeat(" on and", 20)

func TestWhatEndsASentence(t *testing.T) {
	for isEnd, endings := range map[bool][]string{
		true: {
			"so.", "so!", "so?", "so…", "so।", "so؟", "I.", "5.", "OK.",
			`so."`, "so.'", "so.)", "so.]", "so.”", "so.’", "so.»", "so.*", "so._",
		},
		false: {
			"so", "so,", "so:", "so)", "J.", "e.g.", "(Dr.",
			"Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "No.", "Fig.", "vs.", "cf.",
		},
	} {
		for _, ending := range endings {
			sentence := "needle " + ending
			if got := around(sentence+" Then"+runOn, 0, 30); (got == sentence) != isEnd {
				t.Errorf("with %s the passage is %q", ending, got)
			}
		}
	}
}

func TestAPassageEndsAtTheLastOfTheBestPlaces(t *testing.T) {
	for name, c := range map[string][2]string{
		"the last sentence":         {"needle. Two. Three.", " Four" + runOn},
		"no stop before lower case": {"needle. One etc. two.", " Three" + runOn},
		"a sentence before a line":  {"needle.", " One\ntwo" + runOn},
		"a line before a word":      {"needle etc. one", "\ntwo" + runOn},
		"a paragraph before a line": {"needle", "\n\none\ntwo" + runOn},
		"a link":                    {"needle", "\n=> a:b\u00a0" + strings.Repeat("x", 40)},
		"the end of a heading":      {"# needle", "\none\ntwo" + runOn},
		"the end of an item":        {"* needle", "\none\ntwo" + runOn},
		"the end of a link":         {"=> a:b needle", "\none\ntwo" + runOn},
		"a fence":                   {"needle.  One", "\n```" + runOn},
		"a star that is no item":    {"*needle\none", "\ntwo" + runOn},
		"a wide exclamation mark":   {"needle茶！", strings.Repeat("茶", 40)},
		"a wide question mark":      {"needle茶？", strings.Repeat("茶", 40)},
		"a word before a character": {"needle one", " " + strings.Repeat("x", 40)},
		"a character":               {"needle" + strings.Repeat("é", 25), "éé"},
		"not before an accent":      {"needle" + strings.Repeat("ж\u0301", 12), "ж\u0301ж"},
		"the last word of the text": {"needle. One two", strings.Repeat(" ", 40)},
		"a number is a word":        {"needle\n42", "\n---"},
	} {
		if got := around(c[0]+c[1], 25, 25); got != c[0] {
			t.Errorf("%s: got %q, want %q", name, got, c[0])
		}
	}
}

func TestAPassageStartsAtTheFirstOfTheBestPlaces(t *testing.T) {
	for name, c := range map[string][2]string{
		"the first sentence": {runOn + ". ", "One. Two. A needle"},
		"a line":             {runOn + "\n", "one two needle"},
		"a long gap":         {runOn + strings.Repeat(" ", 200), "one\ntwo needle"},
		"a character":        {"éé", strings.Repeat("é", 25) + "needle"},
	} {
		if got := around(c[0]+c[1], 25, 0); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}
