package proto

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestConceal(t *testing.T) {
	for _, c := range []struct{ input, quoted, want string }{
		{"hunter2", "Bad query hunter2", "Bad query …"},
		{"hunter2", "bad_HUNTER2s", "bad_…s"},
		{"a b/é", "got a%20b%2F%C3%A9, a+b%2f%c3%a9 and a%2520b/é", "got …, … and …"},
		{`say "hi" & go`, `"say \"hi\" & go" or say &quot;hi&quot; &amp; go`, `"…" or …`},
		{"100%", "100%25 or 100%", "… or …"},
		{"two\nlines", "twolines", "…"},
		{"correct horse battery staple", "'correct horse ba...' is wrong", "'…...' is wrong"},
		{"no", "No: not known", "…: not known"},
		{"1234", "PIN=1234; try 51234", "PIN=…; try 51234"},
		{"", "Nothing?", "Nothing?"},
	} {
		if got := conceal(c.quoted, "?"+uri.EscapeQuery(c.input)); got != c.want {
			t.Errorf("with the input %q, %q becomes %q, want %q", c.input, c.quoted, got, c.want)
		}
	}
}

func FuzzConceal(f *testing.F) {
	f.Add("&a&lt;%2", "é&amp;%25x")
	f.Fuzz(func(t *testing.T, before, input string) {
		input = "s3cr3t-" + input
		escaped := uri.EscapeQuery(input)
		got := conceal(before+" "+escaped, "?"+escaped)
		if !utf8.ValidString(got) || strings.HasSuffix(got, escaped) {
			t.Errorf("got %q", got)
		}
	})
}
