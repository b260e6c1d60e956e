package conformance_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// The tests run the suite as a user does, as a program: Ginkgo allows one run in a process.
var programs testbuild.Builder

func server(t *testing.T) string { return programs.Path(t, testbuild.Server) }
func suite(t *testing.T) string  { return programs.Path(t, testbuild.Suite) }

// stub is the command of the stub with that name.
func stub(t *testing.T, name string, args ...string) []string {
	return append([]string{"--", programs.Path(t, testbuild.Stub), name}, args...)
}

// mutate, as the first argument, makes the test binary a relay instead.
const mutate = "mutate"

// mutated is the command of the server as the named mutant.
func mutated(t *testing.T, name string) []string {
	return []string{"--", os.Args[0], mutate, name, server(t)}
}

func TestMain(m *testing.M) {
	if len(os.Args) > 3 && os.Args[1] == mutate {
		if err := relay(os.Args[2], os.Args[3:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(3)
		}
		return
	}
	programs.Run(m, "..")
}

// run is one run of the suite: its JSON report and what it printed.
type run struct {
	verdict.Verdict
	output string
}

func runSuite(t *testing.T, args ...string) run {
	t.Helper()
	g := NewWithT(t)
	report := filepath.Join(t.TempDir(), "report.json")
	cmd := exec.CommandContext(t.Context(), suite(t), append([]string{"--json", report}, args...)...)
	output, _ := cmd.CombinedOutput()
	r := run{output: string(output)}
	data, err := os.ReadFile(report)
	g.Expect(err).NotTo(HaveOccurred(), r.output)
	g.Expect(json.Unmarshal(data, &r.Verdict)).To(Succeed())
	g.Expect(cmd.ProcessState.ExitCode()).To(Equal(r.ExitCode), r.output)
	return r
}

// ids lists the rules that have status in any of their cases, and the shapes that have it.
func (r run) ids(status verdict.Status) []string {
	ruleIDs := map[string]string{}
	for _, check := range everyCheck() {
		ruleIDs[check.ID] = check.RuleID
	}
	var ids []string
	for _, outcome := range append(r.Specs, r.Shapes...) {
		if outcome.Status == status {
			ids = append(ids, cmp.Or(ruleIDs[outcome.ID], outcome.ID))
		}
	}
	return ids
}

func (r run) mustConform(t *testing.T) {
	t.Helper()
	if r.ExitCode != verdict.AsExpected {
		t.Fatal("\n" + r.output)
	}
	t.Log("\n" + strings.TrimSpace(r.output))
}
