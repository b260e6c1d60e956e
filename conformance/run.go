// Package conformance tests any implementation of the gopher-mcp tools as a black box.
// docs/conformance.md is the guide.
package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/catalog"
	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/report"
	"github.com/gophermcp/gopher-mcp/conformance/internal/runner"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs" // It declares the specs.
)

// Options says what to test and where the reports go. The tags make it the command line too.
type Options struct {
	Command []string `arg:"" optional:"" help:"The command that serves MCP on stdio, after --."`
	URL     string   `placeholder:"URL" help:"Test a running streamable HTTP server instead of a command."`
	Token   string   `env:"GOPHER_MCP_AUTH_TOKEN" help:"Bearer token for --url."`

	Level        string        `enum:"core,standard,extended" default:"standard" help:"How much to test: ${enum}. Each includes those before it."`
	Run          []string      `placeholder:"PATTERN" help:"Run only the specs whose ID matches; * stands for any text. Repeatable."`
	KnownFailing string        `placeholder:"FILE" help:"Patterns, one a line, for the checks that are expected to fail."`
	Timeout      time.Duration `default:"20s" help:"How long to wait for each answer from the target."`

	JUnit string `name:"junit" placeholder:"FILE" help:"Also write the report as JUnit XML."`
	JSON  string `placeholder:"FILE" help:"Also write the report as JSON."`

	List     bool `help:"List the selected specs instead of running them."`
	Settings bool `help:"Print the settings that a server given by --url must run under."`
}

// Run tests the target, writes the reports and returns the exit code: 0 for as expected,
// 1 for nonconforming, 2 for could not test. A process can run the specs only once.
func Run(options Options, out io.Writer) int {
	code, err := run(options, out)
	if err != nil {
		fmt.Fprintln(out, "Could not test:", err)
		return verdict.CouldNotTest
	}
	return code
}

func run(options Options, out io.Writer) (code int, err error) {
	if options.Settings {
		_, err := fmt.Fprintln(out, strings.Join(target.Base().Environ(), "\n"))
		return verdict.AsExpected, err
	}
	every := catalog.Checks()
	selected, err := choose(options, every)
	if err != nil {
		return 0, err
	}
	if options.List {
		return verdict.AsExpected, report.List(out, selected)
	}
	judged, err := judge(options, selected, every)
	if err != nil {
		return 0, err
	}
	return judged.ExitCode, errors.Join(
		report.Text(out, judged),
		writeReport(options.JSON, report.JSON, judged),
		writeReport(options.JUnit, report.JUnit, judged),
	)
}

// choose selects specs by level and ID. A pattern that selects nothing is a mistake, not a pass.
func choose(options Options, every []verdict.Check) ([]verdict.Check, error) {
	level := cmp.Or(verdict.Level(options.Level), verdict.Standard)
	patterns := verdict.ParsePatterns(strings.Join(options.Run, "\n"))
	selected := slices.DeleteFunc(slices.Clone(every), func(check verdict.Check) bool {
		wanted := patterns == nil || patterns.Select(check)
		return !wanted || !level.Includes(check.Level)
	})
	if unmatched := patterns.Unmatched(selected); len(unmatched) > 0 {
		return nil, fmt.Errorf("no spec at level %s matches %q; --list shows them", level, unmatched)
	}
	return selected, nil
}

func judge(options Options, selected, every []verdict.Check) (verdict.Verdict, error) {
	if (options.URL == "") == (len(options.Command) == 0) {
		return verdict.Verdict{}, errors.New("name one target: a command after --, or --url")
	}
	var knownFailing verdict.Patterns
	if options.KnownFailing != "" {
		text, err := os.ReadFile(options.KnownFailing)
		if err != nil {
			return verdict.Verdict{}, err
		}
		knownFailing = verdict.ParsePatterns(string(text))
	}
	published, err := shape.Published()
	if err != nil {
		return verdict.Verdict{}, err
	}
	for _, tool := range published {
		every = append(every, verdict.ShapeCheck(tool.Name))
	}
	config := harness.Config{
		Target:  target.Target{Command: options.Command, URL: options.URL, Token: options.Token},
		Timeout: cmp.Or(options.Timeout, harness.DefaultTimeout),
	}
	progress := report.NewProgress(os.Stderr, len(selected))
	happened := runner.Run(config, selected, progress.Add)
	progress.Clear()
	return verdict.Judge(happened, knownFailing, every), nil
}

func writeReport(path string, render func(io.Writer, verdict.Verdict) error, judged verdict.Verdict) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(render(file, judged), file.Close())
}
