package report

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Progress shows how far a run has come: on a terminal as one line that changes, and in a log
// as a new line every few seconds.
type Progress struct {
	out        io.Writer
	isTerminal bool
	shown      time.Time

	total, done, failed int
}

const (
	logInterval = 5 * time.Second
	eraseLine   = "\r\x1b[K"
)

// NewProgress counts towards total specs.
func NewProgress(out *os.File, total int) *Progress {
	return &Progress{out: out, isTerminal: term.IsTerminal(int(out.Fd())), shown: time.Now(), total: total}
}

// Add counts a spec that has ended.
func (p *Progress) Add(outcome verdict.Outcome) {
	p.done++
	if outcome.Status == verdict.Failed {
		p.failed++
	}
	line := fmt.Sprintf("%d of %d specs, %d failed", p.done, p.total, p.failed)
	switch {
	case p.isTerminal:
		fmt.Fprint(p.out, eraseLine+line)
	case time.Since(p.shown) >= logInterval:
		fmt.Fprintln(p.out, line)
		p.shown = time.Now()
	}
}

// Clear makes room for the report.
func (p *Progress) Clear() {
	if p.isTerminal {
		fmt.Fprint(p.out, eraseLine)
	}
}
