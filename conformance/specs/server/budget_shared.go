package server

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("A budget that results share", Extended, Source(DocsSecurity), func() {
	long := strings.Repeat("x", 100000)

	OnBoth(func(s *Site) {
		It("Fifty long texts share one budget, and each window makes progress.",
			ID("batch/budget"), Source(DocsFetching), func() {
				paths := Numbered("/gemlog/2024-01-02-a-post-with-a-name-of-ordinary-length-%d.txt", 0, 50)
				for _, path := range paths {
					s.ServeText(path, long[:5000])
				}
				batch := s.Batch(WithSettings(FullWindows), paths)
				Expect(batch).To(FitIn(DefaultBudget))
				Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{s.TextKind}, 50)}))
				for _, result := range batch.List("result") {
					Expect(result).To(Have(Fields{"truncated": true, "next_offset": BeBetween(1, 5000)}))
				}
			})

		It("What small results leave of the budget is divided among the large ones.",
			ID("batch/leftover"), Source(DocsFetching), func() {
				s.ServeText("/first", long)
				s.ServeText("/last", long)
				const nearlyHalf = DefaultBudget * 0.4
				batch := s.Batch(WithSettings(FullWindows), []string{"/first", "/a", "/b", "/c", "/last"})
				Expect(batch).To(FitIn(DefaultBudget))
				Expect(batch).To(Have(Fields{
					"result.*.truncated":   []bool{true, false, false, false, true},
					"result.0.next_offset": BeBetween(nearlyHalf, DefaultBudget),
					"result.4.next_offset": BeBetween(nearlyHalf, DefaultBudget),
				}))
			})

		It("Fifty URLs of a kilobyte each stay within the budget, "+
			"and a result that cannot fit is an error in its place.",
			ID("batch/long-urls"), Source(DocsFetching), func() {
				batch := s.Batch(WithSettings(FullWindows), Numbered("/%d"+long[:950], 0, 50))
				Expect(batch).To(FitIn(DefaultBudget))
				Expect(batch).To(Have(Fields{"result": HaveLen(50), "result.*.kind": ContainElement(s.TextKind)}))
				for _, result := range batch.List("result") {
					if !result.Is(Fields{s.TextField: Words}) {
						Expect(result).To(FailWith("INVALID_REQUEST"))
					}
				}
			})
	})

	It("Fifty menus of oversized items stay within the budget, and each window makes progress.",
		ID("gopher/batch/long-items"), func() {
			hole := StartHole()
			for _, path := range Numbered("/%d", 0, 50) {
				hole.Serve(path, MenuOf("0"+long[:3000]+"\t"+long[:3000]+"\th.invalid\t70", "iMore\t\tx\t0"))
			}
			batch := WithSettings(FullWindows).Call("gopher_batch_fetch", Args{
				"urls": Numbered(hole.URL("/1/%d"), 0, 50),
			})
			Expect(batch).To(FitIn(DefaultBudget))
			Expect(batch).To(Have(Fields{"result.*.items.0.type": slices.Repeat([]string{"i"}, 50)}))
		})

	It("The refusal of a batch of a thousand URLs stays within the budget.", ID("batch/too-many/budget"), func() {
		hole := Gopher.Start()
		batch := hole.Batch(Client, Numbered("/%d", 0, 1000))
		Expect(batch).To(FitIn(DefaultBudget))
		Expect(batch.At("result.0")).To(FailWith("INVALID_REQUEST"))
		hole.Works()
	})

	It("Fifty failing feeds with long URLs are all reported or counted, within the budget.", ID("feed/problem/budget"), func() {
		result := ReadFeeds(Client, Numbered(StartHole().URL("/1/%d"+long[:1000]), 0, 50))
		Expect(result).To(FitIn(DefaultBudget))
		Expect(result).To(Have(Fields{"more_problems": 50 - len(result.List("problems")), "problems": Not(BeEmpty())}))
	})

	It("Any number of long endpoints and skipped links leaves room for the hits.", ID("search/gap/budget"), func() {
		hole := Gopher.Start()
		lines := []string{"iA needle\t\tx\t0"}
		for _, itemType := range []string{"7", "I", "1"} {
			lines = append(
				lines,
				Numbered(ItemOn(hole.Server, itemType+"Item", "/%d"+strings.Repeat("é", 1000)), 0, 40)...,
			)
		}
		hole.Serve("/", MenuOf(lines...))
		result := hole.Search(Client, "/", Args{"max_depth": 0})
		Expect(result).To(FitIn(DefaultBudget))
		Expect(result).To(Have(Fields{"hits": HaveLen(1), "not_read": HaveLen(3)}))
	})

	DescribeTable("Fifty failures or prompts of a kilobyte each stay within the budget.",
		ID("gemini/batch/long-headers"),
		func(status, kind string) {
			capsule := Gemini.Start()
			paths := Numbered("/%d", 0, 50)
			for _, path := range paths {
				capsule.Serve(path, status+" "+strings.Repeat(`"`, 1000)+"\r\n")
			}
			batch := capsule.Batch(WithSettings(FullWindows), paths)
			Expect(batch).To(FitIn(DefaultBudget))
			Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{kind}, 50)}))
			Gemini.Works()
		},
		Entry("failures", "51", "error"),
		Entry("prompts", "10", "input"),
	)
})
