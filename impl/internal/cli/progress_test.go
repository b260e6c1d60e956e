package cli

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestTimeLeftIsALowerBoundAndWaitsForEvidence(t *testing.T) {
	g := NewWithT(t)
	g.Expect(saveProgress(0, 0, 0)).To(Equal("0 pages read, 0 known to be left"))
	g.Expect(saveProgress(3, 500, time.Second)).To(Equal("3 pages read, 497 known to be left"))
	g.Expect(saveProgress(20, 320, 20*time.Second)).To(Equal("20 pages read, 300 known to be left: 5 minutes or more"))
	g.Expect(saveProgress(9, 10, 9*time.Second)).To(Equal("9 pages read, 1 known to be left"))
	g.Expect(saveProgress(10, 11, 10*time.Second)).To(Equal("10 pages read, 1 known to be left: 1 s or more"))
	g.Expect(saveProgress(20, 20, 20*time.Second)).To(Equal("20 pages read, 0 known to be left"))
}
