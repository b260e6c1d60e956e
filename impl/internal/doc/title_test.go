package doc_test

import (
	"cmp"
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
