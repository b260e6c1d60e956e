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
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// print writes content to stdout and our remarks to stderr. An answer that is not content fails the command.
func (s *session) print(result any) error {
	var outcome error
	switch result.(type) {
	case *model.ErrorResult, *model.Prompt, *model.Redirect, *model.Challenge:
		outcome = errReported
	}
	if s.json {
		if err := window.Encode(os.Stdout, result); err != nil {
			return err
		}
		return outcome
	}
	form := plaintext.Of(result)
	if outcome != nil {
		fmt.Fprint(os.Stderr, inTerminalTerms.Replace(form.Ours()), form.Theirs())
		return outcome
	}
	fmt.Fprint(os.Stderr, inTerminalTerms.Replace(form.Ours()))
	_, err := fmt.Print(content.Sanitize(form.Theirs()))
	return err
}

// Advice is written for a model, and names tools. A person has commands instead.
var inTerminalTerms = strings.NewReplacer(
	"Tell the user. Only if they accept the new certificate, pin presented_fingerprint with gemini_trust_update.", "If you accept the new certificate, run: gopher-mcp trust remove HOST",
	"smolnet_read", "gopher-mcp read",
	"gemini_client_cert_update", "gopher-mcp identity create",
	"gemini_client_cert_list", "gopher-mcp identity list",
	"gemini_trust_list", "gopher-mcp trust list",
	"The user can", "You can",
	"answer as input", "answer as --input",
	"the call with offset", "the command with --offset",
)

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

// ask is a keyring.Confirm for the person at the terminal.
func (s *session) ask(question string) (bool, error) {
	fmt.Fprint(os.Stderr, question, " [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		if word == "y" || word == "yes" {
			return true, nil
		}
	case <-s.ctx.Done():
	}
	fmt.Fprintln(os.Stderr)
	return false, fault.New(model.CodeUserDeclined, "Not confirmed, so nothing was changed.")
}

func agreed(string) (bool, error) { return true, nil }
