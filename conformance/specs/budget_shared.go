package specs

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("A budget that results share", extended, Source(docsSecurity), func() {
	long := strings.Repeat("x", 100000)

	onBoth(func(s *site) {
		It("Fifty long texts share one budget, and each window makes progress.",
			ID("batch/budget"), Source(docsFetching), func() {
				paths := numbered("/gemlog/2024-01-02-a-post-with-a-name-of-ordinary-length-%d.txt", 0, 50)
				for _, path := range paths {
					s.serveText(path, long[:5000])
				}
				batch := s.batch(WithSettings(fullWindows), paths)
				Expect(batch).To(FitIn(defaultBudget))
				Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{s.textKind}, 50)}))
				for _, result := range batch.List("result") {
					Expect(result).To(Have(Fields{"truncated": true, "next_offset": BeBetween(1, 5000)}))
				}
			})

		It("What small results leave of the budget is divided among the large ones.",
			ID("batch/leftover"), Source(docsFetching), func() {
				s.serveText("/first", long)
				s.serveText("/last", long)
				const nearlyHalf = defaultBudget * 0.4
				batch := s.batch(WithSettings(fullWindows), []string{"/first", "/a", "/b", "/c", "/last"})
				Expect(batch).To(FitIn(defaultBudget))
				Expect(batch).To(Have(Fields{
					"result.*.truncated":   []bool{true, false, false, false, true},
					"result.0.next_offset": BeBetween(nearlyHalf, defaultBudget),
					"result.4.next_offset": BeBetween(nearlyHalf, defaultBudget),
				}))
			})

		It("Fifty URLs of a kilobyte each stay within the budget, "+
			"and a result that cannot fit is an error in its place.",
			ID("batch/long-urls"), Source(docsFetching), func() {
				batch := s.batch(WithSettings(fullWindows), numbered("/%d"+long[:950], 0, 50))
				Expect(batch).To(FitIn(defaultBudget))
				Expect(batch).To(Have(Fields{"result": HaveLen(50), "result.*.kind": ContainElement(s.textKind)}))
				for _, result := range batch.List("result") {
					if !result.Is(Fields{s.textField: words}) {
						Expect(result).To(FailWith("INVALID_REQUEST"))
					}
				}
			})
	})

	It("Fifty menus of oversized items stay within the budget, and each window makes progress.",
		ID("gopher/batch/long-items"), func() {
			hole := StartHole()
			for _, path := range numbered("/%d", 0, 50) {
				hole.Serve(path, menuOf("0"+long[:3000]+"\t"+long[:3000]+"\th.invalid\t70", "iMore\t\tx\t0"))
			}
			batch := WithSettings(fullWindows).Call("gopher_batch_fetch", Args{
				"urls": numbered(hole.URL("/1/%d"), 0, 50),
			})
			Expect(batch).To(FitIn(defaultBudget))
			Expect(batch).To(Have(Fields{"result.*.items.0.type": slices.Repeat([]string{"i"}, 50)}))
		})

	It("The refusal of a batch of a thousand URLs stays within the budget.", ID("batch/too-many/budget"), func() {
		hole := gopher.start()
		batch := hole.batch(client, numbered("/%d", 0, 1000))
		Expect(batch).To(FitIn(defaultBudget))
		Expect(batch.At("result.0")).To(FailWith("INVALID_REQUEST"))
		hole.works()
	})

	It("Fifty failing feeds with long URLs are all reported within the budget.", ID("feed/problem/budget"), func() {
		result := readFeeds(client, numbered(StartHole().URL("/1/%d"+long[:1000]), 0, 50))
		Expect(result).To(FitIn(defaultBudget))
		Expect(result).To(Have(Fields{"problems": HaveLen(50)}))
	})

	It("Any number of long endpoints and skipped links leaves room for the hits.", ID("search/gap/budget"), func() {
		hole := gopher.start()
		lines := []string{"iA needle\t\tx\t0"}
		for _, itemType := range []string{"7", "I", "1"} {
			lines = append(
				lines,
				numbered(itemOn(hole.Server, itemType+"Item", "/%d"+strings.Repeat("é", 1000)), 0, 40)...,
			)
		}
		hole.Serve("/", menuOf(lines...))
		result := hole.search(client, "/", Args{"max_depth": 0})
		Expect(result).To(FitIn(defaultBudget))
		Expect(result).To(Have(Fields{"hits": HaveLen(1), "not_read": HaveLen(3)}))
	})

	DescribeTable("Fifty failures or prompts of a kilobyte each stay within the budget.",
		ID("gemini/batch/long-headers"),
		func(status, kind string) {
			capsule := gemini.start()
			paths := numbered("/%d", 0, 50)
			for _, path := range paths {
				capsule.Serve(path, status+" "+strings.Repeat(`"`, 1000)+"\r\n")
			}
			batch := capsule.batch(WithSettings(fullWindows), paths)
			Expect(batch).To(FitIn(defaultBudget))
			Expect(batch).To(Have(Fields{"result.*.kind": slices.Repeat([]string{kind}, 50)}))
			gemini.works()
		},
		Entry("failures", "51", "error"),
		Entry("prompts", "10", "input"),
	)
})
