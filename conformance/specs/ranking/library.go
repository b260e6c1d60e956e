package ranking

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Asking again", Extended, Source(DocsLibrary), func() {
	OnBoth(func(s *Site) {
		It("After a restart, a second question makes no request while the start page is within the cache's TTL, "+
			"and one after that.", ID("library/second-question"), func() {
			paths := s.PublishPosts(30, "Hay")
			s.PublishListing(paths[7], "Mechanical keyboards")
			s.Search(StartTarget(), "/")
			ask := func(session *Session) func() {
				return func() {
					result := SearchSite(session, s.ListingURL("/"), Args{"query": "keyboard mechanical"})
					Expect(result).To(Have(HitsAt(s.ListingURL(paths[7])), Fields{"pages_read": 31, "total_hits": 1}))
					Expect(result).To(Have(Fields{"oldest_copy_age_seconds": BeBetween(0, 600), "cursor": Absent}))
				}
			}
			Expect(s.RequestsDuring(ask(StartTarget()))).To(BeEmpty(), "requests")
			Expect(s.RequestsDuring(ask(StartTarget(WithoutCache)))).To(Equal([]string{"/"}), "requests")
		})

		It("When the start page has changed, the indexes below it are read again, and the posts are not.",
			ID("library/new-post"), func() {
				session := WithSettings(WithoutCache)
				s.PublishListing("/", "Monday", LinksTo("/log/", "/about/")...)
				s.PublishListing("/about/", "About", LinksTo("/", "/log/")...)
				s.PublishListing("/log/", "Log", LinksTo("/log/old/")...)
				s.PublishListing("/log/old/", "Hay", LinksTo("/log/")...)
				Expect(s.Search(session, "/")).To(Have(NoHits))

				s.PublishListing("/", "Tuesday", LinksTo("/log/", "/about/")...)
				s.PublishListing("/log/", "Log", LinksTo("/log/new/", "/log/old/")...)
				s.PublishListing("/log/new/", "A needle")
				Expect(s.RequestsDuring(func() {
					Expect(s.Search(session, "/")).To(Have(HitsAt(s.ListingURL("/log/new/"))))
				})).To(Equal([]string{"/", "/log/", "/log/new/"}), "requests")
			})

		It("An answer names refresh if its copies are older than the cache's TTL, or if they have no hit.",
			ID("library/stale"), func() {
				namesRefresh := Fields{"next_step": ContainSubstring("refresh")}
				forHay := Args{"query": "hay"}
				s.PublishNeedle()
				Expect(SearchSite(Client, s.ListingURL("/"), forHay)).To(Have(NoHits, Fields{"next_step": Absent}))
				Expect(SearchSite(Client, s.ListingURL("/"), forHay)).To(Have(NoHits, namesRefresh))
				Expect(s.Search(Client, "/")).To(Have(Fields{"total_hits": 1, "next_step": Absent}))
				session := WithSettings(WithoutCache)
				s.Search(session, "/")
				Expect(s.Search(session, "/")).To(Have(Fields{"total_hits": 1}, namesRefresh))
			})

		It("refresh reads the indexes and what is new in them before the old posts.",
			ID("library/refresh/new-post"), func() {
				posts := Numbered("/%d/", 0, 20)
				s.PublishListing("/", "Index", LinksTo(append(posts, "/log/")...)...)
				for _, post := range posts {
					s.PublishListing(post, "Hay at "+post)
				}
				s.PublishListing("/log/", "Log", LinksTo("/log/old/")...)
				s.PublishListing("/log/old/", "Hay")
				Expect(s.Search(Client, "/", Args{"max_pages": 30})).To(Have(NoHits, Fields{"pages_read": 23}))

				s.PublishListing("/log/", "Log", LinksTo("/log/new/", "/log/old/")...)
				s.PublishListing("/log/new/", "A needle")
				Expect(s.Search(Client, "/", Refresh, Args{"max_pages": 8})).To(Have(HitsAt(s.ListingURL("/log/new/"))))
			})

		It("A site that is down is answered from the library, with the fault.", ID("library/site-down"), func() {
			post := s.PublishNeedle()
			session := StartTarget(WithoutCache, ObeyingRobots)
			Expect(s.Search(session, "/")).To(Have(Fields{"site_error": Absent}))
			s.Close()
			for _, asker := range []*Session{session, StartTarget(WithoutCache, ObeyingRobots)} {
				result := s.Search(asker, "/")
				Expect(result).To(Have(HitsAt(post), Fields{"site_error.code": "FETCH_ERROR", "cursor": Absent}))
				Expect(TextBlock(result)).To(ContainSubstring("FETCH_ERROR"), "text block")
			}
		})
	})

	It("A start that redirects is asked for at its new place.", ID("library/second-question/redirect"), func() {
		capsule := Gemini.Start()
		capsule.Redirects("/log", "/log/")
		capsule.PublishListing("/log/", "Index", LinksTo("a")...)
		capsule.PublishListing("/log/a", "A needle")
		for range 2 {
			Expect(capsule.Search(WithSettings(WithoutCache), "/log")).To(Have(HitsAt(capsule.URL("/log/a"))))
		}
		Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a", "/log/"))
	})

	It("A repeated call without a cursor gets further, and says how much is unread.", ID("library/further"), func() {
		hole := Gopher.Start()
		hole.PublishPosts(40, "Hay")
		for _, read := range []int{1, 2, 3} {
			result := hole.Search(WithSettings(WithoutCache), "/", Args{"max_pages": 1})
			Expect(result).To(Have(Fields{"pages_read": read, "next_step": ContainSubstring("save")}))
			Expect(GapFor(result, "budget")).To(Have(Fields{"count": 41 - read}))
		}
	})

	It("An outage in the middle of a walk leaves its pages waiting.", ID("library/outage"), func() {
		hole := Gopher.Start()
		hole.PublishPosts(30, "Hay")
		hole.Search(Client, "/", Args{"max_pages": 5})
		hole.Close()
		result := hole.Search(Client, "/")
		Expect(result).To(Have(Fields{"pages_read": 5, "site_error.code": "FETCH_ERROR", "not_read": HaveLen(1)}))
		Expect(GapFor(result, "budget")).To(Have(Fields{"count": 26}))
	})

	It("A page that failed for now is asked for again, and one that is missing is not.", ID("library/retry"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/busy", "/missing")...)
		capsule.Serve("/busy", "41\r\n")
		capsule.Serve("/missing", "51\r\n")
		Expect(capsule.Search(WithSettings(WithoutCache), "/")).To(Have(NoHits))
		capsule.PublishListing("/busy", "A needle")
		Expect(capsule.RequestsDuring(func() {
			Expect(capsule.Search(WithSettings(WithoutCache), "/")).To(Have(HitsAt(capsule.URL("/busy"))))
		})).To(Equal([]string{"/", "/busy"}), "requests")
	})

	It("With max_pages 0 nothing is requested.", ID("library/no-requests"), func() {
		hole := Gopher.Start()
		post := hole.PublishNeedle()
		unknown := hole.Search(Client, "/", NoRequests)
		Expect(unknown).To(Have(NoHits))
		Expect(GapFor(unknown, "budget")).To(Have(Fields{"count": 1}))
		Expect(hole).To(BeUntouched())
		hole.Search(Client, "/")
		Expect(hole.Search(Client, "/", NoRequests, Refresh)).To(Have(HitsAt(post)))
		Expect(hole.Paths()).To(HaveLen(2), "requests")
	})

	It("refresh reads every page again, once over all the calls of a cursor.", ID("library/refresh"), func() {
		hole := Gopher.Start()
		paths := hole.PublishPosts(9, "Hay")
		hole.Search(Client, "/")
		hole.PublishListing(paths[8], "A needle")
		Expect(hole.Search(Client, "/")).To(Have(NoHits))
		Expect(hole.RequestsDuring(func() {
			calls := CallsOf(func(cursor Args) Result {
				return hole.Search(Client, "/", Refresh, cursor, Args{"max_pages": 4})
			})
			Expect(Gathered(calls, "hits.*.url")).To(ConsistOf(hole.ListingURL(paths[8])), "hits")
		})).To(ConsistOf(paths), "requests")
	})

	It("A search of a directory takes its pages from a search of the whole site.", ID("library/overlap"), func() {
		hole := Gopher.Start()
		hole.PublishListing("/", "Index", LinksTo("/log/", "/other/")...)
		hole.PublishListing("/other/", "Another needle")
		hole.PublishListing("/log/", "Log", LinksTo("/log/a/")...)
		hole.PublishListing("/log/a/", "A needle")
		hole.Search(Client, "/")
		Expect(hole.Search(Client, "/log/")).To(Have(HitsAt(hole.ListingURL("/log/a/")), Fields{"not_read": Absent}))
		Expect(hole.Paths()).To(HaveLen(4), "requests")
	})

	It("Without url the whole library is searched, with no request.", ID("library/whole"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		capsule := Gemini.Start()
		posts := []string{hole.PublishNeedle(), capsule.PublishNeedle()}
		hole.Search(session, "/")
		capsule.Search(session, "/")
		Expect(SearchLibrary(session, "needles")).To(Have(HitsAt(posts...), Fields{"url": Absent, "pages_read": 4}))
		Expect(SearchLibrary(session, "needle", Args{"exclude": []string{hole.URL("")}})).To(Have(HitsAt(posts[1])))
		Expect(len(hole.Paths())+len(capsule.Paths())).To(Equal(4), "requests")
		Expect(session.Call("smolnet_search")).To(FailWith("INVALID_REQUEST"))
	})

	It("A search of the library that finds nothing names places to start.", ID("library/starting-points"), func() {
		result := SearchLibrary(StartTarget(), "tea")
		namesPlaces := And(ContainSubstring("gopher://"), ContainSubstring("gemini://"))
		Expect(result).To(Have(NoHits, Fields{"next_step": namesPlaces}))
	})

	It("A question that no page answers in full gives the nearest, with the words that they lack.",
		ID("library/partial-hits"), func() {
			result := SearchSite(Client, GemtextSite("Green tea is steeped.").URL("/page"), Args{
				"query": "how is green tea roasted?",
			})
			Expect(result).To(Have(Fields{"total_hits": 0, "hits.0.missing": ConsistOf(HavePrefix("roasted"))}))
			Expect(TextBlock(result)).To(ContainSubstring("missing: roasted"), "text block")
		})

	It("Cursors on a large site do not expire another search's.", ID("search/cursor/small"), func() {
		small := Gopher.Start()
		small.PublishPosts(3, "Hay")
		cursor := Args{"cursor": small.Search(Client, "/", Args{"max_pages": 1}).Text("cursor")}
		large := Gopher.Start()
		large.Serve("/", MenuOf(Numbered(ItemOn(large.Server, "0Text", "/%d"), 0, 20_000)...))
		next := Args{}
		for range 4 {
			next = Args{"cursor": SearchSite(Client, large.ListingURL("/"), next).Text("cursor")}
		}
		Expect(small.Search(Client, "/", cursor)).To(Have(Fields{"pages_read": 4}))
	})
})
