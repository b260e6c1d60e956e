package specs

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var _ = Describe("Batches", standard, Section("standard/server.md#batches"), func() {
	onBoth(func(s *site) {
		It("Results are in the order of the URLs, repeats included, whichever finishes first.",
			ID("batch/order"), func() {
				s.On("/slow", fake.Delay(100*time.Millisecond), fake.Send(s.header+"/slow"))
				paths := []string{"/slow", "/b", "/c", "/b"}
				Expect(s.batch(client, paths)).To(Have(Fields{"result.*." + s.textField: paths}))
			})

		It("The URLs of a batch are fetched at the same time.", ID("batch/concurrent"), func() {
			paths := []string{"/a", "/b", "/c"}
			s.meet(paths...)
			Expect(s.batch(client, paths)).To(Have(Fields{"result.*." + s.textField: paths}))
		})

		It("A batch opens at most five connections to one host at a time.", ID("batch/five-at-once"), func() {
			s.slow()
			paths := numbered("/%d", 0, 12)
			Expect(s.batch(client, paths)).To(Have(Fields{"result.*." + s.textField: paths}))
			Expect(s.Peak()).To(BeBetween(1, 5), "connections at once")
		})

		It("A URL that fails has an error in its place, and the call is never an error.",
			ID("batch/partial-failure"), func() {
				mixed := client.Call(s.batchTool(), Args{"urls": []string{"nonsense", s.textURL("/a")}})
				Expect(mixed).To(Have(Fields{
					"result.*.kind":             []string{"error", s.textKind},
					"result.0.error.code":       "INVALID_REQUEST",
					"result.0.request_info.url": "nonsense",
				}))
				Expect(client.Call(s.batchTool(), Args{"urls": []string{"nonsense"}}).Reply.IsError ||
					mixed.Reply.IsError).
					To(BeFalse(), "isError")
			})

		It("A batch may hold 50 URLs. With more, each is INVALID_REQUEST and none is fetched.",
			ID("batch/limit"), func() {
				batch := s.batch(client, numbered("/%d", 0, 51))
				Expect(batch).To(Have(Fields{
					"result.*.error.code":        slices.Repeat([]string{"INVALID_REQUEST"}, 51),
					"result.50.request_info.url": s.textURL("/50"),
				}))
				Expect(s).To(BeUntouched())
				batch = s.batch(client, numbered("/%d", 0, 50))
				Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{s.textKind}, 50)}))
			})

		It("A batch shares the single fetch's cache, and obeys refresh.", ID("batch/cache"), func() {
			s.reads(client, "/a")
			s.serveText("/a", "new")
			Expect(s.batch(client, []string{"/a"}).At("result.0")).To(Have(s.text("/a")))
			Expect(s.batch(client, []string{"/a"}, refresh).At("result.0")).To(Have(s.text("new")))
		})

		It("A truncated item is continued with the single fetch.", ID("batch/continued"), func() {
			s.serveText("/long", strings.Repeat("x", windowChars)+"end")
			batch := s.batch(client, []string{"/long"})
			Expect(batch).To(Have(Fields{"result.0.truncated": true}))
			next := batch.Int("result.0.next_offset")
			Expect(s.fetch(client, "/long", from(next))).To(Have(s.text("end")))
		})

		It("Given a progress token, a batch counts its finished URLs from 1 to the total.",
			ID("batch/progress"), func() {
				urls := []string{s.textURL("/a"), "nonsense", s.textURL("/c")}
				result := client.CallWith(mcpclient.Params{
					Name:         s.batchTool(),
					Arguments:    Args{"urls": urls},
					WantProgress: true,
				})
				Expect(result).To(Have(Fields{"result.2.kind": s.textKind}))
				Expect(result.Reply).To(Have(Fields{
					"progress.*.progress": []int{1, 2, 3},
					"progress.*.total":    []int{3, 3, 3},
				}))
			})
	})

	DescribeTable("No URLs give an empty array.",
		ID("batch/empty"),
		func(p protocol) {
			Expect(client.Call(p.batchTool(), Args{"urls": []string{}})).To(EqualJSON(exactly(`{"result":[]}`)))
			gopher.works()
		},
		Entry("gopher", gopher),
		Entry("gemini", gemini),
	)

	It("The text blocks hold the results too: one block for each, or one for them all.", ID("batch/text-copy"), func() {
		result := gopher.start().batch(client, []string{"/a", "/b"})
		Expect(result).To(Have(Fields{"result.*.text": []string{"/a", "/b"}}))
		var blocks []exactly
		for _, block := range result.Reply.Content {
			blocks = append(blocks, exactly(block.Text))
		}
		Expect(blocks).To(EqualJSON(OneOf{result.At("result").JSON, []any{result.JSON}}), "text blocks")
	})

	DescribeTable("urls must be an array of strings.",
		ID("batch/invalid"), Section("standard/server.md#tool-declarations"),
		func(p protocol) {
			client.Rejects(p.batchTool(), Args{})
			client.Rejects(p.batchTool(), Args{"urls": []Args{{}}})
			gopher.works()
		},
		Entry("gopher", gopher),
		Entry("gemini", gemini),
	)
})
