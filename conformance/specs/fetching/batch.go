package fetching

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
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Batches", Standard, Section("standard/server.md#batches"), func() {
	OnBoth(func(s *Site) {
		It("Results are in the order of the URLs, repeats included, whichever finishes first.",
			ID("batch/order"), func() {
				s.On("/slow", fake.Delay(100*time.Millisecond), fake.Send(s.Header+"/slow"))
				paths := []string{"/slow", "/b", "/c", "/b"}
				Expect(s.Batch(Client, paths)).To(Have(Fields{"result.*." + s.TextField: paths}))
			})

		It("The URLs of a batch are fetched at the same time.", ID("batch/concurrent"), func() {
			paths := []string{"/a", "/b", "/c"}
			s.Meet(paths...)
			Expect(s.Batch(Client, paths)).To(Have(Fields{"result.*." + s.TextField: paths}))
		})

		It("A batch opens at most five connections to one host at a time.", ID("batch/five-at-once"), func() {
			s.Slow()
			paths := Numbered("/%d", 0, 12)
			Expect(s.Batch(Client, paths)).To(Have(Fields{"result.*." + s.TextField: paths}))
			Expect(s.Peak()).To(BeBetween(1, 5), "connections at once")
		})

		It("A URL that fails has an error in its place, and the call is never an error.",
			ID("batch/partial-failure"), func() {
				mixed := Client.Call(s.BatchTool(), Args{"urls": []string{"nonsense", s.TextURL("/a")}})
				Expect(mixed).To(Have(Fields{
					"result.*.kind":             []string{"error", s.TextKind},
					"result.0.error.code":       "INVALID_REQUEST",
					"result.0.request_info.url": "nonsense",
				}))
				Expect(mixed).To(HaveIsError(false))
				Expect(Client.Call(s.BatchTool(), Args{"urls": []string{"nonsense"}})).To(HaveIsError(false))
			})

		It("A batch may hold 50 URLs. With more, each is INVALID_REQUEST and none is fetched.",
			ID("batch/limit"), func() {
				batch := s.Batch(Client, Numbered("/%d", 0, 51))
				Expect(batch).To(Have(Fields{
					"result.*.error.code":        slices.Repeat([]string{"INVALID_REQUEST"}, 51),
					"result.50.request_info.url": s.TextURL("/50"),
				}))
				Expect(s).To(BeUntouched())
				batch = s.Batch(Client, Numbered("/%d", 0, 50))
				Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{s.TextKind}, 50)}))
			})

		It("A batch shares the single fetch's cache, and obeys refresh.", ID("batch/cache"), func() {
			s.Reads(Client, "/a")
			s.ServeText("/a", "new")
			Expect(s.Batch(Client, []string{"/a"}).At("result.0")).To(Have(s.Text("/a")))
			Expect(s.Batch(Client, []string{"/a"}, Refresh).At("result.0")).To(Have(s.Text("new")))
		})

		It("A truncated item is continued with the single fetch.", ID("batch/continued"), func() {
			s.ServeText("/long", strings.Repeat("x", WindowChars)+"end")
			batch := s.Batch(Client, []string{"/long"})
			Expect(batch).To(Have(Fields{"result.0.truncated": true}))
			next := batch.Int("result.0.next_offset")
			Expect(s.Fetch(Client, "/long", From(next))).To(Have(s.Text("end")))
		})

		It("Given a progress token, a batch counts its finished URLs from 1 to the total.",
			ID("batch/progress"), func() {
				urls := []string{s.TextURL("/a"), "nonsense", s.TextURL("/c")}
				result := Client.CallWith(mcpclient.Params{
					Name:         s.BatchTool(),
					Arguments:    Args{"urls": urls},
					WantProgress: true,
				})
				Expect(result).To(Have(Fields{"result.2.kind": s.TextKind}))
				Expect(result.Reply).To(Have(Fields{
					"progress.*.progress": []int{1, 2, 3},
					"progress.*.total":    []int{3, 3, 3},
				}))
			})
	})

	DescribeTable("No URLs give an empty array.",
		ID("batch/empty"),
		func(p Protocol) {
			Expect(Client.Call(p.BatchTool(), Args{"urls": []string{}})).To(EqualJSON(Exactly(`{"result":[]}`)))
			Gopher.Works()
		},
		Entry("gopher", Gopher),
		Entry("gemini", Gemini),
	)

	It("The text blocks hold the results too: one block for each, or one for them all.", ID("batch/text-copy"), func() {
		result := Gopher.Start().Batch(Client, []string{"/a", "/b"})
		Expect(result).To(Have(Fields{"result.*.text": []string{"/a", "/b"}}))
		var blocks []Exactly
		for _, block := range result.Reply.Content {
			blocks = append(blocks, Exactly(block.Text))
		}
		Expect(blocks).To(EqualJSON(OneOf{result.At("result").JSON, []any{result.JSON}}), "text blocks")
	})

	DescribeTable("urls must be an array of strings.",
		ID("batch/invalid"), Section("standard/server.md#tool-declarations"),
		func(p Protocol) {
			Client.Rejects(p.BatchTool(), Args{})
			Client.Rejects(p.BatchTool(), Args{"urls": []Args{{}}})
			Gopher.Works()
		},
		Entry("gopher", Gopher),
		Entry("gemini", Gemini),
	)
})
