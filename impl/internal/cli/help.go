package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"
)

// These commands run as they are parsed, as --help does, so that a bad setting cannot stop them.

type helpCommand struct {
	Command []string `arg:"" optional:"" help:"Such as: library save"`
}

func (c *helpCommand) AfterApply(parser *kong.Kong) error {
	_, err := parser.Parse(append(c.Command, "--help"))
	return err
}

// helpFor returns the command that explains what could not be parsed.
func helpFor(err error) string {
	if bad, ok := errors.AsType[*kong.ParseError](err); ok && bad.Context != nil {
		if command := bad.Context.Selected(); command != nil && command.Name != "help" && command.Name != "serve" {
			return "gopher-mcp help " + command.Path()
		}
	}
	return "gopher-mcp help"
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh or fish."`
}

// completionScripts have each shell run gopher-mcp with what was typed in COMP_LINE.
var completionScripts = map[string]string{
	"bash": "complete -o default -C gopher-mcp gopher-mcp",
	"zsh":  "autoload -U bashcompinit && bashcompinit\ncomplete -o default -C gopher-mcp gopher-mcp",
	"fish": `complete -c gopher-mcp -a '(env COMP_LINE=(commandline -cp) gopher-mcp)'`,
}

func (c *completionCommand) AfterApply(parser *kong.Kong) error {
	_, err := fmt.Println(completionScripts[c.Shell])
	if err == nil {
		parser.Exit(succeeded)
	}
	return err
}

// completeForShell prints the words that could come next and exits, if a shell has asked for them.
func completeForShell(parser *kong.Kong) {
	typed := []rune(os.Getenv("COMP_LINE"))
	if len(typed) == 0 {
		return
	}
	// Shells count the cursor's place in characters, and the library in bytes.
	if cursor, err := strconv.ParseUint(os.Getenv("COMP_POINT"), 10, 31); err == nil && int(cursor) <= len(typed) {
		_ = os.Setenv("COMP_POINT", strconv.Itoa(len(string(typed[:cursor]))))
	}
	tree, _ := kongplete.Command(parser) // it fails only for a predictor tag, and we have none
	tree.Sub["help"] = complete.Command{Sub: maps.Clone(tree.Sub)}
	complete.New(parser.Model.Name, tree).Complete()
	parser.Exit(succeeded)
}
