package fetch_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/semaphore"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func TestWithoutMemoryToHoldItsRepliesABatchGivesEachAnEqualPart(t *testing.T) {
	const limit = 8000
	g := NewWithT(t)
	long := strings.Repeat("A line of the long text.\n", 1000)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/long", long)
	hole.Serve("/short", "hello")
	gopher := apptest.New(t).Gopher
	gopher.Loader.Memory.Held = semaphore.NewWeighted(0)

	call := tool.Call{Budget: limit, Progress: func(int, int) {}}
	batch, err := gopher.Batch(t.Context(), call, model.BatchArguments{URLs: []string{hole.URL("/0/long"), hole.URL("/0/short")}})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(batch.Result).To(HaveExactElements(BeAssignableToTypeOf(&model.GopherText{}), HaveField("Text", "hello")))
	cut := batch.Result[0].(*model.GopherText)
	g.Expect(budget.Size(cut)).To(BeNumerically("~", limit/2-250, 250))
	g.Expect(cut.NextOffset).NotTo(BeNil())
	g.Expect(cut.Text).To(Equal(long[:*cut.NextOffset]))
}

func TestABatchHoldsRepliesWithTheirDecodedTextAndGivesTheMemoryBack(t *testing.T) {
	const limit = 8000
	g := NewWithT(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/long", strings.Repeat("caf\xe9 noir\n", 1000)) // 10,000 bytes, and more than as many again once decoded
	hole.Serve("/short", "hello")
	gopher := apptest.New(t).Gopher
	args := model.BatchArguments{URLs: []string{hole.URL("/0/long"), hole.URL("/0/short")}}

	for memory, isHeld := range map[int64]bool{15_000: false, 50_000: true} {
		gopher.Loader.Memory.Held = semaphore.NewWeighted(memory)
		batch, err := gopher.Batch(t.Context(), callWithin(limit), args)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(budget.Size(batch.Result[0]) > limit/2).To(Equal(isHeld), "it has what the short one leaves")
		g.Expect(gopher.Loader.Memory.Held.TryAcquire(memory)).To(BeTrue())
	}
}
