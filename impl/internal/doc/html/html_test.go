package html

import (
	"flag"
	"strings"
	"testing"

	reference "golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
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
		"<H1>Top<br>line</H1><p>One\r\n  <b>two</b>.<p>Three<br/>four":        "# Top line¶One two.¶Three¶four",
		"a&#27;[31m b&#x202e; &lt; c &amp d < e":                              "a b < c & d < e",
		"<style>p{}</style><script>if(a<b)'</p>'</SCRIPT >kept":               "kept",
		"<script src=a /><!-- <p>no --><!-->kept<?php no ?>":                  "kept",
		"<p><svg><svg></svg><desc>no</desc></svg><template><p>no</template>k": "k",
		"<noscript><p>No scripts</p></noscript>":                              "No scripts",
		"<pre> a\r\n```\r\n=> x</pre>":                                        "```¶ a¶ ```¶=> x¶```",
		"<xmp><b>&amp;</xmp><textarea><b>&amp;</textarea>":                    "```¶<b>&amp;¶```¶<b>&",
		"<p>=> x<p>&#8203;```":                                                " => x¶ ```",
		"<blockquote><p>a</p><p>b</p></blockquote>c":                          "> a¶> b¶c",
		"10<sup>2</sup> on the 1<sup>st</sup>, <del>$9</del> $5":              "10^2 on the 1st, ~~$9~~ $5",
		"<select><option>a<option>b</select>":                                 "a¶b",
		"<script></script>&amp;":                                              "&",
		"<p>a[b[1]]>":                                                         "a[b[1]]>",
	})
}

func TestTagSoup(t *testing.T) {
	check(t, map[string]string{
		"<table><tr><td><pre> art<td>b</table><p>c<h2>d</h2>":        "```¶ art¶```¶| b¶c¶## d",
		"<table><tr><td><h3>a</td><td>b</table>":                     "### a¶| b",
		"<table><tr><td><ul><li>a</table><ul><li>b":                  "* a¶* b",
		"<table><tr><td><blockquote>a</td></table>b":                 "> a¶b",
		"<blockquote><table><tr><td>a<td>b</table>c":                 "> a | b¶> c",
		"<pre><div>a</div><div> b</div>c<hr>d</pre>":                 "```¶a¶ b¶c¶d¶```",
		"<pre><table><tr><td>1<td>  a<tr><td>2<td>b</table></pre>c":  "```¶1   a¶2 b¶```¶c",
		"<svg><p>a<math><p>b, <i>c</i>":                              "a¶b, c",
		"<h1>a<p>b<p>c":                                              "# a¶b¶c",
		"<!-- a --!>kept<!-- b -->":                                  "kept",
		"<script><!-- write('<script></script>') //--></script>kept": "kept",
		"<table><tr><td><pre>a<tr><td>b":                             "```¶a¶```¶b",
		"<table><tr><td><pre>a</tr>b":                                "```¶a¶```¶b",
		"<table><tr><td><h3>a</td>b":                                 "### a¶b",
		"<table><tr><td><h3><td>b":                                   "| b",
		"<style>a<!--</style>kept":                                   "kept",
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
		"<ul><li>a<ul><li>b</ul></ul>c":                             "* a¶  * b¶c",
	})
}

func TestTables(t *testing.T) {
	check(t, map[string]string{
		"<table><tr><td>Green tea</td><td></td><td>4</td></tr></table>x": "Green tea | | 4¶x",
		"<table><tr><th><th>A<tr><td> b <td> c <tr><td><td></table>":     "| A¶b | c",
		"<table><tr><td><p>a</p></td><td>\n<p>b<br></p></td></table>":    "a | b",
		"<table><tr><td colspan=2>a<td>b":                                "a | | b",
		"<table><tr><td rowspan=2>a<td>b<tr><td>c<tr><td>d<td>e":         "a | b¶| c¶d | e",
		"<table><tr><td rowspan=2 colspan=2>a<td>b<tr><td>c":             "a | | b¶| | c",
		"<table><tr><td>menu<td><h1>Title</h1><p>a<p>b</table>":          "menu¶# Title¶a¶b",
		"<table><caption>c</caption><tr><td>a<td><a href=x>b</a>":        "c¶a | b¶=> ~/x b",
		"<table><tr><td>a<br><td>b":                                      "a | b",
		"<table><tr><td><img src=x><br>a<td>b":                           "a | b¶=> ~/x",
		"<table><tr><td>a<br>b<i>c</i>":                                  "a¶bc",
		"<table><tr><td>a<td>b</table>c<sup>2</sup>":                     "a | b¶c^2",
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
		"<a href=p><img src=c><p>a":                                  "=> ~/p¶=> ~/c¶a",
	})
}

