package conformance_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/catalog"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs"
)

var everyCheck = sync.OnceValue(catalog.Checks)

func TestEverySpecHasItsOwnID(t *testing.T) {
	g := NewWithT(t)
	seen := map[string]bool{}
	for _, check := range everyCheck() {
		g.Expect(seen[check.ID]).To(BeFalse(), "%s is used twice", check.ID)
		seen[check.ID] = true
		g.Expect(check.ID).To(MatchRegexp(`^[a-z0-9-]+(/[a-z0-9][a-z0-9_.-]*)+$`))
		g.Expect(check.ID).NotTo(HavePrefix("shape/"))
	}
}

// Known-failing lists and --run name these IDs, at these levels.
func TestEveryReleasedIDStillNamesItsRule(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("some specs exist only on Linux")
	}
	g := NewWithT(t)
	levels := map[string]verdict.Level{}
	for _, check := range everyCheck() {
		levels[check.RuleID] = check.Level
	}
	released, err := os.ReadFile("testdata/released-ids.txt")
	g.Expect(err).NotTo(HaveOccurred())
	for line := range strings.Lines(string(released)) {
		id, level, _ := strings.Cut(strings.TrimSpace(line), " ")
		g.Expect(levels[id]).To(BeEquivalentTo(level), id)
	}
}

// All that a failure of these says is "Expected <bool>: false to be true".
func TestNoSpecAssertsABareBoolean(t *testing.T) {
	g := NewWithT(t)
	bare := regexp.MustCompile(`\b(Be(True|False)\(\)|Equal\((true|false)\))`)
	files, err := filepath.Glob("specs/*/*.go")
	g.Expect(files, err).NotTo(BeEmpty())
	for _, file := range files {
		source, err := os.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		if found := bare.Find(source); found != nil {
			t.Errorf("%s has %s: use a matcher that shows the value, or ExpectThat", file, found)
		}
	}
}
