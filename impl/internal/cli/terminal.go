package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// widthOf returns 0 for a file that is no terminal.
func widthOf(file *os.File) int {
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

// newCall returns a call that shows no progress and asks nothing: giving the command was consent.
// It has no budget, since a terminal has no context to protect.
func newCall() tool.Call {
	return tool.Call{
		ForPerson: true,
		Word:      word,
		Progress:  func(int, int) {},
		Confirm:   func(string) (bool, error) { return true, nil },
	}
}

// confirmation is the flag of a command that destroys something.
type confirmation struct {
	Yes bool `short:"y" help:"Do not ask."`
}

// newCall returns a call that asks first, unless the flag is given.
func (c confirmation) newCall(s *setup) tool.Call {
	call := newCall()
	if !c.Yes {
		call.Confirm = s.ask
	}
	return call
}

// ask is a tool.Confirm for the person at the terminal.
func (s *setup) ask(question string) (bool, error) {
	printRemarks(question + " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		if answer == "y" || answer == "yes" {
			return true, nil
		}
	case <-s.ctx.Done():
	}
	fmt.Fprintln(os.Stderr)
	return false, fault.New(model.CodeUserDeclined, "Not confirmed, so nothing was changed.")
}
