package html

import (
	"context"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func TestEntriesBecomeHeadings(t *testing.T) {
	water := []Entry{{Label: "Hot water", Level: 1}}
	anchored := []Entry{{Label: "Hot water", Level: 1, ID: "w"}}
	nested := []Entry{{Label: "Part One", Level: 1}, {Label: "Leaves", Level: 2}}
	long := "Hot water" + strings.Repeat(" and tea", 60)
	for _, c := range []struct {
		entries      []Entry
		source, want string
	}{
		{water, "", "# Hot water"},
		{water, "<h1>Kettles</h1><h3>Lids</h3>", "# Hot water¶## Kettles¶### Lids"},
		{water, "<h2>2. HOT, WATER</h2>", "# 2. HOT, WATER"},
		{water, "<h1>" + long + "</h1>", "# Hot water¶## " + long},
		{water, "<p>Hot water scalds.", "# Hot water¶Hot water scalds."},
		{water, "<p>Water<p>Water", "# Hot water¶Water"},
		{water, "<p>Wat", "# Hot water¶Wat"},
		{water, "<p>ater", "# Hot water¶ater"},
		{water, "<pre>a</pre>", "# Hot water¶```¶a¶```"},
		{water, "<rt>a</rt>", "# Hot water¶(a)"},
		{anchored, "<p>a", "a"},
		{anchored, "<p>a<p><a name=w></a>b", "a¶# Hot water¶b"},
		{anchored, "<p name=w>a<a name=w id=x></a>", "a"},
		{anchored, "<p id=w>a<p id=w>b", "# Hot water¶a¶b"},
		{anchored, "<p>a<a id=w></a> b<p>c<p>d", "a b¶# Hot water¶c¶d"},
		{nested, "<h1>Part One</h1><h2>1. Leaves</h2>a", "# Part One¶## 1. Leaves¶a"},
		{nested, "<h1>Part One</h1>a", "# Part One¶## Leaves¶a"},
		{nested, "<h1>1. Leaves</h1>a", "# Part One¶## 1. Leaves¶a"},
		{[]Entry{{Label: "Deep", Level: 5}}, "<h1>Deeper</h1>", "### Deep¶### Deeper"},
		{[]Entry{{Label: "⁂", Level: 1}}, "<p>⁂<p>a", "# ⁂¶a"},
		{[]Entry{{Label: "⁂", Level: 1}}, "<p>?", "# ⁂¶?"},
	} {
		page := doc.NewBuilder(t.Context(), text.Decoded{}, nil)
		NewBook(page).Add(c.source, doc.Base{}, c.entries)
		document, err := page.Finish()
		if err != nil {
			t.Fatal(err)
		}
		if got, want := document.Text.String(), strings.ReplaceAll(c.want+"¶", "¶", "\n"); got != want {
			t.Errorf("%s with %v\n got %q\nwant %q", c.source, c.entries, got, want)
		}
	}
}

func TestABookTakesNothingOnceItsCallHasEnded(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	page := doc.NewBuilder(ended, text.Decoded{}, nil)
	NewBook(page).Add("<img alt=Tea>", doc.Base{}, nil)
	if page.Len() != 0 {
		t.Errorf("it took %d bytes", page.Len())
	}
}
