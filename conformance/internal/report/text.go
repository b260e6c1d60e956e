// Package report renders a verdict for a terminal, for CI and for programs.
package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

var conclusions = map[int]string{
	verdict.AsExpected:    "As expected.",
	verdict.Nonconforming: "Nonconforming.",
	verdict.CouldNotTest:  "Could not test: ",
}

// maxTranscripts keeps the report of a server that breaks many rules readable.
const maxTranscripts = 10

// Text writes the counts and a line for each rule that is broken, then what needs attention, and the conclusion.
func Text(w io.Writer, v verdict.Verdict) error {
	var out strings.Builder
	outcomes := slices.Concat(v.Specs, v.Shapes)
	broken := brokenRules(outcomes)
	if len(v.Specs) > 0 {
		fmt.Fprintf(&out, "Target: %s\n", v.Target)
		writeCounts(&out, v)
		out.WriteString("\n")
	}
	writeSummary(&out, broken)
	for i, rule := range broken {
		if i == maxTranscripts {
			out.WriteString("The rest have no transcript here. Pass an ID to --run for it, or use --json.\n\n")
		}
		writeFailure(&out, rule, i < maxTranscripts)
	}

	notRun := map[string]int{}
	for _, outcome := range outcomes {
		switch outcome.Status {
		case verdict.UnexpectedPass:
			fmt.Fprintf(&out, "UNEXPECTED PASS %s: %s\n\n", outcome.ID, unexpectedPass)
		case verdict.NotRun:
			notRun[outcome.Detail]++
		}
	}
	for _, pattern := range v.Stale {
		fmt.Fprintf(&out, "STALE %s: %s\n\n", pattern, stalePattern)
	}
	for _, reason := range slices.Sorted(maps.Keys(notRun)) {
		fmt.Fprintf(&out, "NOT RUN (%d): %s\n\n", notRun[reason], reason)
	}
	fmt.Fprintf(&out, "%s%s\n", conclusions[v.ExitCode], v.Obstacle)
	_, err := io.WriteString(w, inert(out.String()))
	return err
}

const (
	unexpectedPass = "it is listed as known to fail; remove it from the list"
	stalePattern   = "this known-failing pattern matches no check"
)

func writeCounts(out *strings.Builder, v verdict.Verdict) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tpassed\tfailed\tknown failure\tunexpected pass\tnot run\t")
	for _, group := range groups(v) {
		fmt.Fprintf(table, "%s\t", group.name)
		for _, status := range []verdict.Status{verdict.Passed, verdict.Failed, verdict.KnownFailure, verdict.UnexpectedPass, verdict.NotRun} {
			fmt.Fprintf(table, "%d\t", verdict.Count(group.outcomes, status))
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}

type group struct {
	name     string
	outcomes []verdict.Outcome
}

// groups splits a verdict into its levels and its shapes, leaving out what is empty.
func groups(v verdict.Verdict) []group {
	var all []group
	for _, level := range verdict.Levels {
		outcomes := slices.DeleteFunc(slices.Clone(v.Specs), func(o verdict.Outcome) bool { return o.Level != level })
		all = append(all, group{string(level), outcomes})
	}
	all = append(all, group{"shapes", v.Shapes})
	return slices.DeleteFunc(all, func(g group) bool { return len(g.outcomes) == 0 })
}

func explain(outcome verdict.Outcome) string {
	text := fmt.Sprintf("Rule:   %s\nSource: %s\n%s\n", outcome.Rule, outcome.Source, outcome.Detail)
	if len(outcome.Transcript) > 0 {
		text += "Transcript:\n" + indent(strings.Join(outcome.Transcript, "\n")+"\n")
	}
	return text
}

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString("  " + line)
	}
	return out.String()
}

// inert escapes whatever a terminal or an XML parser would not treat as plain text.
// Much of a report is the target's words.
func inert(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\n' || unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}

// List writes one line for each check.
func List(w io.Writer, checks []verdict.Check) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, check := range checks {
		fmt.Fprintf(table, "%s\t%s\t%s [%s]\n", check.ID, check.Level, check.Rule, check.Source)
	}
	return table.Flush()
}
