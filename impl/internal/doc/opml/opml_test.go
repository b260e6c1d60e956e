package opml_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/opml"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

const clean = `<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><body>
<outline text="Café"><outline text="A" xmlUrl="gemini://a/" htmlUrl="https://a/"/></outline>
<outline type="link" url="gopher://b/"/>
</body></opml>
`

func TestFilesAsReadersWriteThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"clean":       clean,
		"windows":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"utf-16":      utf16,
		"latin-1":     strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(clean),
		"case":        strings.NewReplacer("xmlUrl", "XMLURL", "opml", "OPML").Replace(clean),
		"spaces":      "\n " + strings.ReplaceAll(clean, `"gemini://a/"`, `" gemini://a/ "`),
		"quotes":      strings.ReplaceAll(clean, `"A"`, `"A 5" disk, or "two""`),
		"brackets":    strings.ReplaceAll(clean, `"A"`, `"I <3 A, a < b > c"`),
		"controls":    strings.ReplaceAll(clean, `"A"`, `"A&#8;&#xD83D;"`),
		"unclosed":    strings.ReplaceAll(clean, "/>", ">"),
		"comments":    strings.ReplaceAll(clean, "<body>", `<body><!-- <outline xmlUrl="gemini://c/"/> -->`),
		"markup":      strings.ReplaceAll(clean, `text="A"`, `description="<p>On <a href='x'>tea</a></p>"`),
		"last markup": strings.ReplaceAll(clean, `"Café"`, `'<b class="c">Café</b>'`),
		"open tag":    strings.ReplaceAll(clean, `"A"`, `"a<b c"`),
		"comment":     strings.ReplaceAll(clean, "<body>", `<body><outline isComment="true" xmlUrl="gemini://c/"/>`),
		"comment folder": strings.ReplaceAll(clean, "<body>",
			`<body><outline isComment="TRUE"><outline><outline xmlUrl="gemini://c/"/></outline></outline>`),
		"only a page":       strings.ReplaceAll(clean, "url=", "htmlUrl="),
		"more URLs":         strings.NewReplacer("htmlUrl=", "url=", `type="link"`, `htmlUrl="https://b/"`).Replace(clean),
		"other tags":        strings.ReplaceAll(clean, "<body>", `<head><image url="gemini://c/"/></head><body>`),
		"tags in a comment": strings.ReplaceAll(clean, "<body>", `<body><outline isComment="true"><br>outline</outline>`),
		"titles about OPML": strings.NewReplacer(`"A"`, `"On xmlUrl"`, "Café", "1+1=",
			"<body>", "<title>My xmlUrl list</title><docs>a=b</docs><body>").Replace(clean),
		"no comment": strings.ReplaceAll(clean, `text="A"`, `isComment="false"`),
		"ampersands": strings.ReplaceAll(clean, "Café", "Q & A&nbsp;"),
	} {
		urls, err := opml.Read(strings.NewReader(file))
		if err != nil || !slices.Equal(urls, []string{"gemini://a/", "gopher://b/"}) {
			t.Errorf("%s gives %q, %v", name, urls, err)
		}
	}
}

func TestBadFilesGetAdviceAndGiveNothing(t *testing.T) {
	for name, file := range map[string]string{
		"empty":         "",
		"a list":        "gemini://a/\n",
		"a web page":    "<html>" + clean,
		"a feed":        "<feed></feed>",
		"open comment":  strings.ReplaceAll(clean, "<body>", `<body><outline isComment="true">`),
		"broken markup": strings.ReplaceAll(clean, `"A"`, `"<a href="b">A</a>"`),
		"no quote":      strings.ReplaceAll(clean, `"A"`, `"A`),
		"cut short":     strings.TrimSuffix(clean, "</body></opml>\n"),
		"stray tag":     strings.ReplaceAll(clean, `text="A"`, `text=<A`),
		"stray bracket": strings.ReplaceAll(clean, `text="A"`, `text=A>`),
	} {
		urls, err := opml.Read(strings.NewReader(file))
		if urls != nil || !fault.Is(err) || fault.From(err).NextStep == "" {
			t.Errorf("%s gives %q, %v", name, urls, err)
		}
	}
}

func TestAFileMayHaveTwoMiB(t *testing.T) {
	largest := clean + strings.Repeat(" ", 2<<20-len(clean))
	if urls, err := opml.Read(strings.NewReader(largest)); err != nil || len(urls) != 2 {
		t.Errorf("the largest file gives %q, %v", urls, err)
	}
	if urls, err := opml.Read(strings.NewReader(largest + " ")); urls != nil || !fault.Is(err) {
		t.Errorf("one more byte gives %q, %v", urls, err)
	}
}

func TestAFileWithoutFeedsIsWhole(t *testing.T) {
	for _, file := range []string{"<opml/>", "<opml><body/></opml>"} {
		if urls, err := opml.Read(strings.NewReader(file)); urls != nil || err != nil {
			t.Errorf("%s gives %q, %v", file, urls, err)
		}
	}
}

func TestTwoFilesThatWereJoinedAreBothRead(t *testing.T) {
	if urls, err := opml.Read(strings.NewReader(clean + clean)); err != nil || len(urls) != 4 {
		t.Errorf("got %q, %v", urls, err)
	}
}

func TestTheBrokenLineIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"<opml>\n<outline text=A> xmlUrl='gemini://a/'/>\n\n</opml>": "line 2.",
		"<opml>\n<body>\n": "line 3.",
	} {
		if _, err := opml.Read(strings.NewReader(file)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", file, err, want)
		}
	}
}

func TestAFailureToReadOrWriteIsReturned(t *testing.T) {
	failing := io.MultiReader(strings.NewReader(clean), iotest.ErrReader(io.ErrClosedPipe))
	if urls, err := opml.Read(failing); urls != nil || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("reading gives %q, %v", urls, err)
	}
	_, closed := io.Pipe()
	closed.Close()
	if err := opml.Write(closed, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing gives %v", err)
	}
}

func TestAnExportIsOPML2(t *testing.T) {
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0">
  <head>
    <title>Feeds followed with gopher-mcp</title>
  </head>
  <body>
    <outline type="rss" text="Q &amp; A" title="Q &amp; A" xmlUrl="gemini://a/"></outline>
    <outline type="rss" text="gopher://b/" title="gopher://b/" xmlUrl="gopher://b/"></outline>
  </body>
</opml>
`
	var file strings.Builder
	err := opml.Write(&file, []opml.Feed{{URL: "gemini://a/", Title: "Q & A"}, {URL: "gopher://b/"}})
	if err != nil || file.String() != want {
		t.Errorf("got %v and\n%s", err, &file)
	}
}
