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
