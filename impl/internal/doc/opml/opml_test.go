package opml_test

import (
	"slices"
	"strings"
	"testing"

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
		"a feed":        "<feed></feed>",
		"open comment":  strings.ReplaceAll(clean, "<body>", `<body><outline isComment="true">`),
		"broken markup": strings.ReplaceAll(clean, `"A"`, `"<a href="b">A</a>"`),
		"no quote":      strings.ReplaceAll(clean, `"A"`, `"A`),
		"cut short":     strings.TrimSuffix(clean, "</body></opml>\n"),
		"too large":     clean + strings.Repeat(" ", opml.MaxBytes),
	} {
		urls, err := opml.Read(strings.NewReader(file))
		if urls != nil || !fault.Is(err) || fault.From(err).NextStep == "" {
			t.Errorf("%s gives %q, %v", name, urls, err)
		}
	}
}
