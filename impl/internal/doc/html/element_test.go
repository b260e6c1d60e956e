package html

import (
	"strings"
	"testing"
)

// checkEach is check for each of some names, which X stands for in the sources.
func checkEach(t *testing.T, names string, cases map[string]string) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		for source, want := range cases {
			check(t, map[string]string{strings.ReplaceAll(source, "X", name): strings.ReplaceAll(want, "X", name)})
		}
	}
}

func TestBlocksHaveLinesOfTheirOwn(t *testing.T) {
	const blocks = `p div dl dt dd center address caption section article header footer nav main aside figure figcaption
		details summary dialog form fieldset legend option textarea noscript noframes noembed body`
	checkEach(t, blocks, map[string]string{"a<X>b</X>c": "a¶b¶c"})
	checkEach(t, "h3 h4 h5 h6", map[string]string{"a<X>b</X>c": "a¶### b¶c"})
	checkEach(t, "pre xmp listing", map[string]string{"a<X> b</X>c": "a¶```¶ b¶```¶c"})
	checkEach(t, "ul menu dir", map[string]string{"<ol><li>a<X><li>b</X><li>c": "1. a¶  * b¶2. c"})
	check(t, map[string]string{
		"a<hr>b":                              "a¶b",
		"a<blockquote>b</blockquote>c":        "a¶> b¶c",
		"a<ol>b<li>c</ol>d":                   "a¶b¶1. c¶d",
		"a<ul>b<li>c</ul>d":                   "a¶b¶* c¶d",
		"a<table>b<tr><td>c</table>d":         "a¶b¶c¶d",
		"a<plaintext> <b>&amp;</plaintext>":   "a¶```¶ <b>&amp;</plaintext>¶```",
		"<pre>\na<br>b\n\nc\n</pre>":          "```¶a¶b¶¶c¶```",
		"<pre><table><tr><td>a <td>b<td>c":    "```¶a b c¶```",
		"<h2></h2>a<ul><li></ul>b<pre></pre>": "a¶b",
		"<p>a<p>&nbsp;<p>b":                   "a¶b",
	})
}

func TestWhiteSpaceBecomesOneSpace(t *testing.T) {
	checkEach(t, "&#9; &#10; &#12; &#13; &#32;", map[string]string{"XaXbX cXXd X": "a b c d"})
}

func TestElementsWithinALine(t *testing.T) {
	checkEach(t, "b i em strong span code u unknown", map[string]string{"a<X>b</X>c": "abc"})
	checkEach(t, "del s strike", map[string]string{"a <X>b</X> c": "a ~~b~~ c"})
	checkEach(t, "button label math", map[string]string{"a<X>b</X>c": "a b c", "(<X>b</X>)": "(b)"})
	checkEach(t, "input svg", map[string]string{"a<X/>b": "a b"})
}

func TestWhatABrowserDoesNotShowIsLeftOut(t *testing.T) {
	checkEach(t, "script style template datalist rp title", map[string]string{"a<X>no</X>b": "ab"})
	checkEach(t, "annotation annotation-xml mphantom", map[string]string{"<math><mi>a</mi><X>no</X></math>": "a"})
	check(t, map[string]string{
		"a<div hidden><a href=x>no</a><br><q>no</q><li>no</div>b":   "ab",
		"a<span hidden><span class=sidenote>no</span></span>b":      "ab",
		"<math><mi>a</mi><msqrt hidden><mi>n</mi></msqrt></math>":   "a",
		"<math><mfrac><mi hidden>n</mi><mi>a</mi><mi>b</mi></math>": "a/b",
		"a<span hidden>no<img></img>no</span>b":                     "ab",
	})
}

func TestOtherAttributesHideNothing(t *testing.T) {
	check(t, map[string]string{
		`<b style="display:block; visibility:visible; border:none">a</b>`: "a",
		"<span aria-hidden=false>a</span>":                                "a",
		"<img aria-hidden=true alt=Tea>":                                  "Tea",
		"<div class=pagebreak>a</div>":                                    "a",
		"<span title=pagenum class=pagenumbers>a</span>":                  "a",
		"<html hidden>a":                                                  "a",
	})
}

func TestAnElementWithoutContentHidesOnlyItself(t *testing.T) {
	const void = "area base br col embed frame hr img input link meta param source track wbr"
	checkEach(t, void, map[string]string{"a<X hidden>b": "ab"})
}

func TestAnEndTagMayBeLeftOut(t *testing.T) {
	checkEach(t, "a span sup sub font b i em strong small p", map[string]string{"<X hidden>no<div>a": "a"})
	checkEach(t, "dt dd", map[string]string{"<dl><X hidden>no<p>no<dt>a<X hidden>no<dd>b": "a¶b"})
	checkEach(t, "td th", map[string]string{"<table><tr><X hidden>no<td>a<X hidden>no<th>b<X hidden>no<tr><td>c": "a | b¶c"})
	check(t, map[string]string{
		"<select><option hidden>no<option>a":      "a",
		"<table><tr hidden><td>no<td>no<tr><td>a": "a",
		"<ul><li hidden>no<p>no<li>a":             "* a",
		"<ruby>a<rt>b<rt>c<rtc>d</rtc></ruby>e":   "ae¶(b; c; d)",
		"<ruby>a<rt>b<rp>)</rp></ruby>c":          "ac¶(b)",
		"<ruby>a<rtc>b</ruby>c":                   "ac¶(b)",
		"<ruby>a<rtc><rt>b<rtc>c<rb>d</ruby>e":    "ade¶(b; c)",
	})
}

