package gophermap_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
)

func TestAnErrorIsATypeThreeLineAmongInfoLines(t *testing.T) {
	for reply, want := range map[string]string{
		"3Gone||h|1\n.\n1Home||h|70":              "Gone",
		"iSorry||h|1\n3Not||h|1\n3found\x07||h|1": "Not found",
		"3 ||h|1\niNot||h|1\nifound||h|1":         "Not found",
		"\x1b[31m3Gone||h|1":                      "Gone",
		"3Gone|||":                                "Gone",
		"3Gone|Err|server|port":                   "Gone",
		"3Gone|Err|Err| Err ":                     "Gone",
		"3Gone||0|0":                              "Gone",
		"3Gone||127.0.0.1| 70 |+":                 "Gone",
		"3Gone||h|1\ni||h|1\ni--||h|1":            "Gone",
	} {
		for _, isMenu := range []bool{true, false} {
			if got, isError := gophermap.ErrorWords(fielded(reply), isMenu); !isError || got != want {
				t.Errorf("%q says %q, %t; want %q", reply, got, isError, want)
			}
		}
	}
}

func TestWhatIsNoError(t *testing.T) {
	for _, reply := range []string{"", "iTea||h|1", "3Gone||h|1\n1Home||h|70", "3 cups", "3Gone||h", "3Gone||h|1\nin short"} {
		if words, isError := gophermap.ErrorWords(fielded(reply), true); isError || words != "" {
			t.Errorf("%q is the error %q", reply, words)
		}
	}
}

func TestARowOfATableIsAnErrorOnlyInAMenu(t *testing.T) {
	for _, row := range []string{"3rd|Ann|Oslo|tea", "30|Ann|Oslo|70", "3.5 %|Ann|Oslo|70", "3rd|Ann| 12 |70"} {
		_, inMenu := gophermap.ErrorWords(fielded(row), true)
		_, inText := gophermap.ErrorWords(fielded(row), false)
		if !inMenu || inText {
			t.Errorf("%q is an error in a menu: %t, and in a text: %t", row, inMenu, inText)
		}
	}
}

func TestAnErrorSaysItsFirst4KiB(t *testing.T) {
	title := strings.Repeat("x", 1023)
	got, _ := gophermap.ErrorWords(strings.Repeat(fielded("3"+title+"||h|1\n"), 9), true)
	if want := strings.Repeat(" "+title, 4)[1:]; got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}
