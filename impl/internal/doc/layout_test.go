package doc_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func TestARestoredDocumentIsTheOneThatWasStored(t *testing.T) {
	empty := fromPlain("")
	empty.Note = "It is empty."
	for _, stored := range []*doc.Document{
		empty,
		fromPlain("Th\xe9\n===\n"),
		fromHTML("<title>Tea</title><p>Hot"),
		decode(gemtext.Decode, text.Gemtext, "spartan://h/", "=> a\n# A\n"+strings.Repeat("x", 300)+"\n## B\n=: b\n"),
	} {
		stored.Key, stored.URL = base, base
		if got, err := doc.Restore(base, stored.Text.String(), stored.Layout()); !reflect.DeepEqual(got, stored) {
			t.Errorf("got %+v, %v; want %+v", got, err, stored)
		}
	}
}

func TestALayoutThatAnEarlierReleaseStoredIsRead(t *testing.T) {
	const layout = `{"title":"Tea","marked_up":true,"charset_assumed":true,"note":"A note.","headings":"AAQ=","links":"CA=="}`
	d, err := doc.Restore(base, "# A\n# B\n=> a:b C\n", layout)
	if err != nil || d.Title() != "Tea" || outline(d) != "1:A|1:B|" || linksOf(d) != "a:b,C,false|" || d.Layout() != layout {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestALayoutMustFitItsText(t *testing.T) {
	heading := fromGemtext("Tea\n# A\n").Layout()
	link := fromGemtext("Tea\n=> a\n").Layout()
	for _, c := range []struct{ all, layout string }{
		{"Tea\n", heading},
		{"T", link},
		{"Tea\nand jam\n", link},
		{"Tea\n", `{"headings":"/////w8="}`}, // at -1
		{"Tea\n", "{"},
	} {
		if d, err := doc.Restore(base, c.all, c.layout); err == nil {
			t.Errorf("%q with %s gives %+v", c.all, c.layout, d)
		}
	}
}
