package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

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

// newBar returns a progress bar on stderr, which shows only on a terminal. A total of -1 is unknown.
func newBar(total int, description string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions(total, append(options,
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(),
	)...)
}

func progressOn(bar *progressbar.ProgressBar) fanout.Progress {
	return func(done, _ int) { _ = bar.Set(done) }
}

// confirmation is the flag of a command that destroys something.
type confirmation struct {
	Yes bool `short:"y" help:"Do not ask."`
}

// newCall returns a call that asks first, unless the flag is given.
func (c confirmation) newCall(s *session) tool.Call {
	call := newCall()
	if !c.Yes {
		call.Confirm = s.ask
	}
	return call
}

// ask is a tool.Confirm for the person at the terminal.
func (s *session) ask(question string) (bool, error) {
	fmt.Fprint(os.Stderr, question, " [y/N] ")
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
