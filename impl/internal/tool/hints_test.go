package tool

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

func TestACommandInAHintNamesTheURLUnlessItIsLongOrHasAQuery(t *testing.T) {
	call := Call{Word: func(fault.Hint) string { return "Save the URL: gopher-mcp get URL -o URL.txt" }}
	longest := "nex://h/" + strings.Repeat("a", 152)
	for _, c := range []struct {
		url      string
		hasQuery bool
		want     string
	}{
		{longest, false, longest},
		{longest + "a", false, "URL"},
		{"gemini://h/", true, "URL"},
		{"nex://h/a&b", false, "'nex://h/a&b'"},
		{"nex://h/a\u202eb", false, "nex://h/ab"},
	} {
		given := &proto.Target{HasQuery: c.hasQuery}
		given.URL = c.url
		assert.Equal(t, call.About(given).Word(fault.SaveFile), "Save the URL: gopher-mcp get "+c.want+" -o URL.txt")
	}
}

func TestAShellWordIsQuotedIfTheShellWouldChangeIt(t *testing.T) {
	assert.Equal(t, ShellWord("gemini://h:1/~a/b%20c.gmi"), "gemini://h:1/~a/b%20c.gmi")
	assert.Equal(t, ShellWord("it's o'clock"), `'it'\''s o'\''clock'`)
	for _, special := range " \"\\`$!#&;|<>(){}[]*?^" {
		word := "a" + string(special) + "b"
		assert.Equal(t, ShellWord(word), "'"+word+"'")
	}
}

func TestAHintWithoutACommandStaysAsItIs(t *testing.T) {
	call := Call{Word: func(fault.Hint) string { return "Read the URL." }}
	assert.Equal(t, call.About(targetAt("nex://h/")).Word(fault.SaveFile), "Read the URL.")
}
