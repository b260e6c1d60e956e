package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// A brokenRule has at least one case that failed.
type brokenRule struct {
	failures []verdict.Outcome
	cases    int
}

func brokenRules(outcomes []verdict.Outcome) []brokenRule {
	var ids []string
	rules := map[string]brokenRule{}
	for _, outcome := range outcomes {
		rule := rules[outcome.RuleID]
		rule.cases++
		if outcome.Status == verdict.Failed {
			rule.failures = append(rule.failures, outcome)
			ids = append(ids, outcome.RuleID)
		}
		rules[outcome.RuleID] = rule
	}
	var broken []brokenRule
	for i, id := range ids {
		if slices.Index(ids, id) == i {
			broken = append(broken, rules[id])
		}
	}
	return broken
}

func writeSummary(out *strings.Builder, broken []brokenRule) {
	if len(broken) == 0 {
		return
	}
	fmt.Fprintf(out, "Broken rules (%d), with the cases that failed:\n", len(broken))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, rule := range broken {
		first := rule.failures[0]
		fmt.Fprintf(table, "  %d of %d\t%s\t%s\n", len(rule.failures), rule.cases, first.RuleID, first.Rule)
	}
	table.Flush()
	out.WriteString("\n")
}

// writeFailure explains the first case that failed, since one fault is usually behind them all.
func writeFailure(out *strings.Builder, rule brokenRule, withTranscript bool) {
	first := rule.failures[0]
	if !withTranscript {
		first.Transcript = nil
	}
	fmt.Fprintf(out, "FAIL %s\n%s", first.ID, indent(explain(first)))
	var others []string
	for _, failure := range rule.failures[1:] {
		others = append(others, strings.TrimPrefix(failure.ID, failure.RuleID+"/"))
	}
	if others != nil {
		fmt.Fprintf(out, "  Also fails: %s\n", strings.Join(others, ", "))
	}
	out.WriteString("\n")
}
