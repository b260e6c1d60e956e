package gophermap_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func newParser() *gophermap.Parser {
	return &gophermap.Parser{Root: func(host string, port int) string {
		if host == "" {
			return ""
		}
		return fmt.Sprint("//", host, ":", port)
	}}
}

// fielded writes a line of a menu with bars for its tabs.
func fielded(line string) string { return strings.ReplaceAll(line, "|", "\t") }

func TestAMenuEndsAtItsTerminator(t *testing.T) {
	var got []string
	for start, line := range gophermap.Lines("\ufeffa\r\n\r\n..\n b\r \t. \nc") {
		got = append(got, fmt.Sprint(start, ":", line))
	}
	if want := []string{"3:a", "8:..", "11: b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryLineIsAnItem(t *testing.T) {
	const red = "\x1b[31m"
	for line, want := range map[string]string{
		"0Tea|/a b|h|7070|+":           "0|Tea|/a b|h|7070|//h:7070/0/a%20b",
		"0 Tea |a|h| 65535 ":           "0| Tea |a|h|65535|//h:65535/0a",
		"0Tea|a|h|65536":               "0|Tea|a|h|70|//h:70/0a",
		"0Tea|a|h|":                    "0|Tea|a|h|70|//h:70/0a",
		"0Tea|a||70":                   "0|Tea|a||70|",
		"0Th\xe9\x07|\xe9\x07|h\x07|1": "0|Thé|é|h|1|//h:1/0%E9%07",
		"0a\u2028b|a|h|70":             "0|ab|a|h|70|//h:70/0a",
		"iTea|a|h|70":                  "i|Tea|a|h|70|",
		"|a|h|70":                      "i||a|h|70|",
		"\x01Tea|a|h|70":               "i|Tea|a|h|70|",
		"\xe9t\xe9|a|h|70":             "i|été|a|h|70|",
		"éTea|a|h|70":                  "é|Tea|a|h|70|//h:70/éa",
		"?Tea|a|h|70":                  "?|Tea|a|h|70|//h:70/%3Fa",

		"iTh\xe9\x07|a|h": "i|Thé|||0|",
		"0Tea|a|h":        "i|0Tea a h|||0|",

		red + "0Tea|a|h|70": "0|Tea|a|h|70|//h:70/0a",
		red + "Tea|a|h|70":  "i|Tea|a|h|70|",
		red + "in red":      "i|in red|||0|",
		red:                 "i||||0|",

		"hWeb|URL: https://w/ |h|70":  "h|Web|URL: https://w/ |h|70|https://w/",
		"hWeb|/url: https://w/ |h|70": "h|Web|/url: https://w/ |h|70|https://w/",
		"iWeb|URL:w|h|70":             "i|Web|URL:w|h|70|w",
		"0Web|/URL:w|h|70":            "0|Web|/URL:w|h|70|//h:70/0/URL%3Aw",
		"0Web|/a:b:c|h|70":            "0|Web|/a:b:c|h|70|//h:70/0/a%3Ab%3Ac",
	} {
		i := newParser().Parse(fielded(line))
		if got := fmt.Sprintf("%s|%s|%s|%s|%d|%s", i.Type, i.Title, i.Selector, i.Host, i.Port, i.URL); got != want {
			t.Errorf("%q is read as %q, want %q", line, got, want)
		}
	}
}

func TestAColourMayStandBeforeTheUsualTypes(t *testing.T) {
	for itemType := range strings.SplitSeq("013579gIhi", "") {
		if got := newParser().Parse(fielded("\x1b[1m" + itemType + "Tea|a|h|70")); string(got.Type) != itemType || got.Title != "Tea" {
			t.Errorf("type %s is read as %+v", itemType, got)
		}
	}
}

func TestALinkHasItsOwnServerAndTheBytesOfItsSelector(t *testing.T) {
	parser := newParser()
	parser.Charset = text.Declared("koi8-r")
	var got []string
	for _, server := range []string{"a|70", "a|71", "b|71", "|71", "b|71", "b|0"} {
		item := parser.Parse(fielded("0|\xde|" + server))
		got = append(got, item.Selector+item.URL)
	}
	if want := []string{"ч//a:70/0%DE", "ч//a:71/0%DE", "ч//b:71/0%DE", "ч", "ч//b:71/0%DE", "ч//b:0/0%DE"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMirrorHasTheTypeOfTheItemBeforeItInAnyWindow(t *testing.T) {
	const mirror = "+Copy\ta\tm\t70"
	for before, want := range map[string]string{
		"":                            "+",
		"1A|a|h|70\n9B|b|h|70":        "9",
		"1A|a|h|70\n\x1b[1m9B|b|h|70": "9",
		"0A|a|h|70\n+B|b|h|70\niC|c|h|70\n3D|d|h|70\n9 lives": "0",
	} {
		earlier := strings.Split(fielded(before), "\n")
		fromStart := newParser()
		for _, line := range earlier {
			fromStart.Parse(line)
		}
		slices.Reverse(earlier)
		fromHere := newParser()
		fromHere.StartAfter(slices.Values(earlier))

		for _, parser := range []*gophermap.Parser{fromStart, fromHere} {
			if got := parser.Parse(mirror).URL; got != "//m:70/"+want+"a" {
				t.Errorf("after %q, a mirror leads to %s, want the type %s", before, got, want)
			}
		}
	}
}

func TestWhatEachTypeHolds(t *testing.T) {
	got := map[string]string{}
	for name := range strings.SplitSeq("0123456789+TgIhidspPM:;<x", "") {
		itemType := gophermap.ItemType(name)
		got[itemType.Media().Type] += name
		if itemType.IsInteractive() {
			got["interactive"] += name
		}
		if itemType.IsSoundOrPicture() {
			got["sound or picture"] += name
		}
	}
	want := map[string]string{
		gophermap.MediaType: "17", text.HTML: "h", text.Unknown: "4569gIdspPM:;<", text.PlainText: "0238+Tix",
		"interactive": "28T", "sound or picture": "gIsp:;<",
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATypeThatIsNoCharacterIsEscaped(t *testing.T) {
	if got := gophermap.ItemType("\xe9").URLPath("a"); got != "/%E9a" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAMirrorBorrowsAType(t *testing.T) {
	parser := newParser()
	parser.Parse(fielded("0Tea|a|h|70"))
	if got := parser.Parse(fielded("3Gone|b|h|70")).URL; got != "//h:70/3b" {
		t.Errorf("got %s", got)
	}
}
