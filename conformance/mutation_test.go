package conformance_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// runMutant runs the specs among ids against the named mutant.
func runMutant(t *testing.T, name string, ids []string) run {
	t.Helper()
	specs := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return strings.HasPrefix(id, "shape/") })
	flags := []string{"--level", "extended", "--run", strings.Join(specs, ",")}
	return runSuite(t, append(flags, mutated(t, name)...)...)
}

func TestEachMutantIsCaughtByTheChecksItNames(t *testing.T) {
	t.Parallel()
	for name, m := range mutants {
		if m.caughtBy == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := runMutant(t, name, m.caughtBy)
			g := NewWithT(t)
			g.Expect(r.ExitCode).To(Equal(verdict.Nonconforming), r.output)
			g.Expect(r.ids(verdict.Failed)).To(ContainElements(m.caughtBy), r.output)
			g.Expect(r.output).NotTo(ContainSubstring("the server ended"), "the relay must break a rule, not crash")
		})
	}
}

func TestTheRelayAloneBreaksNothing(t *testing.T) {
	t.Parallel()
	var ids []string
	for _, m := range mutants {
		ids = append(ids, m.caughtBy...)
	}
	runMutant(t, "faithful", ids).mustConform(t)
}

func TestAFaultOfShapeFailsNoSpec(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"advertises-a-wrong-schema", "adds-a-stray-member"} {
		r := runMutant(t, name, by("gopher/menu/*"))
		NewWithT(t).Expect(r.ids(verdict.Failed)).To(ConsistOf("shape/gopher_fetch"), r.output)
	}
}

func TestOneFaultFailsOneCase(t *testing.T) {
	t.Parallel()
	r := runMutant(t, "flags-no-gopher-error", by("mcp/envelope/is-error", "gopher/error/*"))
	NewWithT(t).Expect(r.ids(verdict.Failed)).To(ConsistOf("mcp/envelope/is-error"), r.output)
}
