package specs

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestEverySpecHasItsOwnIDARuleAndASource(t *testing.T) {
	g := NewWithT(t)
	seen := map[string]bool{}
	for _, spec := range All() {
		g.Expect(seen).NotTo(HaveKey(spec.ID))
		seen[spec.ID] = true
		g.Expect(spec.ID).To(And(MatchRegexp(`^[a-z0-9-]+(/[a-z0-9][a-z0-9_.-]*)+$`), Not(HavePrefix("shape/"))))
		g.Expect(spec.Rule).To(HaveSuffix("."), spec.ID)
		g.Expect(spec.Source).NotTo(BeEmpty(), spec.ID)
	}
}
