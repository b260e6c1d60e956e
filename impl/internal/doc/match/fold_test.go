package match_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestWhatIsTypedFindsEveryVariantOfIt(t *testing.T) {
	for typed, variants := range map[string]string{
		"'":  "‘’‚‛‹›ʼʻ′´\u05f3",
		`"`:  "“”„‟«»「」『』\u05f4",
		"-":  "‐‑‒–−֊\u05be",
		",":  "，、\u060c፣",
		".":  "．。।։።\u06d4",
		";":  "；\u061b",
		"?":  "？\u061f",
		"/":  "⁄",
		"7":  "７७٧۷๗⁷",
		"o":  "øØ",
		"l":  "łŁ",
		"d":  "đĐðÐ",
		"h":  "ħĦ",
		"i":  "ıİ",
		"ae": "æÆ",
		"oe": "œŒ",
		"th": "þÞ",

		"\u0627": "\u0671\u0623\u0625",
		"\u064a": "\u0649\u06cc",
		"\u0643": "\u06a9",
		"\u0647": "\u0629",
	} {
		p := phrase(t, "x"+typed+"y")
		for _, variant := range variants {
			written := "x" + string(variant) + "y"
			if !p.Is(written) && !phrase(t, "x"+typed+" y").Is(written) {
				t.Errorf("%q does not find %q", typed, variant)
			}
		}
	}
}

func TestOptionalMarksNeedNotBeTyped(t *testing.T) {
	for _, mark := range "\u0301\u200c\u200d\u0640\u064e\u0610\u05b8\u0730\u0483\u093c" {
		if !phrase(t, "ab").Is("a" + string(mark) + "b") {
			t.Errorf("%U must be typed", mark)
		}
	}
}

func TestWidePunctuationStandsForItsSpaceToo(t *testing.T) {
	for wide, typed := range map[string]string{
		"，": ",", "、": ",", "。": ".", "；": ";", "：": ":", "！": "!", "？": "?",
	} {
		if !phrase(t, "Go"+typed+" Rust").Is("Go" + wide + "Rust") {
			t.Errorf("%s has no space after it", wide)
		}
	}
}

func TestALineMayWrapAnywhereInAScriptWithoutSpaces(t *testing.T) {
	for _, letter := range []string{"茶", "あ", "ア", "ー", "ｰ", "ㄅ", "한", "ก", "ກ", "ក", "က", "ཀ", "🌀", "🫶", "𠮷"} {
		if !phrase(t, letter+letter+letter).Is(letter + letter + "\n" + letter) {
			t.Errorf("a line cannot wrap between two of %s", letter)
		}
	}
}

func TestAPhraseFindsJustItsPlaces(t *testing.T) {
	for _, c := range []struct {
		typed, body string
		want        []string
	}{
		{"a b", "a > b", nil},
		{"a > b", "a > b, a b", []string{"a > b"}},
		{"> quoted", "it is quoted", []string{"quoted"}},
		{"𠮷野", "茶𠮟野 茶𠮷野", []string{"𠮷野"}},
		{"aa", "aaaaa", []string{"aa", "aa"}},
		{"-", "tea - milk", []string{"-"}},
		{"ab", "a--b, a -b", nil},
		{"ab", "a\u0301-b", []string{"a\u0301-b"}},
		{"2020-", "2020 12", nil},
		{"茶,Go", "茶,\nGo", []string{"茶,\nGo"}},
		{"\u0b95", "\u0b95\u0bbe", []string{"\u0b95\u0bbe"}},
		{strings.Repeat("abc", 30), strings.Repeat("abc", 30), []string{strings.Repeat("abc", 30)}},
		{"a b", "a\u00a0\u3000b", []string{"a\u00a0\u3000b"}},
		{"a\u0378", "a a\u0378", []string{"a\u0378"}},
		{" tea ", "tea", []string{"tea"}},
		{"(a", "( a", nil},
		{"a.b", "a.-b", nil},
		{"3,14", "3，14", []string{"3，14"}},
		{"क ख", "茶क ख", []string{"क ख"}},
		{"ab, c", "茶ab, c", []string{"ab, c"}},
		{"abcd", "茶ab-cd", []string{"ab-cd"}},
		{"a 3", "a-3", []string{"a-3"}},
		{"1 2", "1-2", []string{"1-2"}},
		{"1-2", "1 2", []string{"1 2"}},
		{"te\u200ba", "tea", []string{"tea"}},
		{"\x1b[1mtea", "tea", []string{"tea"}},
		{" gemini://far.example/a ", "=> gemini://far.example/a", []string{"//far.example/a"}},
		{"note:tea", "note:tea, tea", []string{"note:tea"}},
	} {
		if found := find(t, c.typed, c.body); !slices.Equal(found, c.want) {
			t.Errorf("%q finds %q in %q, want %q", c.typed, found, c.body, c.want)
		}
	}
}

func TestMatchesStopWhenTheCallerHasEnough(t *testing.T) {
	in := doctest.Page(home, "Tea\n=> "+home+"tea Tea\n")
	var first doc.Span
	for first = range phrase(t, "tea").Matches(t.Context(), in, in.Whole()) {
		break
	}
	if first != (doc.Span{End: len("Tea")}) {
		t.Errorf("the first match is at %v", first)
	}
}

func TestOneLineLeavesNothingBehindForTheNext(t *testing.T) {
	p := phrase(t, "green tea")
	for _, line := range []string{"gre", "en tea", ""} {
		if p.IsIn(line) || p.Is(line) {
			t.Errorf("%q holds the phrase", line)
		}
	}
	if p = phrase(t, ", b"); p.IsIn("茶") || !p.IsIn(", b") {
		t.Error("the space is lost after a line in a script without spaces")
	}
}

func TestAPhraseHasSomethingToLookForAndAtMost512Bytes(t *testing.T) {
	const foldsTo33Bytes = "ﷺ"
	for typed, isTaken := range map[string]bool{
		strings.Repeat("a", 512):                  true,
		strings.Repeat("a", 513):                  false,
		strings.Repeat("é", 257):                  false,
		strings.Repeat(foldsTo33Bytes, 31) + "a":  true,
		strings.Repeat(foldsTo33Bytes, 31) + "ab": false,
		"\n":     false,
		"\u0301": false,
	} {
		_, err := match.ParsePhrase("section", typed)
		isRefused := fault.Has(err, model.CodeInvalidRequest) && strings.Contains(err.Error(), "section")
		if isTaken && err != nil || !isTaken && !isRefused {
			t.Errorf("%.10q of %d bytes gives %v", typed, len(typed), err)
		}
	}
}
