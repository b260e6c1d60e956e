package verdict

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func outcome(id string, status Status, shapes ...Shape) Outcome {
	return Outcome{Check: check(id), Status: status, Shapes: shapes}
}

// check reads what follows "/case" in id as the case of a rule.
func check(id string) Check {
	rule, _, _ := strings.Cut(id, "/case")
	return Check{ID: id, RuleID: rule, Level: Core}
}

func TestAKnownFailingRuleWithCases(t *testing.T) {
	catalog := []Check{check("a/case1"), check("a/case2"), check("a/deeper")}
	mixed := []Outcome{outcome("a/case1", Passed), outcome("a/case2", Failed)}
	mended := []Outcome{outcome("a/case1", Passed), outcome("a/case2", Passed)}
	for _, c := range []struct {
		name     string
		outcomes []Outcome
		known    Pattern
		statuses []Status
	}{
		{"one failing case is enough", mixed, "a", []Status{Passed, KnownFailure}},
		{"so it is under a wildcard", mixed, "a*", []Status{Passed, KnownFailure}},
		{"every case passes", mended, "a", []Status{UnexpectedPass, UnexpectedPass}},
		{"the failing case may not have run", mixed[:1], "a", []Status{Passed}},
		{"a case that is named must fail", mixed, "a/case1", []Status{UnexpectedPass, Failed}},
		{"a longer ID is another rule", []Outcome{outcome("a/deeper", Failed)}, "a", []Status{Failed}},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := Judge(Run{Outcomes: c.outcomes}, Patterns{c.known}, catalog)
			var statuses []Status
			for _, judged := range v.Specs {
				statuses = append(statuses, judged.Status)
			}
			g := NewWithT(t)
			g.Expect(statuses).To(Equal(c.statuses))
			g.Expect(v.Stale).To(BeEmpty())
		})
	}
}

func TestJudge(t *testing.T) {
	catalog := []Check{check("a/1"), check("a/2"), check("b/1"), ShapeCheck("fetch")}
	faulty := Shape{Tool: "fetch", Faults: []string{"missing kind"}}
	for name, c := range map[string]struct {
		run      Run
		known    Patterns
		exitCode int
		statuses []Status
	}{
		"all pass":          {Run{Outcomes: []Outcome{outcome("a/1", Passed), outcome("a/2", NotRun)}}, nil, AsExpected, []Status{Passed, NotRun}},
		"a failure":         {Run{Outcomes: []Outcome{outcome("a/1", Passed), outcome("a/2", Failed)}}, nil, Nonconforming, []Status{Passed, Failed}},
		"a known failure":   {Run{Outcomes: []Outcome{outcome("a/1", Failed)}}, Patterns{"a/*"}, AsExpected, []Status{KnownFailure}},
		"unexpected pass":   {Run{Outcomes: []Outcome{outcome("a/1", Failed), outcome("a/2", Passed)}}, Patterns{"a/*"}, Nonconforming, []Status{KnownFailure, UnexpectedPass}},
		"known but not run": {Run{Outcomes: []Outcome{outcome("a/1", Passed), outcome("a/2", NotRun)}}, Patterns{"a/2", "b/1"}, AsExpected, []Status{Passed, NotRun}},
		"a stale pattern":   {Run{Outcomes: []Outcome{outcome("a/1", Passed)}}, Patterns{"c/*"}, Nonconforming, []Status{Passed}},
		"a shape fault":     {Run{Outcomes: []Outcome{outcome("a/1", Passed, faulty)}}, nil, Nonconforming, []Status{Passed, Failed}},
		"a known shape":     {Run{Outcomes: []Outcome{outcome("a/1", Passed, faulty)}}, Patterns{"shape/*"}, AsExpected, []Status{Passed, KnownFailure}},
		"no specs":          {Run{}, nil, CouldNotTest, nil},
		"none ran":          {Run{Outcomes: []Outcome{outcome("a/1", NotRun)}}, nil, CouldNotTest, []Status{NotRun}},
		"given up":          {Run{Outcomes: []Outcome{outcome("a/1", Failed)}, Obstacle: "hung"}, Patterns{"*"}, CouldNotTest, []Status{KnownFailure}},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			v := Judge(c.run, c.known, catalog)
			var statuses []Status
			for _, judged := range append(v.Specs, v.Shapes...) {
				statuses = append(statuses, judged.Status)
			}
			g.Expect(statuses).To(Equal(c.statuses))
			g.Expect(v.ExitCode).To(Equal(c.exitCode))
			g.Expect(v.Obstacle != "").To(Equal(c.exitCode == CouldNotTest))
		})
	}
}

func TestEachShapeFaultIsNamedOnce(t *testing.T) {
	v := Judge(Run{Outcomes: []Outcome{
		outcome("a/1", Passed, Shape{Tool: "fetch", Faults: []string{"y"}}, Shape{Tool: "list"}),
		outcome("a/2", Passed, Shape{Tool: "fetch", Faults: []string{"x", "y"}}),
	}}, nil, nil)
	NewWithT(t).Expect(v.Shapes).To(Equal([]Outcome{
		{Check: ShapeCheck("fetch"), Status: Failed, ToolCalls: 2, Detail: "x (first in a/2)\ny (first in a/1)"},
		{Check: ShapeCheck("list"), Status: Passed, ToolCalls: 1},
	}))
}

func TestPatterns(t *testing.T) {
	g := NewWithT(t)
	patterns := ParsePatterns("# all of it\r\n\r\n  gemini/* # why\r\n*/tls-1.2\n")
	g.Expect(patterns).To(Equal(Patterns{"gemini/*", "*/tls-1.2"}))
	for id, matches := range map[string]bool{"gemini/trust/changed": true, "a/b/tls-1.2": true, "a/tls-1x2": false, "x/gemini/a": false, "a/tls-1.2x": false} {
		g.Expect(patterns.Match(id)).To(Equal(matches), id)
	}
}

func TestLevelsAreCumulative(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Standard.Includes(Core)).To(BeTrue())
	g.Expect(Standard.Includes(Standard)).To(BeTrue())
	g.Expect(Standard.Includes(Extended)).To(BeFalse())
}
