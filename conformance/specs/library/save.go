package library

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func listLibrary(session *Session) Result { return session.Call("smolnet_library_list") }

// awaitSite waits until the first site of the library's list has some fields.
func awaitSite(session *Session, fields Fields) {
	GinkgoHelper()
	Expect(listLibrary(session)).To(Have(Fields{"kind": "library"}))
	firstSite := func() Value { return listLibrary(session).At("sites.0") }
	Eventually(NodeContext(), firstSite).WithTimeout(SaveTime).Should(Have(fields))
}

var complete = Fields{"state": "complete", "saved": true, "pages_left": Absent}

var _ = Describe("Saving a site", Extended, Source(DocsLibrary), func() {
	OnBoth(func(s *Site) {
		It("save returns while the site is being read. Meanwhile a search answers at once, and a read works.",
			ID("library/save"), func() {
				session := StartTarget()
				paths := s.PublishPosts(6, "A needle")
				release := s.SaveUpTo(session, paths[2])
				awaitSite(session, Fields{
					"url":        s.ListingURL("/"),
					"state":      "saving",
					"pages":      3,
					"pages_left": 4,
					"bytes":      BeBetween(1, 10_000),
					"read_at":    Words,
				})
				Expect(s.Search(session, "/")).To(Have(Fields{"total_hits": 2, "next_step": Words}))
				s.ReadsPage(session, "/other")
				release()
				awaitSite(session, complete)
				Expect(s.Paths()).To(ConsistOf(append(paths, "/other")), "paths requested")
			})

		It("A save obeys the groups for indexer and archiver.", ID("library/save/robots"), func() {
			session := StartTarget(ObeyingRobots)
			s.Policy(GroupFor("indexer", "/a") + GroupFor("archiver", "/b"))
			s.PublishListing("/", "Index", LinksTo("/a/", "/b/", "/c/")...)
			s.Change(session, "save")
			awaitSite(session, complete)
			s.Search(session, "/", Refresh)
			Expect(s.Pages()).To(ConsistOf("/", "/c/", "/", "/c/"), "pages requested")
		})
	})

	It("A save waits until a host has its burst again, so reads of that host go first.",
		ID("library/save/gives-way"), func() {
			session := StartTarget(Both("REQUESTS_PER_MINUTE", "2"), Both("REQUEST_BURST", "3"))
			hole := Gopher.Start()
			hole.PublishPosts(5, "Hay")
			hole.Change(session, "save")
			awaitSite(session, Fields{"state": "saving", "pages": 1})
			hole.ReadsPage(session, "/a")
			hole.ReadsPage(session, "/b")
			Expect(hole).To(HaveBeenAskedFor("/", "/a", "/b"))
		})

	It("A save that robots.txt forbids leaves the site as a search has left it.", ID("library/save/refused"), func() {
		session := StartTarget(ObeyingRobots)
		hole := Gopher.Start()
		post := hole.PublishNeedle()
		hole.Policy(GroupFor("archiver", "/"))
		hole.Search(session, "/")
		hole.Change(session, "save")
		awaitSite(session, Fields{"saved": false, "error.code": "BLOCKED_BY_ROBOTS"})
		Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(post)))
	})

	It("A start that redirects to its directory saves that directory.", ID("library/save/redirect"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.Redirects("/log", "/log/")
		capsule.PublishListing("/log/", "Log", LinksTo("a", "/other")...)
		session.Call("smolnet_library_update", Args{"action": "save", "url": capsule.URL("/log")})
		awaitSite(session, Fields{"url": capsule.URL("/log/"), "state": "complete", "pages": 2})
		Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a"))
	})

	It("max_pages and exclude bound a save. Saving again goes on, and after that finds what is new.",
		ID("library/save/again"), func() {
			session := StartTarget()
			hole := Gopher.Start()
			posts := Numbered("/log/%d/", 0, 5)
			hole.PublishListing("/", "Index", LinksTo("/log/", "/junk/")...)
			hole.PublishListing("/log/", "Log", LinksTo(posts[:4]...)...)
			hole.Change(session, "save", Args{"max_pages": 3, "exclude": []string{"/junk/"}})
			awaitSite(session, Fields{"state": "partial", "pages": 3, "pages_left": 3})
			hole.Change(session, "save")
			awaitSite(session, Fields{"state": "complete", "pages": 6})
			Expect(hole.Paths()).To(HaveLen(6), "requests")

			hole.PublishListing("/log/", "Log", LinksTo(posts...)...)
			Expect(hole.RequestsDuring(func() {
				hole.Change(session, "save")
				awaitSite(session, Fields{"state": "complete", "pages": 7})
			})).To(Equal([]string{"/", "/log/", posts[4]}), "requests")
		})

	It("A site that deepens for ever is still brought up to date.", ID("library/save/again/too-deep"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		levels := Numbered("/deep/%d/", 0, 102)
		for i, level := range levels[:len(levels)-1] {
			hole.PublishListing(level, level, LinksTo(levels[i+1])...)
		}
		hole.PublishListing("/", "Index", LinksTo("/log/", levels[0])...)
		hole.PublishListing("/log/", "Log", LinksTo("/log/old/")...)
		hole.PublishListing("/log/old/", "Hay")
		hole.Change(session, "save")
		awaitSite(session, Fields{"state": "partial", "pages": 103})

		hole.PublishListing("/log/", "Log", LinksTo("/log/new/", "/log/old/")...)
		hole.PublishListing("/log/new/", "A needle")
		hole.Change(session, "save")
		awaitSite(session, Fields{"state": "partial", "pages": 104})
	})

	It("stop pauses a save, and save resumes it.", ID("library/stop"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		paths := hole.PublishPosts(4, "Hay")
		release := hole.SaveUpTo(session, paths[1])
		Expect(hole.Change(session, "stop")).To(Have(Fields{"site.state": "paused", "site.pages": 2}))
		release()
		hole.Change(session, "save")
		awaitSite(session, complete)
		Expect(hole.Paths()).To(ConsistOf(append(paths, paths[1])), "paths requested")
	})

	It("One process saves a site, and another can stop it.", ID("library/save/one-process"), func() {
		hole := Gopher.Start()
		paths := hole.PublishPosts(4, "Hay")
		release := hole.SaveUpTo(StartTarget(), paths[1])
		other := StartTarget()
		Expect(hole.Change(other, "save")).To(Have(Fields{"site.state": "saving"}))
		Expect(hole.Change(other, "stop")).To(Have(Fields{"site.state": "paused"}))
		release()
		awaitSite(other, Fields{"state": "paused", "pages": 3})
		Expect(hole).To(HaveBeenAskedFor("/", paths[0], paths[1]))
	})

	It("After a restart a save is paused, with its pages, until someone asks.", ID("library/save/restart"), func() {
		first := StartTarget()
		hole := Gopher.Start()
		paths := hole.PublishPosts(4, "Hay")
		release := hole.SaveUpTo(first, paths[1])
		first.Raw().Close()
		release()
		awaitSite(StartTarget(), Fields{"state": "paused", "pages": 2, "pages_left": 3})
		Expect(hole.Paths()).To(HaveLen(3), "requests")
	})

	It("At its limit the library drops what was only searched, and then saving stops.", ID("library/full"), func() {
		session := StartTarget(Settings{"GOPHER_MCP_LIBRARY_MAX_BYTES": "2500000"})
		searched := Gopher.Start()
		searched.PublishListing("/", strings.Join(Numbered("hay%d", 0, 80_000), " "))
		searched.Search(session, "/")
		Expect(listLibrary(session)).To(Have(Fields{"sites": HaveLen(1)}))
		hole := Gopher.Start()
		for i, path := range hole.PublishPosts(120, "Hay")[:120] {
			hole.PublishListing(path, strings.Join(Numbered("needle%d", i*2000, (i+1)*2000), " "))
		}
		hole.Change(session, "save")
		awaitSite(session, Fields{"state": "paused", "error.code": "LIBRARY_UNAVAILABLE"})
		Expect(listLibrary(session)).To(Have(Fields{"sites": HaveLen(1)}))
		Expect(SearchSite(session, hole.ListingURL("/"), Args{"query": "needle7"})).To(Have(Fields{"total_hits": 1}))
	})
})
