package html

import (
	"strings"
	"testing"
)

func TestNotesAndPageNumbersAreKnownByTheirKind(t *testing.T) {
	checkEach(t, "class role epub:type", map[string]string{"a<span X='b pagebreak'>9</span>b": "ab"})
	checkEach(t, "noteref footnote-ref fnanchor", map[string]string{"a <a class=X href=#n>b</a>": "a [b]"})
	checkEach(t, "footnote endnote rearnote sidenote marginnote linenum lnum", map[string]string{
		"a<a href=#n>1</a><p class=X id=n>b": "a[1]¶[1] b",
		"a<span class=X>b</span>c":           "ac¶(b)",
		"a <i class=X>b</i> c":               "a b c",
	})
}

func TestALinkIsAMarkIfItIsANumberThatIsRaisedOrJoinsAWord(t *testing.T) {
	checkEach(t, `a 9 . , ; : ! ? ” ’ "`, map[string]string{"aX<a href=#n>1</a>": "aX[1]"})
	checkEach(t, "1 [1] (1)", map[string]string{
		"a<a href=#n>X</a>":             "a[1]",
		"a <sup><a href=#n>X</a></sup>": "a [1]",
	})
	check(t, map[string]string{
		"a <a href=#n><sup>1</sup></a>":   "a [1]",
		"a (<a href=#n>1</a>)":            "a (1)",
		"a<a href=#n>b</a>":               "ab",
		"a<a href=n>1</a>":                "a1¶=> ~/n 1",
		"a<a class=noteref href=#n>^</a>": "a^",
	})
}

func TestOnlyANoteIsGivenItsMark(t *testing.T) {
	check(t, map[string]string{
		"a<a href=#n>1</a><p id=n>1. b":                                                       "a[1]¶1. b",
		"a<a href=#n>1</a><p class=footnote id=n>b<p class=footnote id=n>c":                   "a[1]¶[1] b¶c",
		"a<a href=#m>1</a> b<a href=#n>2</a><p class=footnote id=n>c<p class=footnote id=m>d": "a[1] b[2]¶[2] c¶[1] d",
	})
}

func TestWhatIsMovedAsideLeavesItsLineWhole(t *testing.T) {
	check(t, map[string]string{
		"a<span class=lnum>5 </span>b":                              "a b¶(5)",
		"a<span class=lnum> </span>b":                               "a b",
		"<p><span class=lnum>5</span><p>a":                          "(5)¶a",
		"a<span class=sidenote>b&#x202e;</span>":                    "a¶(b)",
		"<pre>a  <span class=lnum>5\n6</span>b</pre>":               "```¶a  b¶```¶(5 6)",
		"<table><tr><td>a<td><span class=lnum>5</span>b":            "a | b¶(5)",
		"<table><tr><td>a<td><sup><span class=lnum>5</span></sup>b": "a | b¶(5)",
		"a <span class=sidenote><a href=x>b</span>":                 "a¶(b)¶=> ~/x",
		"a<span class=sidenote>b<br>cde</span>f":                    "ab¶cdef",
	})
}

func TestRaisedText(t *testing.T) {
	checkEach(t, "st nd rd th e er re ère ème me lle o + - † [a]", map[string]string{"1<sup>X</sup>": "1X"})
	checkEach(t, "-3 −3 +3 n 12", map[string]string{"10<sup>X</sup>": "10^X"})
	checkEach(t, "n+1 n-1 n−1 1/2 -1/2", map[string]string{"2<sup>X</sup>": "2^(X)"})
	paragraph := strings.Repeat("a", 2000)
	check(t, map[string]string{
		"a <sup>2</sup>":                   "a ^2",
		"<table><tr><td>a<td><sup>2</sup>": "a | ^2",
		"<sup>" + paragraph:                paragraph,
		paragraph + "<sup>2</sup>":         paragraph + "^2",
		"2<sup><i>n</i>+1</sup>":           "2^(n+1)",
		"<sup>a<br>b</sup>":                "a¶b",
		"2<sup>n":                          "2^n",
	})
}
