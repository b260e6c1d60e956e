// Package verdict turns what happened in a run into its judgement. It does no I/O.
package verdict

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The suite's exit codes.
const (
	AsExpected    = 0
	Nonconforming = 1
	CouldNotTest  = 2
)

// Run is what happened.
type Run struct {
	// Target is the name and version that the server gave.
	Target   string
	Outcomes []Outcome
	// Obstacle is why the run could not start or finish, if it could not.
	Obstacle string
}

// Verdict is the judgement of a run. Every report is a rendering of it.
type Verdict struct {
	Target   string `json:"target"`
	ExitCode int    `json:"exit_code"`
	Obstacle string `json:"obstacle,omitempty"`
	// Specs judge behaviour and Shapes judge form, or a single bad member would fail every spec.
	Specs  []Outcome `json:"specs"`
	Shapes []Outcome `json:"shapes"`
	// Stale lists the known-failing patterns that name no check.
	Stale Patterns `json:"stale_patterns,omitempty"`
}

// Judge compares a run with the failures that were expected. catalog holds every check
// that the suite has, selected or not.
func Judge(run Run, knownFailing Patterns, catalog []Check) Verdict {
	v := Verdict{
		Target:   run.Target,
		Obstacle: run.Obstacle,
		Specs:    expect(run.Outcomes, knownFailing, catalog),
		Shapes:   expect(shapeOutcomes(run.Outcomes), knownFailing, catalog),
		Stale:    knownFailing.Unmatched(catalog),
	}
	if v.Obstacle == "" && Count(v.Specs, NotRun) == len(v.Specs) {
		v.Obstacle = "no spec ran"
	}
	all := slices.Concat(v.Specs, v.Shapes)
	switch {
	case v.Obstacle != "":
		v.ExitCode = CouldNotTest
	case Count(all, Failed)+Count(all, UnexpectedPass)+len(v.Stale) > 0:
		v.ExitCode = Nonconforming
	}
	return v
}

// Count counts the outcomes that have status.
func Count(outcomes []Outcome, status Status) int {
	count := 0
	for _, outcome := range outcomes {
		if outcome.Status == status {
			count++
		}
	}
	return count
}

// expect applies the known-failing list. A rule that is listed as a whole is expected to fail
// in at least one of its cases, and a case that is listed by its own ID is expected to fail itself.
func expect(outcomes []Outcome, knownFailing Patterns, catalog []Check) []Outcome {
	// unpassed counts each rule's cases that failed or did not run.
	unpassed := map[string]int{}
	for _, check := range catalog {
		unpassed[check.RuleID]++
	}
	for _, outcome := range outcomes {
		if outcome.Status == Passed {
			unpassed[outcome.RuleID]--
		}
	}
	judged := append([]Outcome{}, outcomes...)
	for i, outcome := range outcomes {
		excused := knownFailing.Match(outcome.RuleID) && unpassed[outcome.RuleID] > 0
		switch known := knownFailing.Select(outcome.Check); {
		case known && outcome.Status == Failed:
			judged[i].Status = KnownFailure
		case known && outcome.Status == Passed && !excused:
			judged[i].Status = UnexpectedPass
		}
	}
	return judged
}

// shapeOutcomes gives each tool that answered one outcome, which names each distinct fault once.
func shapeOutcomes(specs []Outcome) []Outcome {
	type tally struct {
		results int
		// firstSeen maps a fault to the spec that met it first.
		firstSeen map[string]string
	}
	tools := map[string]tally{}
	for _, spec := range slices.Backward(specs) {
		for _, shape := range spec.Shapes {
			tool := tools[shape.Tool]
			if tool.results++; tool.results == 1 {
				tool.firstSeen = map[string]string{}
			}
			for _, fault := range shape.Faults {
				tool.firstSeen[fault] = spec.ID
			}
			tools[shape.Tool] = tool
		}
	}
	var outcomes []Outcome
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		tool := tools[name]
		outcome := Outcome{Check: ShapeCheck(name), Status: Passed, ToolCalls: tool.results}
		var lines []string
		for _, fault := range slices.Sorted(maps.Keys(tool.firstSeen)) {
			outcome.Status = Failed
			lines = append(lines, fmt.Sprintf("%s (first in %s)", fault, tool.firstSeen[fault]))
		}
		outcome.Detail = strings.Join(lines, "\n")
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}
