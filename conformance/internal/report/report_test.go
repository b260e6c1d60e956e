package report

import (
	"encoding/xml"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

const hostile = "</failure>\x1b[2J\x00\u202e\r"

func everyStatus() verdict.Verdict {
	v := verdict.Verdict{Target: hostile, ExitCode: verdict.CouldNotTest, Obstacle: hostile, Stale: verdict.Patterns{"gone/*"}}
	for _, status := range []verdict.Status{verdict.Passed, verdict.Failed, verdict.KnownFailure, verdict.UnexpectedPass, verdict.NotRun} {
		check := verdict.Check{ID: "a/" + string(status), RuleID: "a/" + string(status), Level: verdict.Core}
		v.Specs = append(v.Specs, verdict.Outcome{Check: check, Status: status, Detail: hostile, Transcript: []string{hostile}})
	}
	return v
}

func TestTextShowsWhatNeedsAttentionAsPlainText(t *testing.T) {
	g := NewWithT(t)
	var out strings.Builder
	g.Expect(Text(&out, everyStatus())).To(Succeed())
	g.Expect(out.String()).To(And(
		ContainSubstring("FAIL a/failed"), ContainSubstring("UNEXPECTED PASS a/unexpected_pass"), ContainSubstring("STALE gone/*"),
		MatchRegexp(`core( +1){5}\n`), ContainSubstring(`Could not test: </failure>\x1b[2J\x00\u202e\r`),
		Not(ContainSubstring("a/known_failure")), Not(MatchRegexp("[\x00\r\x1b\u202e]")),
	))
}

func TestTextOpensWithTheBrokenRulesAndExplainsEachOnce(t *testing.T) {
	spec := func(rule, name string, status verdict.Status) verdict.Outcome {
		check := verdict.Check{ID: rule + "/" + name, RuleID: rule, Level: verdict.Core, Rule: "Of " + rule + ".", Source: "page"}
		return verdict.Outcome{Check: check, Status: status, Detail: "expected " + name, Transcript: []string{"sent " + name}}
	}
	v := verdict.Verdict{Target: "server 1", ExitCode: verdict.Nonconforming, Specs: []verdict.Outcome{
		spec("ends", "cr", verdict.Passed), spec("ends", "crlf", verdict.Failed), spec("ends", "lf", verdict.Failed),
		spec("kept", "one", verdict.Passed),
		spec("x", "one", verdict.Failed),
	}}
	g := NewWithT(t)
	var out strings.Builder
	g.Expect(Text(&out, v)).To(Succeed())
	g.Expect(out.String()).To(Equal(`Target: server 1
        passed  failed  known failure  unexpected pass  not run
  core       2       3              0                0        0

Broken rules (2), with the cases that failed:
  2 of 3  ends  Of ends.
  1 of 1  x     Of x.

FAIL ends/crlf
  Rule:   Of ends.
  Source: page
  expected crlf
  Transcript:
    sent crlf
  Also fails: lf

FAIL x/one
  Rule:   Of x.
  Source: page
  expected one
  Transcript:
    sent one

Nonconforming.
`))
}

func TestTextExplainsEveryRuleAndHasTranscriptsOfTheFirstTen(t *testing.T) {
	var v verdict.Verdict
	for id := range strings.SplitSeq("abcdefghijkl", "") {
		check := verdict.Check{ID: id, RuleID: id}
		v.Specs = append(v.Specs, verdict.Outcome{Check: check, Status: verdict.Failed, Detail: "expected", Transcript: []string{"sent"}})
	}
	g := NewWithT(t)
	var out strings.Builder
	g.Expect(Text(&out, v)).To(Succeed())
	g.Expect(strings.Count(out.String(), "  expected\n")).To(Equal(12))
	g.Expect(strings.Count(out.String(), "  sent\n")).To(Equal(10))
}

func TestJUnitCountsWhatFailsTheRun(t *testing.T) {
	g := NewWithT(t)
	var out strings.Builder
	g.Expect(JUnit(&out, everyStatus())).To(Succeed())
	var parsed junitSuites
	g.Expect(xml.Unmarshal([]byte(out.String()), &parsed)).To(Succeed())
	g.Expect(parsed.Suites).To(HaveExactElements(
		And(HaveField("Name", "core"), HaveField("Tests", 5), HaveField("Failures", 2), HaveField("Skipped", 2), HaveField("Errors", 0)),
		And(HaveField("Name", "run"), HaveField("Failures", 1), HaveField("Errors", 1)),
	))
	g.Expect(parsed.Suites[0].Cases[1].Failure.Body).To(ContainSubstring(`</failure>\x1b[2J`))
}
