package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// newSpinner returns a line of progress on stderr, which shows only on a terminal.
// It is no bar, since no command knows at its start how much there is to do.
func newSpinner(options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions(-1, append(options,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionClearOnFinish(),
	)...)
}

// progressWording says how far a command has come.
type progressWording func(done, total int, taken time.Duration) string

// newCallWithProgress returns a call that shows its progress, until it is finished.
func (s *setup) newCallWithProgress(describe progressWording) (call tool.Call, finish func()) {
	spinner := newSpinner()
	began := time.Now()
	call = newCall()
	call.Progress = func(done, total int) { spinner.Describe(describe(done, total, time.Since(began))) }
	return call, func() {
		_ = spinner.Finish()
		if s.ctx.Err() != nil && isTerminal(os.Stderr) {
			fmt.Fprintln(os.Stderr) // to get past the ^C
		}
	}
}

func feedProgress(done, total int, _ time.Duration) string {
	return fmt.Sprintf("%d of %d feeds", done, total)
}

func searchProgress(done, total int, _ time.Duration) string {
	return fmt.Sprintf("%d of at most %d pages", done, total)
}

// saveProgress gives the least time that is left, since each page may link to more.
func saveProgress(done, total int, taken time.Duration) string {
	const enoughToJudge = 10
	count := fmt.Sprintf("%d pages read, %d known to be left", done, total-done)
	left := taken / time.Duration(max(done, 1)) * time.Duration(total-done)
	if done < enoughToJudge || left < time.Second {
		return count
	}
	return fmt.Sprintf("%s: %s or more", count, tool.Roughly(left))
}
