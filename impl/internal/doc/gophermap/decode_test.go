package gophermap_test

import (
	"slices"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func decode(t *testing.T, source doc.Source) *doc.Document {
	t.Helper()
	source.Body = fielded(source.Body)
	document, err := gophermap.Decode(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestAMenuBecomesProseAndLinks(t *testing.T) {
	const menu = "iTea   ||h|1\ni===||h|1\ni  green\u2028tea||h|1\ni=> not a link||h|1\ni```||h|1\n" +
		"0 Notes |/a|H|70\n1|/b|h|7070\n3Gone|/c|h|70\n0Nowhere|/d|no host|70\nhWeb|URL:https://w/a b|h|70\n.\niAfter||h|1"
	const want = "Tea\n===\n  green tea\n => not a link\n ```\n" +
		"=> gopher://h/0/a Notes\n=> gopher://h:7070/1/b\nGone\nNowhere\n=> https://w/a%20b Web\n"
	d := decode(t, doc.Source{URL: "gopher://h/", Body: menu})
	if links := slices.Collect(d.Links(d.Whole())); d.Text.String() != want || len(links) != 3 || d.Title() != "Tea" {
		t.Errorf("got the title %q, %d links and\n%s", d.Title(), len(links), d.Text)
	}
}

func TestOnlyLinksToTheSameServerStayOnTLS(t *testing.T) {
	const menu = "1||h|70\n1||h|7070\n1||other|70"
	for url, want := range map[string]string{
		"gophers://h/1/a":    "=> gophers://h/1\n=> gopher://h:7070/1\n=> gopher://other/1\n",
		"gophers://h:7070/1": "=> gopher://h/1\n=> gophers://h:7070/1\n=> gopher://other/1\n",
		"gopher://h/1/a":     "=> gopher://h/1\n=> gopher://h:7070/1\n=> gopher://other/1\n",
	} {
		if got := decode(t, doc.Source{URL: url, Body: menu}).Text.String(); got != want {
			t.Errorf("at %s:\n%s", url, got)
		}
	}
}

func TestAMenuIsReadInTheCharsetThatWasAskedFor(t *testing.T) {
	for label, want := range map[string]string{"koi8-r": "чай\n", "": "ÞÁÊ\n"} {
		d := decode(t, doc.Source{URL: "gopher://h/", Body: "i\xde\xc1\xca||h|1", RequestedCharset: text.Declared(label)})
		if d.Text.String() != want || d.CharsetAssumed != (label == "") {
			t.Errorf("in %q: %q, assumed: %t", label, d.Text, d.CharsetAssumed)
		}
	}
}
