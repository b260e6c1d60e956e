package html

import (
	"flag"
	"strings"
	"testing"

	reference "golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func decode(t *testing.T, source string) *doc.Document {
	document, err := Decode(t.Context(), doc.Source{URL: "gemini://h/dir/page", Body: source})
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// check compares what each source becomes. In want, ~ stands for the page's directory, and ¶ ends a line.
func check(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		want = strings.NewReplacer("~/", "gemini://h/dir/", "¶", "\n").Replace(want + "¶")
		if got := decode(t, source).Text.String(); got != want {
			t.Errorf("%.200s\n got %.200q\nwant %.200q", source, got, want)
		}
	}
}

func TestText(t *testing.T) {
	check(t, map[string]string{
		"<H1>Top<br>line</H1><p>One\r\n  <b>two</b>.<p>Three<br/>four":  "# Top line¶One two.¶Three¶four",
		"a&#27;[31m b&#x202e; &lt; c &amp d < e":                        "a b < c & d < e",
		"<style>p{}</style><script>if(a<b)'</p>'</SCRIPT >kept":         "kept",
		"<script src=a /><!-- <p>no --><!-->kept<?php no ?>":            "kept",
		"<svg><svg></svg><text>no</text></svg><template>no</template>k": "k",
		"<noscript><p>No scripts</p></noscript>":                        "No scripts",
		"<pre> a\r\n```\r\n=> x</pre>":                                  "```¶ a¶ ```¶=> x¶```",
		"<xmp><b>&amp;</xmp><textarea><b>&amp;</textarea>":              "```¶<b>&amp;¶```¶<b>&",
		"<p>=> x<p>&#8203;```":                                          " => x¶ ```",
		"<blockquote><p>a</p><p>b</p></blockquote>c":                    "> a¶> b¶c",
		"10<sup>2</sup> on the 1<sup>st</sup>, <del>$9</del> $5":        "10^2 on the 1st, ~~$9~~ $5",
		"<select><option>a<option>b</select>":                           "a¶b",
	})
}

func TestTagSoup(t *testing.T) {
	check(t, map[string]string{
		"<table><tr><td><pre> art<td>b</table><p>c<h2>d</h2>":       "```¶ art¶```¶| b¶c¶## d",
		"<table><tr><td><h3>a</td><td>b</table>":                    "### a¶| b",
		"<table><tr><td><ul><li>a</table><ul><li>b":                 "* a¶* b",
		"<table><tr><td><blockquote>a</td></table>b":                "> a¶b",
		"<blockquote><table><tr><td>a<td>b</table>c":                "> a | b¶> c",
		"<pre><div>a</div><div> b</div>c<hr>d</pre>":                "```¶a¶ b¶c¶d¶```",
		"<pre><table><tr><td>1<td>  a<tr><td>2<td>b</table></pre>c": "```¶1   a¶2 b¶```¶c",
		"<h1>a<p>b<p>c":             "# a¶b¶c",
		"<!-- a --!>kept<!-- b -->": "kept",
		"<script><!-- write('<script></script>') //--></script>kept": "kept",
	})
}

func TestLists(t *testing.T) {
	check(t, map[string]string{
		"<ul><li>a<li><p>b</p><p>c</ul>d":                           "* a¶* b¶c¶d",
		"<ol><li>a<br>b<ol type=a><li>c<li>d</ol><li>e</ol>":        "1. a¶b¶  a. c¶  b. d¶2. e",
		"<ol><li><h3>a</h3><li><pre>b</pre><li><img src=c>":         "### 1. a¶2.¶```¶b¶```¶=> ~/c 3.",
		"<ol start=4><li>a<li value=9>b<li>c</ol>":                  "4. a¶9. b¶10. c",
		"<ol type=I start=1994><li>a</ol><ol type=a start=27><li>b": "MCMXCIV. a¶aa. b",
		"<ol reversed start=2><li>a<li>b</ol><ol reversed><li>c":    "2. a¶1. b¶* c",
		"<ol><li><a href=x>a</a></ol><ul><li><a href=y>b</a>":       "=> ~/x 1. a¶=> ~/y b",
	})
}

