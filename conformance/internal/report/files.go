package report

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"strconv"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// JSON writes the whole verdict.
func JSON(w io.Writer, v verdict.Verdict) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

type junitSuites struct {
	XMLName xml.Name     `xml:"testsuites"`
	Suites  []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Seconds string     `xml:"time,attr,omitempty"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

func note(message, body string) *junitNote {
	return &junitNote{Message: inert(message), Body: inert(body)}
}

// JUnit writes the verdict as JUnit XML. It holds a failure or an error exactly when the exit code is not 0.
func JUnit(w io.Writer, v verdict.Verdict) error {
	var document junitSuites
	for _, group := range groups(v) {
		suite := junitSuite{Name: group.name}
		for _, outcome := range group.outcomes {
			suite.add(caseOf(outcome))
		}
		document.Suites = append(document.Suites, suite)
	}
	run := junitSuite{Name: "run"}
	for _, pattern := range v.Stale {
		run.add(junitCase{Name: inert(string(pattern)), Failure: note(stalePattern, "")})
	}
	if v.Obstacle != "" {
		run.add(junitCase{Name: "could-not-test", Error: note("could not test", v.Obstacle)})
	}
	if run.Tests > 0 {
		document.Suites = append(document.Suites, run)
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(data)+"\n")
	return err
}

func caseOf(outcome verdict.Outcome) junitCase {
	c := junitCase{Name: outcome.ID, Seconds: strconv.FormatFloat(outcome.Duration.Seconds(), 'f', 3, 64)}
	switch outcome.Status {
	case verdict.Failed:
		c.Failure = note(outcome.Rule, explain(outcome))
	case verdict.UnexpectedPass:
		c.Failure = note(unexpectedPass, "")
	case verdict.KnownFailure:
		c.Skipped = note("known failure", explain(outcome))
	case verdict.NotRun:
		c.Skipped = note(outcome.Detail, "")
	}
	return c
}

func (s *junitSuite) add(c junitCase) {
	c.Class = s.Name
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}
