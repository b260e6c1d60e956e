package tool

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// BeforeCommand is how a hint starts a command to run, which is then the rest of that hint.
const BeforeCommand = ": gopher-mcp "

// About returns the call with a target's URL in place of the word URL in its hints' commands.
// The target must be the caller's, and not one that a site chose. It may be nil.
// The word stays for a URL with a query, which may be a secret, and for one that would crowd out the content.
func (c Call) About(given *proto.Target) Call {
	const longest = 160
	if given == nil || given.HasQuery || len(given.URL) > longest {
		return c
	}
	word := c.Word
	c.Word = func(hint fault.Hint) string {
		advice, command, hasCommand := strings.Cut(word(hint), BeforeCommand)
		if !hasCommand {
			return advice
		}
		url := ShellWord(text.SanitizeField(given.URL))
		return advice + BeforeCommand + strings.Replace(command, "URL", url, 1)
	}
	return c
}

// ShellWord writes a URL so that it stays one word in a command, and the shell expands nothing in it.
func ShellWord(url string) string {
	if !strings.ContainsAny(url, " !\"#$&'()*;<>?[\\]^`{|}") {
		return url
	}
	return "'" + strings.ReplaceAll(url, "'", `'\''`) + "'"
}
