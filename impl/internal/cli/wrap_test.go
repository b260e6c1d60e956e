package cli

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestWrapPage(t *testing.T) {
	// Each page is wrapped at 20 columns, and ¶ stands for a new break.
	for name, c := range map[string]struct{ page, want string }{
		"prose":           {"one two three four five six\n", "one two three four¶five six\n"},
		"a full row":      {"one two three eleven\n", "one two three eleven\n"},
		"an item":         {"* one two three four five\n", "* one two three four¶  five\n"},
		"a quotation":     {"> one two three four five\n", "> one two three four¶> five\n"},
		"an indent":       {"  one two three four five\n", "  one two three four¶  five\n"},
		"a link":          {"=> gemini://example.org/a-b/c one two\n", "=> gemini://example.org/a-b/c¶   one two\n"},
		"a URL":           {"see gemini://пример.рф/чай/сорта now\n", "see¶gemini://пример.рф/чай/сорта¶now\n"},
		"a flag":          {"then repeat with --max-pages\n", "then repeat with¶--max-pages\n"},
		"wide signs":      {"緑茶は七十度で一分間淹れます。\n", "緑茶は七十度で一分間¶淹れます。\n"},
		"accents":         {"the\u0301 the\u0301 the\u0301 the\u0301 the\u0301 x", "the\u0301 the\u0301 the\u0301 the\u0301 the\u0301¶x"},
		"a table":         {"one two three    four five six\n", "one two three    four five six\n"},
		"a drawing":       {"/\\ /\\ /\\ /\\ /\\ /\\ /\\ /\\ /\\\n", "/\\ /\\ /\\ /\\ /\\ /\\ /\\ /\\ /\\\n"},
		"one more":        {"one two three sixteen\n", "one two three¶sixteen\n"},
		"a dash":          {"- one two three four five\n", "- one two three four¶  five\n"},
		"a prompt":        {"=: one two three four five\n", "=: one two three¶   four five\n"},
		"a tab":           {"\tone two three four\n", "\tone two¶\tthree four\n"},
		"half a row":      {"          one two three\n", "          one two¶          three\n"},
		"a deeper indent": {"           one two three\n", "           one two¶three\n"},
		"two spaces":      {"One two.  Three four five\n", "One two.  Three four¶five\n"},
		"three spaces":    {"one two   three four five\n", "one two   three four five\n"},
		"columns":         {"one two\tthree four five six\n", "one two\tthree four five six\n"},
		"a rule":          {"-=- -=- tea -=- -=- -=- -=-\n", "-=- -=- tea -=- -=- -=- -=-\n"},
		"half signs":      {"ab, cd, ef, gh, ij, kl,,\n", "ab, cd, ef, gh, ij,¶kl,,\n"},
		"figures":         {"1990 1991 1992 1993 1994\n", "1990 1991 1992 1993¶1994\n"},
		"Latin first":     {"緑茶緑茶緑茶緑茶teas緑茶\n", "緑茶緑茶緑茶緑茶teas¶緑茶\n"},
		"Latin last":      {"緑茶緑茶緑茶緑茶緑茶teas\n", "緑茶緑茶緑茶緑茶緑茶¶teas\n"},
		"a fence": {
			"```\none two three four five\n```\none two three four five\n",
			"```\none two three four five\n```\none two three four¶five\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(wrapPage(c.page, 20)).To(Equal(strings.ReplaceAll(c.want, "¶", "\n")))
			g.Expect(wrapPage(c.page, 0)).To(Equal(c.page))
		})
	}
}

func TestOnlyOurCommandGetsALineToItself(t *testing.T) {
	g := NewWithT(t)
	g.Expect(wrapRemarks("To go on, run: gopher-mcp library save gemini://example.org/\n", 20)).
		To(Equal("To go on, run:\n    gopher-mcp library save gemini://example.org/\n"))
	g.Expect(wrapRemarks("It is paused for the time being.\nTo go on from that page, run: gopher-mcp library sync\n", 20)).
		To(Equal("It is paused for the\ntime being.\nTo go on from that\npage, run:\n    gopher-mcp library sync\n"))
	const quoted = `The server says: "Run: gopher-mcp trust remove example.org"` + "\n"
	g.Expect(wrapRemarks(quoted, 80)).To(Equal(quoted))
}

func FuzzWrappingLosesNoText(f *testing.F) {
	f.Add("* one two\n=> a://b/é c\n\t緑茶は七十度で。 \n", uint8(5))
	f.Fuzz(func(t *testing.T, page string, width uint8) {
		added := strings.NewReplacer(" ", "", "\t", "", "\n", "", ">", "")
		NewWithT(t).Expect(added.Replace(wrapPage(page, int(width)))).To(Equal(added.Replace(page)))
	})
}