func TestTheFirstTitleCounts(t *testing.T) {
	const source = "<svg><title>icon</title></svg><TITLE> A &amp;&#x202e; <B> </TITLE><title>no</title><h1>Top</h1>"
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

func TestALongTagLosesNoText(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	link := strings.Repeat("a", 5000)
	check(t, map[string]string{
		`a<img src="data:>` + long + `" alt='Cat'>b`:           "a Cat b",
		"<img src=data:" + long + " alt=Cat>b":                 "Cat b",
		"<p " + strings.Repeat("a b=c ", 20_000) + ">kept":     "kept",
		"<a href=" + link + ">b</a " + long + ">c":             "bc¶=> ~/" + link + " b",
		`<script a="` + long + `"><p>no</script>kept`:          "kept",
		`<svg a="` + long + `"/>kept`:                          "kept",
		"<script><a " + long + "</script><!--" + long + "-->k": "k",
		`kept<a href="` + long:                                 "kept",
		"<script><![CDATA[" + long + "</script>kept":           "kept",
		"<!-- > " + long + "-->kept":                           "kept",
	})
}

func TestATokenMayEndAnywhereNearTheLimit(t *testing.T) {
	for size := maxToken - 20; size < maxToken+20; size++ {
		long := strings.Repeat("a", size)
		check(t, map[string]string{
			long + "&lt;<p>b":                         long + "<¶b",
			long + "<p>b":                             long + "¶b",
			"<![CDATA[" + long + "<p>]]><p>b":         long + "<p>¶b",
			"<textarea>" + long + "<p></textarea>b":   long + "<p>¶b",
			"<script>" + long + "<p>a</script>b":      "b",
			"<script>" + long + "</script>b":          "b",
			"<!--" + long + "-->b<?" + long + "?>c":   "bc",
			"<!DOCTYPE " + long + ">b":                "b",
			`<p a="` + long + `">b</p ` + long + ">c": "b¶c",
		})
	}
}

func TestWhatStandsBesideASentenceStaysOutOfIt(t *testing.T) {
	check(t, map[string]string{
		"<ruby>図<rt>と</rt>書<rt>しょ</rt>館<rt>かん</rt></ruby>へ":               "図書館へ¶(と; しょ; かん)",
		"<ruby><rb>図<rp>(<rt>と<rp>)<rb>書<rt>しょ</ruby>館":                   "図書館¶(と; しょ)",
		"<a href=x><ruby>茶<rt>ちゃ</ruby></a>":                              "(ちゃ)¶=> ~/x 茶",
		`12<span hidden epub:type="pagebreak">34</span> pounds`:           "12 pounds",
		`won<span role="doc-pagebreak">34</span>der`:                      "wonder",
		`12<span class="x pagenum"><a id=p>[34]</a></span> pounds`:        "12 pounds",
		`in 1922<span class=lnum>10</span><br>b`:                          "in 1922¶(10)¶b",
		`a <span class=sidenote>see <a href=x>b</a></span>c`:              "a c¶(see b)¶=> ~/x b",
		`1<img src=h alt=1/2>lb, <img alt=T>ea`:                           "1 1/2 lb, Tea¶=> ~/h 1/2",
		"<button>1</button><button>2</button> <q>so</q>":                  "1 2 “so”",
		"green\u2028tea&#x2029;pot":                                       "green tea pot",
		"2<sup>n</sup>, 2<sup>n+1</sup>, 10<sup>-3</sup>5, a<sup>*</sup>": "2^n, 2^(n+1), 10^-3 5, a*",
		"H<sub>2</sub>O, 101<sub>2</sub>, <sup>3</sup>And":                "H2O, 101_2, ^3 And",
	})
}

func TestHiddenTextIsLeftOut(t *testing.T) {
	check(t, map[string]string{
		`1<b style="color:red; DISPLAY : none !important">2</b> <i style=visibility:hidden>3</i>4`: "1 4",
		"<div hidden><div>a</div><a><p>b</p></a></p><img></img>c</div>d":                           "d",
		"<p hidden>a<p>b<ul><li hidden><b>c<li>d<li hidden>e</ul>f":                                "b¶* d¶f",
		"<p>a<span hidden>b<p>c<b><span hidden>d</b>e":                                             "a¶ce",
		"<body style=display:none>a":                                                               "a",
		"<input hidden>a<span hidden/>b<img hidden src=c>":                                         "ab",
		"<p hidden=until-found>a<aside hidden epub:type=footnote>b</aside>":                        "a¶b",
		"<math><mi>x</mi></math><span aria-hidden=true>x</span>":                                   "x",
	})
}

func TestNotesKeepTheirMarks(t *testing.T) {
	check(t, map[string]string{
		`12<a epub:type=noteref href=#n>3</a> lb<aside epub:type=footnote id=n><p>Or so.</aside>`: "12[3] lb¶[3] Or so.",
		`12<a class=footnote-ref href=#n><sup>3</sup></a><ol><li id=n role=doc-endnote>Or so.`:    "12[3]¶1. Or so.",
		`12<sup><a href=#n>3</a></sup>, tea.<a href=notes#n>4</a>`:                                "12[3], tea.[4]¶=> ~/notes#n [4]",
		`a<a role=doc-noteref href=#n>&#x202e;*</a><p role=doc-footnote id=n>b`:                   "a[*]¶[*] b",
		`See page <a href=#p>12</a> and <a href=#t>tea</a>s`:                                      "See page 12 and teas",
	})
}

func TestFormulas(t *testing.T) {
	short := strings.NewReplacer("{", "<mrow>", "}", "</mrow>", "1", "<mn>1</mn>", "2", "<mn> 2 </mn>",
		"X", "<mi>x</mi>", "+", "\n <mo>+</mo>", "SIN", "<mi>sin</mi>", "·", "<mo>&#x2062;</mo>")
	for formula, want := range map[string]string{
		"<mfrac>12</mfrac>":                                                           "1/2",
		"<msup><mn>30</mn><mn>3</mn></msup>2":                                         "30^3 2",
		"1·<mfrac>12</mfrac>X":                                                        "1 1/2 x",
		"<mfrac>{X+1}{2X}</mfrac>":                                                    "(x+1)/(2x)",
		"<mfrac><mfrac>12</mfrac>2</mfrac>":                                           "(1/2)/2",
		"<msup><mfenced>X1</mfenced>{X+1}</msup>":                                     "(x,1)^(x+1)",
		"<msup>SIN2</msup>X+SIN·X":                                                    "sin^2 x+sin x",
		"<msubsup>X12</msubsup>":                                                      "x_1^2",
		"<msqrt>X+1</msqrt>+<mroot>{X+1}2</mroot>":                                    "√(x+1)+(x+1)^(1/2)",
		"<mfrac linethickness=0>X2</mfrac>":                                           "x atop 2",
		"X<mtext>if</mtext>1<mphantom>2</mphantom>":                                   "x if 1",
		"<mover>X{X+1}</mover>":                                                       "x^(x+1)",
		"<munder>X{XX}</munder>":                                                      "x_(xx)",
		"<munderover>X{X+1}2</munderover>":                                            "x_(x+1)^2",
		"<mfrac>{XX}<mn>3.5</mn></mfrac>":                                             "(xx)/3.5",
		"<mfrac linethickness=0.4pt>X2</mfrac>+<mfrac linethickness=0px>X2</mfrac>":   "x/2+x atop 2",
		"<mfrac>{<mfenced>X</mfenced>+<mfenced>X</mfenced>}2</mfrac>":                 "((x)+(x))/2",
		"<msup><mfenced open=[ close=]>X12</mfenced>2</msup>":                         "[x,1,2]^2",
		"<msup><mfenced open=&lbrace; close=&rbrace;>X</mfenced>2</msup>":             "{x}^2",
		"<mfenced separators=' ;,'>X1</mfenced><mfenced separators>XX</mfenced>":      "(x;1)(xx)",
		"<mlabeledtr>12</mlabeledtr>":                                                 "1, 2",
		"<mmultiscripts>X+</mmultiscripts><maction>X+</maction><apply>X+</apply>":     "x +x +x +",
		"2<mfrac><mi>π</mi>2</mfrac>":                                                 "2 π/2",
		"<mn>30</mn>X<mtext>a</mtext>X":                                               "30x a x",
		"X<mspace/>X":                                                                 "x x",
		"X·SIN·X12":                                                                   "x sin x 1 2",
		"X<mtext>if so</mtext>X":                                                      "x if so x",
		"<m:msub>X1</m:msub>":                                                         "x_1",
		"<semantics>X<annotation>y</annotation></semantics>":                          "x",
		"<mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>X</mtd></mtr></mtable>": "1, 2; x",
	} {
		check(t, map[string]string{"Is <math>" + short.Replace(formula) + "</math>?": "Is " + want + "?"})
	}
}

func TestXML(t *testing.T) {
	check(t, map[string]string{
		"<p>Say <![CDATA[a > b &amp; <c>]]>.":                                                                  "Say a > b &amp; <c>.",
		"<style><![CDATA[p > a {}]]></style><title/>kept":                                                      "kept",
		`<!DOCTYPE svg [ <!ENTITY a "b"> <!ENTITY c "d"> ]><svg><text>a</text>`:                                "a",
		"<p><svg><title>no</title><text>Gr<tspan>een</tspan><tspan y=9>tea</tspan></text><text>4</text></svg>": "Green tea¶4",
		"<svg><title>A</title><desc>b</desc><g><title>no</title></g></svg>":                                    "A¶b",
		"<svg><image xlink:href=a.png /><foreignObject><p>b</p></foreignObject></svg>c":                        "=> ~/a.png¶b¶c",
		"<svg><metadata>no</metadata><text>a</text></svg>":                                                     "a",
	})
}

func TestNoMixOfVisibleMarkupLosesAWord(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"tea", "tea", " ", "1", "&#x202e;", "<p>", "</p>", "<td>", "<table>", "<h1>", "<li>", "<pre>", "<br>", "</div>",
		"<sup>", "</sup>", "<sub>", "<rt>", "</rt>", "<span class=sidenote>", "</span>", "<a href=#n>", "</a>",
		"<a role=doc-noteref href=#n>", "<math>", "</math>", "<mfrac>", "</mfrac>", "<mi>", "</mi>", "<img alt=1>",
	}))
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(r *rapid.T) {
		source := strings.Join(pieces.Draw(r, "pieces"), "")
		got := decode(t, source).Text.String()
		if strings.Count(got, "tea") != strings.Count(source, "tea") || got != text.Sanitize(got) {
			r.Errorf("%s gives %q", source, got)
		}
	})
}

func TestAPageWithoutTextSaysSo(t *testing.T) {
	for source, hasNote := range map[string]bool{
		"<script>a()</script>": true,
		"<title>a</title>\n":   true,
		"<img src=a>":          true,
		"<p>a<p> ":             false,
		"":                     false,
	} {
		if note := decode(t, source).Note; (note != "") != hasNote {
			t.Errorf("%s has the note %q", source, note)
		}
	}
}
