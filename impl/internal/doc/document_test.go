package doc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func fromGemtext(body string) *doc.Document { return decode(gemtext.Decode, text.Gemtext, base, body) }

func linksOf(d *doc.Document) (links string) {
	for link := range d.Links(d.Whole()) {
		links += fmt.Sprintf("%s,%s,%t|", link.URL, link.Label, link.Prompts)
	}
	return links
}

func TestGemtextChangesOnlyInItsLinks(t *testing.T) {
	const rest = "=>\n=> \t\n#\n## \n#Tea\n##\tHot \n#### Deep\nPlain\n=====\n```alt\n=> b\n# Code\n```\n => c\n"
	d := fromGemtext("=>a\n=>\t../b \t Two  words \r\n" + rest)
	for got, want := range map[string]string{
		d.Text.String(): "=> gemini://h/dir/a\n=> gemini://h/b Two  words\n" + rest,
		linksOf(d):      "gemini://h/dir/a,,false|gemini://h/b,Two  words,false|",
		outline(d):      "1:Tea|2:Hot|3:# Deep|",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhichLinesAreLinks(t *testing.T) {
	const page = "=> a A\n=: b B\n"
	for _, c := range []struct {
		document *doc.Document
		want     string
	}{
		{fromGemtext(page), "gemini://h/dir/a,A,false|"},
		{decode(gemtext.Decode, text.Gemtext, "spartan://h/", page), "spartan://h/a,A,false|spartan://h/b,B,true|"},
		{decode(plain.Decode, plain.ListingType, "nex://h/", page), "nex://h/a,A,false|"},
		{fromPlain(page), ""},
	} {
		if got := linksOf(c.document); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestPlainTextChangesOnlyInItsLineEnds(t *testing.T) {
	for body, want := range map[string]string{
		"":           "",
		"a \n\n b":   "a \n\n b",
		"a\nb\r\nc":  "a\nb\nc\n",
		"a\rb\x07\n": "a\nb\n",
	} {
		if got := fromPlain(body).Text.String(); got != want {
			t.Errorf("%q becomes %q, want %q", body, got, want)
		}
	}
}

func TestABuilderWritesItsLinesWhateverItsSourceHas(t *testing.T) {
	for source, want := range map[string]string{
		"a": "a\nb\n", "a\n": "a\nb\n", "a\nb": "a\nb", "a\nb\nc": "a\nb\n", "a\nc": "a\nb\n", "": "a\nb\n",
	} {
		b := doc.NewBuilder(t.Context(), text.Decoded{Text: source}, nil)
		b.Line("a")
		b.Line("b")
		if d, err := b.Finish(); err != nil || d.Text.String() != want {
			t.Errorf("from %q: got %+v, %v", source, d, err)
		}
	}
}

func TestAnUnderlineIsAboutAsLongAsItsHeading(t *testing.T) {
	rule := func(width int) string { return "\n" + strings.Repeat("-", width) }
	longest := strings.Repeat("x", 200)
	for body, want := range map[string]string{
		"Teapot" + rule(3):              "",
		"Teapot" + rule(4):              "2:Teapot|",
		"Teapot" + rule(10):             "2:Teapot|",
		"Teapot" + rule(11):             "",
		"Чайник" + rule(4):              "2:Чайник|",
		"茶壶茶壶" + rule(12):               "2:茶壶茶壶|",
		"Tea" + rule(2):                 "",
		"Tea\n~~~":                      "3:Tea|",
		"Tea\n***":                      "",
		"Tea\n-=-":                      "",
		"Tea\n" + rule(3):               "",
		"Tea\n#x" + rule(3):             "",
		"# Tea" + rule(5):               "1:Tea|",
		"      Tea\n      ===":          "1:Tea|",
		longest + rule(200):             "2:" + longest + "|",
		longest + "x" + rule(200):       "",
		"# ----\n# \n#### Tea\n### Pot": "3:Pot|",
	} {
		if got := outline(fromPlain(body)); got != want {
			t.Errorf("%q has the headings %q, want %q", body, got, want)
		}
	}
}

func TestASpanHoldsTheLinesThatStartInIt(t *testing.T) {
	d := fromGemtext("# A\n# B\n# C\n")
	got := slices.Collect(d.Headings(doc.Span{Start: 1, End: 8}))
	if want := []doc.Heading{{At: 4, Level: 1, Text: "B"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatWeAddToALinkIsNotAuthored(t *testing.T) {
	d := fromGemtext("Tea\n=> a.gmi A\n=> sub/ B\n=> / C\n=> gemini://hh/d D\n=> mailto:e E\nJam")
	authored := func(span doc.Span) (parts string) {
		for part := range d.Authored(span) {
			parts += d.Text.String()[part.Start:part.End] + "|"
		}
		return parts
	}
	for span, want := range map[doc.Span]string{
		d.Whole():          "Tea\n|a.gmi A\n|sub/ B\n| C\n|//hh/d D\n|mailto:e E\nJam\n|",
		{Start: 1, End: 9}: "ea\n||",
	} {
		if got := authored(span); got != want {
			t.Errorf("of %v: got %q, want %q", span, got, want)
		}
	}
}

func TestADocumentCountsTheMemoryThatItAdds(t *testing.T) {
	const body = "Tea\n"
	same := fromPlain(body)
	picture := &doc.Document{Picture: &doc.Picture{Data: make([]byte, 500)}}
	if got := fmt.Sprint(same.Size(body), same.Size("Tea\r\n"), picture.Size(body)); got != "0 4 500" {
		t.Errorf("got %s", got)
	}
	for _, line := range []string{"# A\n", "=> a:b\n"} {
		if page := strings.Repeat(line, 100); fromGemtext(page).Size(page) < 400 {
			t.Errorf("the positions of 100 lines such as %q take less than 400 bytes", line)
		}
	}
}
