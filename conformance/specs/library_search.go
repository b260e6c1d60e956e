package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// searchLibrary calls smolnet_search without a URL.
func searchLibrary(session *Session, query string, args ...Args) Result {
	return session.Call("smolnet_search", append(args, Args{"query": query})...)
}

// requestsDuring returns the pages that an action made a site serve.
func (s *site) requestsDuring(action func()) []string {
	before := len(s.pages())
	action()
	return s.pages()[before:]
}

// publishNeedle serves an index at / and one post, /a/, that has the needle. It returns the post's URL.
func (s *site) publishNeedle() string {
	s.publishListing("/", "Index", linksTo("/a/")...)
	s.publishListing("/a/", "A needle")
	return s.listingURL("/a/")
}

var (
	noRequests = Args{"max_pages": 0}
	noHits     = Fields{"hits": BeEmpty(), "total_hits": 0}
)

func hitsAt(urls ...string) Fields { return Fields{"hits.*.url": ConsistOf(urls)} }

var _ = Describe("Asking again", extended, Source(docsLibrary), func() {
	onBoth(func(s *site) {
		It("After a restart, a second question makes no request while the start page is within the cache's TTL, "+
			"and one after that.", ID("library/second-question"), func() {
			paths := s.publishPosts(30, "Hay")
			s.publishListing(paths[7], "Mechanical keyboards")
			s.search(StartTarget(), "/")
			ask := func(session *Session) func() {
				return func() {
					result := searchSite(session, s.listingURL("/"), Args{"query": "keyboard mechanical"})
					Expect(result).To(Have(hitsAt(s.listingURL(paths[7])), Fields{"pages_read": 31, "total_hits": 1}))
					Expect(result).To(Have(Fields{"oldest_copy_age_seconds": BeBetween(0, 600), "cursor": Absent}))
				}
			}
			Expect(s.requestsDuring(ask(StartTarget()))).To(BeEmpty(), "requests")
			Expect(s.requestsDuring(ask(StartTarget(withoutCache)))).To(Equal([]string{"/"}), "requests")
		})

		It("When the start page has changed, the indexes below it are read again, and the posts are not.",
			ID("library/new-post"), func() {
				session := WithSettings(withoutCache)
				s.publishListing("/", "Monday", linksTo("/log/", "/about/")...)
				s.publishListing("/about/", "About", linksTo("/", "/log/")...)
				s.publishListing("/log/", "Log", linksTo("/log/old/")...)
				s.publishListing("/log/old/", "Hay", linksTo("/log/")...)
				Expect(s.search(session, "/")).To(Have(noHits))

				s.publishListing("/", "Tuesday", linksTo("/log/", "/about/")...)
				s.publishListing("/log/", "Log", linksTo("/log/new/", "/log/old/")...)
				s.publishListing("/log/new/", "A needle")
				Expect(s.requestsDuring(func() {
					Expect(s.search(session, "/")).To(Have(hitsAt(s.listingURL("/log/new/"))))
				})).To(Equal([]string{"/", "/log/", "/log/new/"}), "requests")
			})

		It("An answer names refresh if its copies are older than the cache's TTL, or if they have no hit.",
			ID("library/stale"), func() {
				namesRefresh := Fields{"next_step": ContainSubstring("refresh")}
				forHay := Args{"query": "hay"}
				s.publishNeedle()
				Expect(searchSite(client, s.listingURL("/"), forHay)).To(Have(noHits, Fields{"next_step": Absent}))
				Expect(searchSite(client, s.listingURL("/"), forHay)).To(Have(noHits, namesRefresh))
				Expect(s.search(client, "/")).To(Have(Fields{"total_hits": 1, "next_step": Absent}))
				session := WithSettings(withoutCache)
				s.search(session, "/")
				Expect(s.search(session, "/")).To(Have(Fields{"total_hits": 1}, namesRefresh))
			})

		It("refresh reads the indexes and what is new in them before the old posts.",
			ID("library/refresh/new-post"), func() {
				posts := numbered("/%d/", 0, 20)
				s.publishListing("/", "Index", linksTo(append(posts, "/log/")...)...)
				for _, post := range posts {
					s.publishListing(post, "Hay at "+post)
				}
				s.publishListing("/log/", "Log", linksTo("/log/old/")...)
				s.publishListing("/log/old/", "Hay")
				Expect(s.search(client, "/", Args{"max_pages": 30})).To(Have(noHits, Fields{"pages_read": 23}))

				s.publishListing("/log/", "Log", linksTo("/log/new/", "/log/old/")...)
				s.publishListing("/log/new/", "A needle")
				Expect(s.search(client, "/", refresh, Args{"max_pages": 8})).To(Have(hitsAt(s.listingURL("/log/new/"))))
			})

		It("A site that is down is answered from the library, with the fault.", ID("library/site-down"), func() {
			post := s.publishNeedle()
			session := StartTarget(withoutCache, obeyingRobots)
			Expect(s.search(session, "/")).To(Have(Fields{"site_error": Absent}))
			s.Close()
			for _, asker := range []*Session{session, StartTarget(withoutCache, obeyingRobots)} {
				result := s.search(asker, "/")
				Expect(result).To(Have(hitsAt(post), Fields{"site_error.code": "FETCH_ERROR", "cursor": Absent}))
				Expect(textBlock(result)).To(ContainSubstring("FETCH_ERROR"), "text block")
			}
		})
	})

	It("A start that redirects is asked for at its new place.", ID("library/second-question/redirect"), func() {
		capsule := gemini.start()
		capsule.redirects("/log", "/log/")
		capsule.publishListing("/log/", "Index", linksTo("a")...)
		capsule.publishListing("/log/a", "A needle")
		for range 2 {
			Expect(capsule.search(WithSettings(withoutCache), "/log")).To(Have(hitsAt(capsule.URL("/log/a"))))
		}
		Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a", "/log/"))
	})

	It("A repeated call without a cursor gets further, and says how much is unread.", ID("library/further"), func() {
		hole := gopher.start()
		hole.publishPosts(40, "Hay")
		for _, read := range []int{1, 2, 3} {
			result := hole.search(WithSettings(withoutCache), "/", Args{"max_pages": 1})
			Expect(result).To(Have(Fields{"pages_read": read, "next_step": ContainSubstring("save")}))
			Expect(gapFor(result, "budget")).To(Have(Fields{"count": 41 - read}))
		}
	})

	It("An outage in the middle of a walk leaves its pages waiting.", ID("library/outage"), func() {
		hole := gopher.start()
		hole.publishPosts(30, "Hay")
		hole.search(client, "/", Args{"max_pages": 5})
		hole.Close()
		result := hole.search(client, "/")
		Expect(result).To(Have(Fields{"pages_read": 5, "site_error.code": "FETCH_ERROR", "not_read": HaveLen(1)}))
		Expect(gapFor(result, "budget")).To(Have(Fields{"count": 26}))
	})

	It("A page that failed for now is asked for again, and one that is missing is not.", ID("library/retry"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", linksTo("/busy", "/missing")...)
		capsule.Serve("/busy", "41\r\n")
		capsule.Serve("/missing", "51\r\n")
		Expect(capsule.search(WithSettings(withoutCache), "/")).To(Have(noHits))
		capsule.publishListing("/busy", "A needle")
		Expect(capsule.requestsDuring(func() {
			Expect(capsule.search(WithSettings(withoutCache), "/")).To(Have(hitsAt(capsule.URL("/busy"))))
		})).To(Equal([]string{"/", "/busy"}), "requests")
	})

	It("With max_pages 0 nothing is requested.", ID("library/no-requests"), func() {
		hole := gopher.start()
		post := hole.publishNeedle()
		unknown := hole.search(client, "/", noRequests)
		Expect(unknown).To(Have(noHits))
		Expect(gapFor(unknown, "budget")).To(Have(Fields{"count": 1}))
		Expect(hole).To(BeUntouched())
		hole.search(client, "/")
		Expect(hole.search(client, "/", noRequests, refresh)).To(Have(hitsAt(post)))
		Expect(hole.Paths()).To(HaveLen(2), "requests")
	})

	It("refresh reads every page again, once over all the calls of a cursor.", ID("library/refresh"), func() {
		hole := gopher.start()
		paths := hole.publishPosts(9, "Hay")
		hole.search(client, "/")
		hole.publishListing(paths[8], "A needle")
		Expect(hole.search(client, "/")).To(Have(noHits))
		Expect(hole.requestsDuring(func() {
			calls := callsOf(func(cursor Args) Result {
				return hole.search(client, "/", refresh, cursor, Args{"max_pages": 4})
			})
			Expect(gathered(calls, "hits.*.url")).To(ConsistOf(hole.listingURL(paths[8])), "hits")
		})).To(ConsistOf(paths), "requests")
	})

	It("A search of a directory takes its pages from a search of the whole site.", ID("library/overlap"), func() {
		hole := gopher.start()
		hole.publishListing("/", "Index", linksTo("/log/", "/other/")...)
		hole.publishListing("/other/", "Another needle")
		hole.publishListing("/log/", "Log", linksTo("/log/a/")...)
		hole.publishListing("/log/a/", "A needle")
		hole.search(client, "/")
		Expect(hole.search(client, "/log/")).To(Have(hitsAt(hole.listingURL("/log/a/")), Fields{"not_read": Absent}))
		Expect(hole.Paths()).To(HaveLen(4), "requests")
	})

	It("Without url the whole library is searched, with no request.", ID("library/whole"), func() {
		session := StartTarget()
		hole := gopher.start()
		capsule := gemini.start()
		posts := []string{hole.publishNeedle(), capsule.publishNeedle()}
		hole.search(session, "/")
		capsule.search(session, "/")
		Expect(searchLibrary(session, "needles")).To(Have(hitsAt(posts...), Fields{"url": Absent, "pages_read": 4}))
		Expect(searchLibrary(session, "needle", Args{"exclude": []string{hole.URL("")}})).To(Have(hitsAt(posts[1])))
		Expect(len(hole.Paths())+len(capsule.Paths())).To(Equal(4), "requests")
		Expect(session.Call("smolnet_search")).To(FailWith("INVALID_REQUEST"))
	})

	It("A search of the library that finds nothing names places to start.", ID("library/starting-points"), func() {
		result := searchLibrary(StartTarget(), "tea")
		namesPlaces := And(ContainSubstring("gopher://"), ContainSubstring("gemini://"))
		Expect(result).To(Have(noHits, Fields{"next_step": namesPlaces}))
	})

	It("A question that no page answers in full gives the nearest, with the words that they lack.",
		ID("library/partial-hits"), func() {
			result := searchSite(client, gemtextSite("Green tea is steeped.").URL("/page"), Args{
				"query": "how is green tea roasted?",
			})
			Expect(result).To(Have(Fields{"total_hits": 0, "hits.0.missing": ConsistOf(HavePrefix("roasted"))}))
			Expect(textBlock(result)).To(ContainSubstring("pages with every word: 0"), "text block")
		})

	It("Cursors on a large site do not expire another search's.", ID("search/cursor/small"), func() {
		small := gopher.start()
		small.publishPosts(3, "Hay")
		cursor := Args{"cursor": small.search(client, "/", Args{"max_pages": 1}).Text("cursor")}
		large := gopher.start()
		large.Serve("/", menuOf(numbered(itemOn(large.Server, "0Text", "/%d"), 0, 20_000)...))
		next := Args{}
		for range 4 {
			next = Args{"cursor": searchSite(client, large.listingURL("/"), next).Text("cursor")}
		}
		Expect(small.search(client, "/", cursor)).To(Have(Fields{"pages_read": 4}))
	})
})
