package doc_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func TestATitleIsWhatAPersonWouldCite(t *testing.T) {
	const toml = "+++\n# a comment\ntitle = \"Draft\"\ndate = 2020-01-02\n+++\n"
	for _, c := range []struct{ body, opening, atLast string }{
		{toml + "\n## Tea\nText\n# Later\n", "Tea", "Tea"},
		{"---\r\nlayout: post\r\ntags: [a]\r\n---\r\n# Tea\r\n", "Tea", "Tea"},
		{toml + "Text\n# Later\n", "Draft", "Draft"},
		{"+++\ndate = 2020-01-02\n+++\nFirst words\n## Later\n", "", "First words"},
		{"---\nA note between rules\n---\nText\n", "", "A note between rules"},
		{"```logo\nMY SITE\n```\n=> / Home\n# Tea\n", "Tea", "Tea"},
		{"Welcome, friend\n# Tea\n", "", "Tea"},
		{"Welcome, friend\n# Green   tea\n", "", "Green tea"},
		{"---\nsubtitle: Hot\nTitle: 'Green  tea' \n---\nText\n", "Green tea", "Green tea"},
		{"\n+++ \ntitle=Tea\n+++", "Tea", "Tea"},
		{"Text\n+++\ntitle = Draft\n+++\n", "", "Text"},
		{"```\nAll of  it\n```\n", "", "All of it"},
		{"```\nLOGO\n```\nWelcome\n## Tea\n", "", "Welcome"},
		{strings.Repeat("-", 4095) + "\n## Tea\n", "Tea", "Tea"},
		{strings.Repeat("-", 4096) + "\n## Tea\n", "", ""},
		{"+++\n# a comment\n+++\n```\nAll of it\n```\n", "", "All of it"},
		{"A stew\n## Ingredients\n", "", "A stew"},
	} {
		d, err := gemtext.Decode(t.Context(), doc.Source{URL: "gemini://h/", Media: text.Media{Type: text.Gemtext}, Body: c.body})
		if err != nil {
			t.Fatal(err)
		}
		if opening, atLast := d.OpeningTitle(), cmp.Or(d.Title(), d.Caption()); opening != c.opening || atLast != c.atLast {
			t.Errorf("%q opens with the title %q, and is cited as %q", c.body, opening, atLast)
		}
	}
}

func TestAGuessedHeadingAfterOtherWordsIsNoTitle(t *testing.T) {
	for _, body := range []string{"Welcome, friend\n# Tea\n", "```\nls\n# Tea\n```\n"} {
		if title := fromPlain(body).Title(); title != "" {
			t.Errorf("%q has the title %q", body, title)
		}
	}
}

func TestTheFirstDeclaredTitleCounts(t *testing.T) {
	b := doc.NewBuilder(t.Context(), text.Decoded{}, nil)
	for _, title := range []string{" ", "Green\ntea", "Jam"} {
		b.Title(title)
	}
	b.Heading("# Cake")
	if d, err := b.Finish(); err != nil || d.Title() != "Green tea" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestATitleHas200BytesAndACaption80(t *testing.T) {
	for limit, shorten := range map[int]func(string) string{
		200: func(line string) string { return fromGemtext("# " + line).Title() },
		80:  func(line string) string { return fromGemtext(line).Caption() },
	} {
		longest := strings.Repeat("x", limit)
		if whole, cut := shorten(longest), shorten(longest+"x"); whole != longest || cut != longest[len("…"):]+"…" {
			t.Errorf("got %s and %s", whole, cut)
		}
	}
}
