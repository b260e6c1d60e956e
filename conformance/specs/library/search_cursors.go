package library

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Search cursors", Extended, Source(DocsLibrary), func() {
	It("By default a call reads 50 pages, says how many wait, and gives a cursor.", ID("search/max-pages"), func() {
		hole := Gopher.Start()
		hole.PublishPosts(70, "Hay")
		result := hole.Search(Client, "/")
		Expect(result).To(Have(Fields{"pages_read": 50, "cursor": Words}))
		Expect(GapFor(result, "budget")).To(Have(Fields{"count": 21}))
		Expect(hole.Paths()).To(HaveLen(50), "requests")
	})

	OnBoth(func(s *Site) {
		It("A paced walk completes over several calls, with no page missed and none requested twice.",
			ID("search/cursor/paced"), func() {
				session := StartTarget(WithoutCache, Both("REQUESTS_PER_MINUTE", "6000"))
				paths := s.PublishPosts(44, "Hay")
				s.PublishListing(paths[43], "A needle")
				var calls []Result
				TookAtLeast(390*time.Millisecond, func() {
					calls = CallsOf(func(cursor Args) Result {
						return s.Search(session, "/", cursor, Args{"max_pages": 10})
					})
				})
				Expect(Gathered(calls, "hits.*.url")).To(Equal([]string{s.ListingURL(paths[43])}), "hits")
				Expect(len(calls)).To(Equal(5), "calls")
				Expect(calls[4]).To(Have(Fields{"pages_read": 45, "not_read": Absent}))
				Expect(s.Paths()).To(ConsistOf(paths), "paths requested")
			})
	})

	It("A call returns at most ten hits, and the cursor brings the rest without fetching again.",
		ID("search/cursor/more-hits"), func() {
			hole := Gopher.Start()
			hole.PublishPosts(25, "A needle")
			calls := CallsOf(func(cursor Args) Result { return hole.Search(WithSettings(WithoutCache), "/", cursor) })
			Expect(calls[0]).To(Have(Fields{"hits": HaveLen(10), "more_results": 15}))
			Expect(Gathered(calls, "hits.*.url")).To(ConsistOf(Numbered(hole.ListingURL("/post-%03d/"), 0, 25)), "hits")
			Expect(hole.Paths()).To(HaveLen(26), "requests")
		})

	It("The cursors of a search with refresh go on refreshing, to its last page.", ID("search/cursor/refresh"), func() {
		hole := Gopher.Start()
		paths := hole.PublishPosts(7, "Hay")
		hole.Search(Client, "/")
		Expect(hole.RequestsDuring(func() {
			CallsOf(func(cursor Args) Result {
				isFirst := len(cursor) == 0
				return hole.Search(Client, "/", cursor, Args{"max_pages": 2, "refresh": isFirst})
			})
		})).To(ConsistOf(paths), "requests")
	})

	DescribeTable("The cursors of a search with a range of dates lead to its last hit, and are refused without it.",
		ID("search/cursor/dates"),
		func(dates Args) {
			hole := Gopher.Start()
			posts := Numbered("/2024-01-%02d/", 1, 6)
			hole.PublishListing("/", "Index", LinksTo(posts...)...)
			for _, post := range posts {
				hole.PublishListing(post, "A needle at "+post)
			}
			calls := CallsOf(func(cursor Args) Result { return hole.Search(Client, "/", cursor, dates, Args{"max_pages": 2}) })
			Expect(Gathered(calls, "hits.*.url")).To(HaveLen(len(posts)), "hits")
			Expect(hole.Search(Client, "/", Args{"cursor": calls[0].Text("cursor")})).To(FailWith("INVALID_REQUEST"))
		},
		Entry("since", Args{"since": "2024"}),
		Entry("until", Args{"until": "2024"}),
	)

	It("A cursor that is unknown, or from another URL or query, is INVALID_REQUEST with a next step, "+
		"and the walk survives.",
		ID("search/cursor/foreign"), func() {
			hole := Gopher.Start()
			other := Gopher.Start()
			hole.PublishPosts(3, "Hay")
			cursor := Args{"cursor": hole.Search(Client, "/", Args{"max_pages": 1}).Text("cursor")}
			for _, result := range []Result{
				hole.Search(Client, "/", Args{"cursor": "made-up"}),
				other.Search(Client, "/", cursor),
				SearchSite(Client, hole.ListingURL("/"), cursor, Args{"query": "other"}),
				SearchSite(Client, hole.ListingURL("/"), cursor),
			} {
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.next_step": Words}))
			}
			Expect(other).To(BeUntouched())
			Expect(hole.Search(Client, "/", cursor)).To(Have(Fields{"pages_read": 4}))
		})

	It("A cursor that was used already is refused or repeats its answer. It never skips hits silently.",
		ID("search/cursor/used"), func() {
			hole := Gopher.Start()
			hole.PublishPosts(6, "A needle")
			twoPages := Args{"max_pages": 2}
			cursor := Args{"cursor": hole.Search(Client, "/", twoPages).Text("cursor")}
			hits := hole.Search(Client, "/", twoPages, cursor).Texts("hits.*.url")
			if again := hole.Search(Client, "/", twoPages, cursor); !again.Is(Fields{"hits.*.url": hits}) {
				Expect(again).To(FailWith("INVALID_REQUEST"))
				Expect(again).To(Have(Fields{"error.next_step": Words}))
			}
		})

	It("A long back-off ends the call with a cursor, and the pages not yet asked for are not called failures.",
		ID("search/slow-down"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			posts := Numbered("/%d", 0, 20)
			capsule.PublishListing("/", "A needle", LinksTo(posts...)...)
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("44 120\r\n")} })
			result := capsule.Search(session, "/")
			Expect(result).To(Have(Fields{"hits": HaveLen(1), "cursor": Words}))
			unasked := slices.DeleteFunc(posts, func(path string) bool {
				return slices.Contains(capsule.Paths(), path)
			})
			Expect(len(unasked)).To(BeBetween(15, 19), "pages not asked for")
			Expect(GapFor(result, "budget")).To(Have(Fields{"count": BeBetween(len(unasked), 20)}))
		})
})