func TestTables(t *testing.T) {
	check(t, map[string]string{
		"<table><tr><td>Green tea</td><td></td><td>4</td></tr></table>x": "Green tea | | 4¶x",
		"<table><tr><th><th>A<tr><td> b <td> c <tr><td><td></table>":     "| A¶b | c",
		"<table><tr><td><p>a</p></td><td>\n<p>b<br></p></td></table>":    "a | b",
		"<table><tr><td colspan=2>a<td>b":                                "a | | b",
		"<table><tr><td rowspan=2>a<td>b<tr><td>c<tr><td>d<td>e":         "a | b¶| c¶d | e",
		"<table><tr><td>menu<td><h1>Title</h1><p>a<p>b</table>":          "menu¶# Title¶a¶b",
		"<table><caption>c</caption><tr><td>a<td><a href=x>b</a>":        "c¶a | b¶=> ~/x b",
	})
}

func TestLinks(t *testing.T) {
	check(t, map[string]string{
		`See <a href="a b"> the other</a>.`:                          "See the other.¶=> ~/a%20b the other",
		"<a href=p>\n<div><h2>Post</h2></div></a>":                   "## Post¶=> ~/p Post",
		"<a href=p><img src=c.png alt=Cat></a>":                      "Cat¶=> ~/p Cat¶=> ~/c.png Cat",
		"<a href='javascript:x()'>a</a><a href=#top>b</a>":           "ab",
		"<base><base href=sub/x><base href=/no/><img src=../a>":      "=> ~/a",
		"<base href='https://w/a/./b/'><img src=c>":                  "=> https://w/a/b/c",
		`<a title='>' HREF = "?a=1&copy=2&amp;b">x</a>`:              "=> ~/page?a=1&copy=2&b x",
		`<meta http-equiv=Refresh content="0; URL='new.html'">`:      "=> ~/new.html This page redirects to here",
		`<meta content="5;new?a=b" http-equiv=refresh>`:              "=> ~/new?a=b This page redirects to here",
		`<meta http-equiv=refresh content=30>a`:                      "a",
		"<frameset><frame src=a name=menu><noframes>b</noframes>":    "=> ~/a menu¶b",
		"a<iframe src=b></iframe><video><source src=c></video>":      "a¶=> ~/b¶=> ~/c",
		"<map><area href=a alt=North></map><object data=b></object>": "=> ~/a North¶=> ~/b",
	})
}

func TestTheFirstTitleCounts(t *testing.T) {
	const source = "<svg><title>icon</title></svg><TITLE> A &amp; <B> </TITLE><title>no</title><h1>Top</h1>"
	if got := decode(t, source).Title(); got != "A & <B>" {
		t.Errorf("got %q", got)
	}
}

func TestALongTextLosesNothing(t *testing.T) {
	for _, word := range []string{"tea&amp;é ", "&eacute;", "茶"} {
		const count = 100_000
		got := strings.Join(strings.Fields(decode(t, strings.Repeat(word, count)).Text.String()), "")
		if got != strings.Repeat(strings.TrimSpace(reference.UnescapeString(word)), count) {
			t.Errorf("%q became %d bytes", word, len(got))
		}
	}
}

func TestTheScannerAgreesWithTheReferenceTokenizer(t *testing.T) {
	pieces := []string{
		"<a", "<A ", "<p", "</p", "</", "<", ">", "/>", "/", " ", "=", `"`, "'", " href", " href=", "x", "&amp;",
		"<!--", "-->", "<!", "<?", "<title>", "</title>", "<style>", "</style>",
		"<script>", "</script>", "--!>", "-",
	}
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "") + ` "'"'>-->`
		var got, want strings.Builder
		for tokens := (scanner{rest: source}); !tokens.done(); {
			next := tokens.next()
			got.WriteString(next.text)
			if next.kind == startTag {
				got.WriteString("[" + next.element.String() + " " + next.attribute("href") + "]")
			}
		}
		tokens := reference.NewTokenizer(strings.NewReader(source))
		for tokens.Next() != reference.ErrorToken {
			want.WriteString(describe(tokens.Token()))
		}
		if got.String() != want.String() {
			t.Errorf("%s\n got %s\nwant %s", source, &got, &want)
		}
	})
}

func describe(t reference.Token) string {
	switch t.Type {
	case reference.TextToken:
		return t.Data
	case reference.StartTagToken, reference.SelfClosingTagToken:
		href := ""
		for _, attribute := range t.Attr {
			if attribute.Key == "href" {
				href = attribute.Val
			}
		}
		return "[" + t.DataAtom.String() + " " + href + "]"
	default:
		return ""
	}
}
