package specs

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Search cursors", extended, Source(docsLibrary), func() {
	It("By default a call reads 50 pages, says how many wait, and gives a cursor.", ID("search/max-pages"), func() {
		hole := gopher.start()
		hole.publishPosts(70, "Hay")
		result := hole.search(client, "/")
		Expect(result).To(Have(Fields{"pages_read": 50, "cursor": words}))
		Expect(gapFor(result, "budget")).To(Have(Fields{"count": 21}))
		Expect(hole.Paths()).To(HaveLen(50), "requests")
	})

	onBoth(func(s *site) {
		It("A paced walk completes over several calls, with no page missed and none requested twice.",
			ID("search/cursor/paced"), func() {
				session := StartTarget(withoutCache, both("REQUESTS_PER_MINUTE", "6000"))
				paths := s.publishPosts(44, "Hay")
				s.publishListing(paths[43], "A needle")
				var calls []Result
				tookAtLeast(390*time.Millisecond, func() {
					calls = callsOf(func(cursor Args) Result {
						return s.search(session, "/", cursor, Args{"max_pages": 10})
					})
				})
				Expect(gathered(calls, "hits.*.url")).To(Equal([]string{s.listingURL(paths[43])}), "hits")
				Expect(len(calls)).To(Equal(5), "calls")
				Expect(calls[4]).To(Have(Fields{"pages_read": 45, "not_read": Absent}))
				Expect(s.Paths()).To(ConsistOf(paths), "paths requested")
			})
	})

	It("A call returns at most ten hits, and the cursor brings the rest without fetching again.",
		ID("search/cursor/more-hits"), func() {
			hole := gopher.start()
			hole.publishPosts(25, "A needle")
			calls := callsOf(func(cursor Args) Result { return hole.search(WithSettings(withoutCache), "/", cursor) })
			Expect(calls[0]).To(Have(Fields{"hits": HaveLen(10), "more_results": 15}))
			Expect(gathered(calls, "hits.*.url")).To(ConsistOf(numbered(hole.listingURL("/post-%03d/"), 0, 25)), "hits")
			Expect(hole.Paths()).To(HaveLen(26), "requests")
		})

	It("A cursor that is unknown, or from another URL or query, is INVALID_REQUEST with a next step, "+
		"and the walk survives.",
		ID("search/cursor/foreign"), func() {
			hole := gopher.start()
			other := gopher.start()
			hole.publishPosts(3, "Hay")
			cursor := Args{"cursor": hole.search(client, "/", Args{"max_pages": 1}).Text("cursor")}
			for _, result := range []Result{
				hole.search(client, "/", Args{"cursor": "made-up"}),
				other.search(client, "/", cursor),
				searchSite(client, hole.listingURL("/"), cursor, Args{"query": "other"}),
				searchSite(client, hole.listingURL("/"), cursor),
			} {
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.next_step": words}))
			}
			Expect(other).To(BeUntouched())
			Expect(hole.search(client, "/", cursor)).To(Have(Fields{"pages_read": 4}))
		})

	It("A cursor that was used already is refused or repeats its answer. It never skips hits silently.",
		ID("search/cursor/used"), func() {
			hole := gopher.start()
			hole.publishPosts(6, "A needle")
			twoPages := Args{"max_pages": 2}
			cursor := Args{"cursor": hole.search(client, "/", twoPages).Text("cursor")}
			hits := hole.search(client, "/", twoPages, cursor).Texts("hits.*.url")
			if again := hole.search(client, "/", twoPages, cursor); !again.Is(Fields{"hits.*.url": hits}) {
				Expect(again).To(FailWith("INVALID_REQUEST"))
				Expect(again).To(Have(Fields{"error.next_step": words}))
			}
		})

	It("A long back-off ends the call with a cursor, and the pages not yet asked for are not called failures.",
		ID("search/slow-down"), func() {
			session := StartTarget()
			capsule := gemini.start()
			posts := numbered("/%d", 0, 20)
			capsule.publishListing("/", "A needle", linksTo(posts...)...)
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("44 120\r\n")} })
			result := capsule.search(session, "/")
			Expect(result).To(Have(Fields{"hits": HaveLen(1), "cursor": words}))
			unasked := slices.DeleteFunc(posts, func(path string) bool {
				return slices.Contains(capsule.Paths(), path)
			})
			Expect(len(unasked)).To(BeBetween(15, 19), "pages not asked for")
			Expect(gapFor(result, "budget")).To(Have(Fields{"count": BeBetween(len(unasked), 20)}))
		})
})
