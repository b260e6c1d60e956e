package conformance_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// The tests run the suite as a user does, as a program: Ginkgo allows one run in a process.
var server, suite string

// impersonate, as the first argument, makes the test binary play a target instead.
const impersonate = "impersonate"

var roles = map[string]func(name string, args []string) error{"mutant": relay, "stub": stub}

// playing is the command of a target that the test binary plays.
func playing(role, name string, args ...string) []string {
	return append([]string{"--", os.Args[0], impersonate, role, name}, args...)
}

func TestMain(m *testing.M) {
	if len(os.Args) > 3 && os.Args[1] == impersonate {
		if err := roles[os.Args[2]](os.Args[3], os.Args[4:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(3)
		}
		return
	}
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "conformance-test-")
	if err != nil {
		fmt.Println(err)
		return 1
	}
	defer os.RemoveAll(dir)
	build := exec.Command("go", "build", "-o", dir, "../generated/cmd/gopher-mcp", "./cmd/gopher-mcp-conformance")
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Printf("%v\n%s", err, output)
		return 1
	}
	server, suite = executable(dir, "gopher-mcp"), executable(dir, "gopher-mcp-conformance")
	return m.Run()
}

func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// dependOnSources touches what TestMain built from. go test reuses a result until a
// file that a test touched has changed, and it cannot see what go build read.
var dependOnSources = sync.OnceValue(func() error {
	touch := func(path string, _ fs.DirEntry, _ error) error {
		_, err := os.Stat(path)
		return err
	}
	return errors.Join(filepath.WalkDir("../impl", touch), filepath.WalkDir("../generated", touch), filepath.WalkDir(".", touch))
})

// run is one run of the suite: its JSON report and what it printed.
type run struct {
	verdict.Verdict
	output string
}

func runSuite(t *testing.T, args ...string) run {
	t.Helper()
	g := NewWithT(t)
	g.Expect(dependOnSources()).To(Succeed())
	report := filepath.Join(t.TempDir(), "report.json")
	cmd := exec.CommandContext(t.Context(), suite, append([]string{"--json", report}, args...)...)
	output, _ := cmd.CombinedOutput()
	r := run{output: string(output)}
	data, err := os.ReadFile(report)
	g.Expect(err).NotTo(HaveOccurred(), r.output)
	g.Expect(json.Unmarshal(data, &r.Verdict)).To(Succeed())
	g.Expect(cmd.ProcessState.ExitCode()).To(Equal(r.ExitCode), r.output)
	return r
}

// ids lists the specs and shapes that have status.
func (r run) ids(status verdict.Status) []string {
	var ids []string
	for _, outcome := range append(r.Specs, r.Shapes...) {
		if outcome.Status == status {
			ids = append(ids, outcome.ID)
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