func TestAStrayEndTagChangesNothingAfterIt(t *testing.T) {
	check(t, map[string]string{
		"</blockquote><blockquote>a":                         "> a",
		"</ul></table><ol><li>a<li>b":                        "1. a¶2. b",
		"<blockquote><table><tr><td>a</blockquote></table>b": "> a¶b",
		"<ol><li><table><tr><td>a</ol></table><li>b":         "1. a¶* b",
		"</ul><li>a": "* a",
	})
}

func TestATableLeavesWhatIsAroundItOpen(t *testing.T) {
	check(t, map[string]string{
		"<ol><li>a<table><tr><td>b</table><li>c":                          "1. a¶b¶2. c",
		"<table><tr><td>a<table><tr><td>b<td>c</table><td>d":              "a¶b | c¶| d",
		"<table><tr><td><a href=x>a<td>b</table>":                         "a | b¶=> ~/x a",
		"<table><tr><td rowspan=2>a</table><table><tr><td>b":              "a¶b",
		"<table><tr><td>a<td>b<br>c<td>d</table>":                         "a | b¶c | d",
		"<blockquote><blockquote>a</blockquote>b</blockquote>c":           "> a¶> b¶c",
		"<table><tr><td rowspan=2>a<td><table><tr><td>b</table><tr><td>c": "a¶b¶| c",
	})
}

func TestAPrefixedElementHoldsMarkup(t *testing.T) {
	check(t, map[string]string{"<h:xmp>&amp;<h:b>a</h:b></h:xmp>": "```¶&a¶```"})
}

func TestTheNumbersOfAList(t *testing.T) {
	check(t, map[string]string{
		"<ol type=A start=26><li>a<li>b":                      "Z. a¶AA. b",
		"<ol type=a start=0><li>a<li>b":                       "0. a¶a. b",
		"<ol type=i start=-1><li>a<li>b<li>c":                 "-1. a¶0. b¶i. c",
		"<ol type=i><li value=444>a<li value=1666>b":          "cdxliv. a¶mdclxvi. b",
		"<ol type=i start=3999><li>a<li>b":                    "mmmcmxcix. a¶4000. b",
		"<ol type=I start=3999><li>a<li>b":                    "MMMCMXCIX. a¶4000. b",
		`<ol start=" 3 "><li>a</ol><ol start=x><li value=y>b`: "3. a¶1. b",
		"<ul><li><h2>a</h2><li><pre>b</pre>":                  "## a¶```¶b¶```",
		"<blockquote><ol><li>a":                               "> 1. a",
	})
}

func TestEmbeddedFilesBecomeLinks(t *testing.T) {
	checkEach(t, "frame iframe embed audio video source", map[string]string{
		"a<X src=f name=no title=Tea></X>b": "a¶=> ~/f Tea¶b",
		"a<X></X>b":                         "ab",
	})
	check(t, map[string]string{
		"<object data=f title=Tea></object>":              "=> ~/f Tea",
		"<svg><image href=a xlink:href=no /></svg>":       "=> ~/a",
		"<img src=data:,a alt=Tea>":                       "Tea",
		"<img src=' a&#10;' alt='b&#x202e;\n c'>":         "=> ~/a b c",
		"<img alt=' T '>ea, <img alt=1>2":                 "Tea, 1 2",
		"<meta name=author content=Ada>a":                 "a",
		"<meta http-equiv=refresh content='.5, url = n'>": "=> ~/n This page redirects to here",
	})
}

func TestALinkIsLabelledWithAllItsWords(t *testing.T) {
	check(t, map[string]string{
		"a <a href=x>b <i>c</i> d</a> e":           "a b c d e¶=> ~/x b c d",
		"<a href=x>a <a href=y>b":                  "a b¶=> ~/x a¶=> ~/y b",
		"<table><tr><td>a<td><a href=x>b <i>c</i>": "a | b c¶=> ~/x b c",
	})
}

func TestLinesOfADrawingStayApart(t *testing.T) {
	checkEach(t, "y dy", map[string]string{"<svg><text>a<tspan X=9>b</tspan></text></svg>": "a b"})
	check(t, map[string]string{"a<svg>no<text>b</text></svg>c": "a¶b¶c", "a<svg><path/></svg>b": "a b"})
}

func TestOnlyTheEndOfADoctypeIsDropped(t *testing.T) {
	check(t, map[string]string{"a<b>]></b>": "a]>"})
}
