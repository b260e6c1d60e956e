package verdict

import (
	"slices"
	"time"
)

// Level is how much of the contract a run covers. Each includes those before it.
type Level string

// The levels, in order.
const (
	Core     Level = "core"
	Standard Level = "standard"
	Extended Level = "extended"
)

// Levels lists the levels in order.
var Levels = []Level{Core, Standard, Extended}

// Includes reports whether a run at l covers the checks of other.
func (l Level) Includes(other Level) bool {
	return slices.Index(Levels, other) <= slices.Index(Levels, l)
}

// Check is one rule that a target is held to.
type Check struct {
	ID string `json:"id"`
	// RuleID is the ID without its case. The cases of one rule share it.
	RuleID string `json:"-"`
	Level  Level  `json:"level,omitempty"`
	Rule   string `json:"rule"`
	Source string `json:"source"`
}

// ShapeCheck is the rule that all of one tool's results fit its schemas. It has no
// level: it is judged on whatever results the selected specs produce.
func ShapeCheck(tool string) Check {
	return Check{
		ID:     "shape/" + tool,
		RuleID: "shape/" + tool,
		Rule:   "Every result of " + tool + " is valid under the published and the advertised output schema.",
		Source: "generated/spec/tools.strict.json",
	}
}

// Status is what became of a check.
type Status string

// A run yields the first three. The known-failing list turns them into the last two.
const (
	Passed         Status = "passed"
	Failed         Status = "failed"
	NotRun         Status = "not_run"
	KnownFailure   Status = "known_failure"
	UnexpectedPass Status = "unexpected_pass"
)

// Outcome is a check with its status and evidence.
type Outcome struct {
	Check
	Status Status `json:"status"`
	// Detail is the expected and actual values of a failure, or why the check was not run.
	Detail string `json:"detail,omitempty"`
	// Transcript is what the target and the fakes sent and received. Only failures keep it.
	Transcript []string      `json:"transcript,omitempty"`
	ToolCalls  int           `json:"tool_calls"`
	Duration   time.Duration `json:"duration_ns"`
	// Shapes has an entry for each tool result that the spec saw.
	Shapes []Shape `json:"-"`
}

// Shape is the validation of one tool result.
type Shape struct {
	Tool string
	// Kind is empty for a batch.
	Kind   string
	Faults []string
}
