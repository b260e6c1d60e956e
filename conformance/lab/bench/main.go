// Command bench measures an MCP server for Gopher and Gemini as a black box, and prints Markdown tables.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

type options struct {
	Command []string       `arg:"" help:"The command that serves MCP on stdio, after --."`
	Compare string         `placeholder:"COMMAND" help:"A second server for the side section. It is split at spaces."`
	Only    []string       `enum:"side,wide,goals,tokens" default:"side,wide,goals,tokens" help:"The sections to run: ${enum}."`
	Rows    *regexp.Regexp `default:"." placeholder:"REGEXP" help:"Run only the rows whose name matches."`
	Time    time.Duration  `default:"2s" help:"How long to repeat a side row. Each other figure gets a tenth of it."`
}

// bench is one run.
type bench struct {
	options
	ctx      context.Context
	subject  target.Target
	failures int
}

func main() {
	var b bench
	kong.Parse(&b.options, kong.Name("bench"), kong.Description(
		"Measure an MCP server against fake servers on loopback. A wrong result fails the run; a missed goal does not."))
	// Collections here would take a core from the server that is being timed.
	debug.SetGCPercent(400)
	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	b.subject = target.Target{Command: b.Command}
	b.run()
	stop()
	if b.failures > 0 {
		fmt.Fprintln(os.Stderr, "\nRows that failed:", b.failures)
		os.Exit(1)
	}
}

func (b *bench) run() {
	fmt.Printf("Measured on %s/%s with %d cores.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if !usage.Available {
		fmt.Println("CPU and memory are measured only on Linux.")
	}
	for _, section := range []struct {
		name string
		run  func()
	}{{"side", b.side}, {"wide", b.wide}, {"goals", b.goals}, {"tokens", b.tokens}} {
		if slices.Contains(b.Only, section.name) {
			section.run()
		}
	}
}

// row runs measure in a lab of its own, if the row is selected. A failure is reported, and the run goes on.
func (b *bench) row(name string, measure func(*lab)) {
	if !b.Rows.MatchString(name) || b.ctx.Err() != nil {
		return
	}
	if err := inLab(b.ctx, measure); err != nil {
		b.failures++
		fmt.Fprintf(os.Stderr, "FAILED %s: %s\n", name, strings.TrimSpace(err.Error()))
	}
}
