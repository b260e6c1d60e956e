package markup_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
)

// tokens writes each tag as [name attribute=value], and text as it is.
func tokens(source string) string {
	var all strings.Builder
	s := markup.Scanner{Rest: source}
	for t := s.Next(); t.Kind != markup.EndOfText; t = s.Next() {
		if !t.IsTag() {
			all.WriteString(t.Text)
			continue
		}
		all.WriteString("[")
		if t.Kind == markup.EndTag {
			all.WriteString("/")
		}
		all.WriteString(t.Text)
		for name, value := range t.Attributes() {
			all.WriteString(" " + name + "=" + value)
		}
		if t.SelfClosed {
			all.WriteString("/")
		}
		all.WriteString("]")
	}
	return all.String()
}

func TestMarkupIsReadAsFeedsHaveIt(t *testing.T) {
	for source, want := range map[string]string{
		`<a>x</a><Z/><z /><_b>`:               "[a]x[/a][Z/][z/][_b]",
		`a < b <3 <{ <é <@ <`:                 "a < b <3 <{ <é <@ <",
		`<![CDATA[<a>]]]x]]>y`:                "<a>]]]xy",
		`a<!-- <b> -->c<!-- d`:                "ac",
		`<!DOCTYPE a [<!ENTITY b "c">]>d`:     "d",
		`<!DOCTYPE a>b[c]`:                    "b[c]",
		`<?a [ ?>b]`:                          "b]",
		`a<!b`:                                "a",
		"<a\nb = 'c'\td=\"e\"\rlone f=g h=i>": "[a b=c d=e f=g h=i]",
		`<a b="c>'" d='e>"'>f`:                `[a b=c>' d=e>"]f`,
		`<a b="<c>" d="<e>">f`:                "[a b=<c> d=<e>]f",
		`<a b="<c>" x:y-z = 'd'>e`:            "[a b=<c> x:y-z=d]e",
		`<a b="<c>" />d`:                      "[a b=<c>/]d",
		`<a b="c><d>5" e</d>`:                 `[a b=c>][d]5" e[/d]`,
		`<a b="c><d>`:                         "[a b=c>][d]",
		`<a b=c<d>e`:                          "[a b=c][d]e",
		`<a b=c`:                              "[a b=c]",
		`a<b`:                                 "a[b]",
		`a</ >b`:                              "a[/]b",
	} {
		if got := tokens(source); got != want {
			t.Errorf("%s is read as %s, want %s", source, got, want)
		}
	}
}

func TestEntities(t *testing.T) {
	for written, want := range map[string]string{
		"&lt;&amp;amp;&eacute;&#233;&#xE9;&#Xe9;": "<&amp;éééé",
		"&#x9b;&#X9b;&#x1F375;":                   "\u009b\u009b🍵",
		"&semi;&CounterClockwiseContourIntegral;": ";∳",
		"&; & lt; &&lt; &lt &":                    "&; & lt; &< &lt &",
		"?a&copy=1;&notes;&mine;":                 "?a&copy=1;&notes;&mine;",
	} {
		if got := markup.Unescape(written); got != want {
			t.Errorf("%s is read as %q, want %q", written, got, want)
		}
	}
}

func TestOnlyBlocksPartWords(t *testing.T) {
	for want, names := range map[string]string{"teapot": "a b i u em strong span code sub sup abbr B x:b", "tea pot": "p br li"} {
		for name := range strings.FieldsSeq(names) {
			if got := markup.Text("tea<" + name + ">pot"); got != want {
				t.Errorf("with %s: %q, want %q", name, got, want)
			}
		}
	}
}

func TestTextIsTheFirst8000BytesAfterAnySpace(t *testing.T) {
	most := strings.Repeat("x", 8000)
	if got := markup.Text("\n  " + most + "y"); got != most {
		t.Errorf("got %d bytes, from %.5q", len(got), got)
	}
}

func TestAnAttributeIsReadyToUse(t *testing.T) {
	most := strings.Repeat("x", 4096)
	s := markup.Scanner{Rest: `<a HREF=" a&amp;b&#10;&#x202e;c " href="second" long="` + most + `y">`}
	tag := s.Next()
	for name, want := range map[string]string{"href": "a&bc", "long": most, "absent": ""} {
		if got := tag.Attribute(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestTheRootIsATagWithNoWordsBeforeIt(t *testing.T) {
	for source, want := range map[string]string{
		"\n<?xml?><!-- a --> <rdf:RDF>":                    "rdf",
		"<!--" + strings.Repeat("x", 60<<10) + "--><feed>": "feed",
		"<!--" + strings.Repeat("x", 64<<10) + "--><feed>": "",
		"Start with <feed>":                                "",
		"</a><feed>":                                       "",
		"":                                                 "",
	} {
		if got := markup.RootName(source); got != want {
			t.Errorf("the root of %.30q is %q, want %q", source, got, want)
		}
	}
}
