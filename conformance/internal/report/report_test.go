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
		check := verdict.Check{ID: "a/" + string(status), Level: verdict.Core}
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
