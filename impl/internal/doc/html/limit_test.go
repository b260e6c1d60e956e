package html

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestABaseMayHave8KiB(t *testing.T) {
	folder := strings.Repeat("a", 8<<10-len("/")) + "/"
	check(t, map[string]string{
		"<base href='" + folder + "'><img src=b>":  "=> ~/" + folder + "b",
		"<base href='a" + folder + "'><img src=b>": "=> ~/b",
	})
}

func TestTheAttributesThatFitIn16KiBAreRead(t *testing.T) {
	fits := strings.Repeat("a", 16<<10-len("<a href="))
	long := strings.Repeat("a", 21<<10)
	check(t, map[string]string{
		"<a href=" + fits + " title=" + long + ">b":  "=> ~/" + fits + " b",
		"<a href=a" + fits + " title=" + long + ">b": "b",
		"<img title= '> " + long + "' alt=Cat>b":     "Cat b",
		"<img title=" + long + " alt=Cat src=>b":     "Cat b",
		"kept<a href=" + long:                        "kept",
		"<a href=" + fits + " " + long + ">b":        "=> ~/" + fits + " b",
	})
}

func TestATagWithManyAttributesLosesNothing(t *testing.T) {
	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, " a%d=b", i)
	}
	check(t, map[string]string{
		"<a" + many.String() + " href=x>a</a>b":       "ab¶=> ~/x a",
		"<script" + many.String() + "><!--</script>a": "a",
	})
}

func TestAParagraphGoesOnInANewLinePast256KiB(t *testing.T) {
	full := strings.Repeat("a", 256<<10)
	aside := full[len("; b"):]
	check(t, map[string]string{
		full + "<i>b</i>c":                 full + "b¶c",
		"<rt>" + aside + "</rt>b<i>c</i>d": "bc¶(" + aside + ")¶d",
	})
	if lines := strings.Fields(decode(t, "<![CDATA["+full+full+"]]>").Text.String()); len(lines) != 2 {
		t.Errorf("one text of twice that size has %d lines", len(lines))
	}
}

func TestAParagraphGoesOnInANewLinePast1000Links(t *testing.T) {
	source := strings.Repeat("<a href=x>a</a>", 1000) + "<a href=y>b</a> c"
	check(t, map[string]string{source: strings.Repeat("a", 1000) + strings.Repeat("¶=> ~/x a", 1000) + "¶b c¶=> ~/y b"})
}

func TestALongTextIsCutBetweenItsWordsAndLines(t *testing.T) {
	const count = 30_000
	words := strings.Fields(decode(t, strings.Repeat("darjeeling ", count)).Text.String())
	if len(words) != count {
		t.Errorf("%d words became %d", count, len(words))
	}
	lines := strings.Split(decode(t, "<pre>"+strings.Repeat("a b c d e\r\n", count)).Text.String(), "\n")
	want := []string{"```", "a b c d e", "```", "a b c d e", "```", ""}
	if got := slices.Compact(lines); !slices.Equal(got, want) {
		t.Errorf("the lines are %q, want %q", got, want)
	}
}

func TestListsAreToldApart16LevelsDeep(t *testing.T) {
	var down, up string
	for level := range 16 {
		indent := strings.Repeat("  ", min(level, 4))
		down += indent + "1. a¶"
		up = indent + "2. b¶" + up
	}
	check(t, map[string]string{strings.Repeat("<ol><li>a", 16) + strings.Repeat("<li>b</ol>", 16) + "c": down + up + "c"})
	if got := decode(t, strings.Repeat("<ol><li>a<table><td>a", 40)).Text.String(); strings.Count(got, "a") != 80 {
		t.Errorf("40 levels give %q", got)
	}
}

func TestSpansAreFollowedFor32Columns(t *testing.T) {
	bars := func(count int) string { return strings.Repeat(" |", count) + " " }
	check(t, map[string]string{
		"<table><tr><td colspan=32>a<td>b":                                    "a" + bars(32) + "b",
		"<table><tr><td colspan=999>a<td>b":                                   "a" + bars(32) + "b",
		"<table><tr><td colspan=31>a<td rowspan=2>b<tr><td colspan=31>c<td>d": "a" + bars(31) + "b¶c" + bars(32) + "d",
		"<table><tr>" + strings.Repeat("<td rowspan=2>a", 40):                 "a" + strings.Repeat(" | a", 39),
	})
}

func TestAHiddenElementIsFollowed64LevelsDeep(t *testing.T) {
	check(t, map[string]string{
		"<div hidden>" + strings.Repeat("<div>", 63) + "no<div>a":        "a",
		strings.Repeat("<div>", 63) + "<div hidden><div>no</div></div>a": "a",
	})
}
