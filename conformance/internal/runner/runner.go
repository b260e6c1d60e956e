// Package runner runs the specs under Ginkgo from a program, and reads Ginkgo's report as outcomes.
package runner

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/gophermcp/gopher-mcp/conformance/internal/catalog"
	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Run runs the selected specs, and tells ended of each. The outcomes are in the order of selected.
// Ginkgo allows one run in a process.
func Run(config harness.Config, selected []verdict.Check, ended func(verdict.Outcome)) verdict.Run {
	var run verdict.Run
	outcomes := map[string]verdict.Outcome{}

	catalog.Narrow(selected)
	harness.Prepare()
	ginkgo.BeforeSuite(func(ctx ginkgo.SpecContext) {
		run.Target = harness.MeetTarget(ctx, config)
	})
	ginkgo.ReportAfterEach(func(spec ginkgo.SpecReport) {
		if spec.NumAttempts > 0 {
			outcome := outcomeOf(spec)
			outcomes[outcome.ID] = outcome
			ended(outcome)
		}
	})
	ginkgo.ReportAfterSuite("obstacle", func(report ginkgo.Report) {
		run.Obstacle = obstacleIn(report)
	})

	// Ginkgo has no switch for its console output, which knows nothing of known failures.
	formatter.ColorableStdOut = io.Discard
	ginkgo.RunSpecs(ginkgoT{}, "gopher-mcp", suiteConfig(selected), types.NewDefaultReporterConfig())

	if run.Target == "" {
		return run
	}
	for _, check := range selected {
		outcome, ran := outcomes[check.ID]
		if !ran {
			outcome = verdict.Outcome{Check: check, Status: verdict.NotRun, Detail: abandoned}
		}
		run.Outcomes = append(run.Outcomes, outcome)
	}
	return run
}

// ginkgoT stands in for a *testing.T. Every failure that it would hear of is in the report.
type ginkgoT struct{}

func (ginkgoT) Fail() {}

func suiteConfig(selected []verdict.Check) types.SuiteConfig {
	config := types.NewDefaultSuiteConfig()
	// One order for every run, so that a report can be reproduced.
	config.RandomSeed = 1
	config.GracePeriod = 5 * time.Second
	// Each wait has its own timeout, so the run needs none.
	config.Timeout = 0
	for _, check := range selected {
		config.FocusStrings = append(config.FocusStrings, catalog.Focus(check.ID))
	}
	return config
}

const abandoned = "the run was abandoned"

// obstacleIn is why the run could not start or finish, or empty.
func obstacleIn(report ginkgo.Report) string {
	for _, node := range report.SpecReports {
		failedOutsideSpec := node.LeafNodeType != types.NodeTypeIt && node.Failed()
		if failedOutsideSpec || node.State == types.SpecStateAborted {
			return failureOf(node)
		}
	}
	return cmp.Or(report.SpecialSuiteFailureReasons...)
}

func outcomeOf(spec ginkgo.SpecReport) verdict.Outcome {
	outcome := verdict.Outcome{Check: catalog.CheckOf(spec), Duration: spec.RunTime}
	for _, entry := range spec.ReportEntries {
		if evidence, is := entry.GetRawValue().(harness.Evidence); is {
			outcome.ToolCalls = evidence.ToolCalls
			outcome.Shapes = evidence.Shapes
		}
	}
	switch spec.State {
	case types.SpecStatePassed:
		outcome.Status = verdict.Passed
	case types.SpecStateSkipped:
		outcome.Status = verdict.NotRun
		outcome.Detail = spec.Failure.Message
	case types.SpecStateInterrupted, types.SpecStateAborted:
		outcome.Status = verdict.NotRun
		outcome.Detail = abandoned
	default:
		outcome.Status = verdict.Failed
		outcome.Detail = failureOf(spec)
		outcome.Transcript = transcriptOf(spec)
	}
	return outcome
}

func failureOf(node ginkgo.SpecReport) string {
	if node.State == types.SpecStatePanicked {
		return fmt.Sprintf("the spec panicked at %s: %s", node.Failure.Location, node.Failure.ForwardedPanic)
	}
	return node.Failure.Message
}

// maxTranscript keeps the end of a long transcript, where the failure is.
const maxTranscript = 80

func transcriptOf(spec ginkgo.SpecReport) []string {
	lines := strings.FieldsFunc(spec.CapturedGinkgoWriterOutput, func(r rune) bool { return r == '\n' })
	return lines[max(0, len(lines)-maxTranscript):]
}
