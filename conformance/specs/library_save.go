package specs

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// saveTime is far more than any of these saves takes.
const saveTime = 30 * time.Second

// change calls smolnet_library_update for the listing at /.
func (s *site) change(session *Session, action string, args ...Args) Result {
	return session.Call("smolnet_library_update", append(args, Args{"action": action, "url": s.listingURL("/")})...)
}

func listLibrary(session *Session) Result { return session.Call("smolnet_library_list") }

// awaitSite waits until the first site of the library's list has some fields.
func awaitSite(session *Session, fields Fields) {
	GinkgoHelper()
	Expect(listLibrary(session)).To(Have(Fields{"kind": "library"}))
	firstSite := func() Value { return listLibrary(session).At("sites.0") }
	Eventually(NodeContext(), firstSite).WithTimeout(saveTime).Should(Have(fields))
}

// holdBack makes the reply for a path wait for the returned function.
func (s *site) holdBack(path string) (release func()) {
	gate := make(chan struct{})
	s.On(path, fake.Await(gate), fake.Send(s.listing("Held back at "+path)))
	return func() { close(gate) }
}

// saveUpTo starts a save, and returns once it is waiting for the reply for a path.
func (s *site) saveUpTo(session *Session, path string) (release func()) {
	GinkgoHelper()
	release = s.holdBack(path)
	Expect(s.change(session, "save")).To(Have(Fields{"kind": "library_update", "site.state": "saving"}))
	Eventually(NodeContext(), s.Paths).WithTimeout(saveTime).Should(ContainElement(path))
	return release
}

var complete = Fields{"state": "complete", "saved": true, "pages_left": Absent}

var _ = Describe("Saving a site", extended, Source(docsLibrary), func() {
	onBoth(func(s *site) {
		It("save returns while the site is being read. Meanwhile a search answers at once, and a read works.",
			ID("library/save"), func() {
				session := StartTarget()
				paths := s.publishPosts(6, "A needle")
				release := s.saveUpTo(session, paths[2])
				Expect(listLibrary(session).At("sites.0")).To(Have(Fields{
					"url":        s.listingURL("/"),
					"state":      "saving",
					"pages":      3,
					"pages_left": 4,
					"bytes":      BeBetween(1, 10_000),
					"read_at":    words,
				}))
				Expect(s.search(session, "/")).To(Have(Fields{"total_hits": 2, "next_step": words}))
				s.readsPage(session, "/other")
				release()
				awaitSite(session, complete)
				Expect(s.Paths()).To(ConsistOf(append(paths, "/other")), "paths requested")
			})

		It("A save obeys the groups for indexer and archiver.", ID("library/save/robots"), func() {
			session := StartTarget(obeyingRobots)
			s.policy(groupFor("indexer", "/a") + groupFor("archiver", "/b"))
			s.publishListing("/", "Index", linksTo("/a/", "/b/", "/c/")...)
			s.change(session, "save")
			awaitSite(session, complete)
			s.search(session, "/", refresh)
			Expect(s.pages()).To(ConsistOf("/", "/c/", "/", "/c/"), "pages requested")
		})
	})

	It("A save waits until a host has its burst again, so reads of that host go first.",
		ID("library/save/gives-way"), func() {
			session := StartTarget(both("REQUESTS_PER_MINUTE", "2"), both("REQUEST_BURST", "3"))
			hole := gopher.start()
			hole.publishPosts(5, "Hay")
			hole.change(session, "save")
			awaitSite(session, Fields{"state": "saving", "pages": 1})
			hole.readsPage(session, "/a")
			hole.readsPage(session, "/b")
			Expect(hole).To(HaveBeenAskedFor("/", "/a", "/b"))
		})

	It("A save that robots.txt forbids leaves the site as a search has left it.", ID("library/save/refused"), func() {
		session := StartTarget(obeyingRobots)
		hole := gopher.start()
		post := hole.publishNeedle()
		hole.policy(groupFor("archiver", "/"))
		hole.search(session, "/")
		hole.change(session, "save")
		awaitSite(session, Fields{"saved": false, "error.code": "BLOCKED_BY_ROBOTS"})
		Expect(searchLibrary(session, "needle")).To(Have(hitsAt(post)))
	})

	It("A start that redirects to its directory saves that directory.", ID("library/save/redirect"), func() {
		session := StartTarget()
		capsule := gemini.start()
		capsule.redirects("/log", "/log/")
		capsule.publishListing("/log/", "Log", linksTo("a", "/other")...)
		session.Call("smolnet_library_update", Args{"action": "save", "url": capsule.URL("/log")})
		awaitSite(session, Fields{"url": capsule.URL("/log/"), "state": "complete", "pages": 2})
		Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a"))
	})

	It("max_pages and exclude bound a save. Saving again goes on, and after that finds what is new.",
		ID("library/save/again"), func() {
			session := StartTarget()
			hole := gopher.start()
			posts := numbered("/log/%d/", 0, 5)
			hole.publishListing("/", "Index", linksTo("/log/", "/junk/")...)
			hole.publishListing("/log/", "Log", linksTo(posts[:4]...)...)
			hole.change(session, "save", Args{"max_pages": 3, "exclude": []string{"/junk/"}})
			awaitSite(session, Fields{"state": "partial", "pages": 3, "pages_left": 3})
			hole.change(session, "save")
			awaitSite(session, Fields{"state": "complete", "pages": 6})
			Expect(hole.Paths()).To(HaveLen(6), "requests")

			hole.publishListing("/log/", "Log", linksTo(posts...)...)
			Expect(hole.requestsDuring(func() {
				hole.change(session, "save")
				awaitSite(session, Fields{"state": "complete", "pages": 7})
			})).To(Equal([]string{"/", "/log/", posts[4]}), "requests")
		})

	It("A site that deepens for ever is still brought up to date.", ID("library/save/again/too-deep"), func() {
		session := StartTarget()
		hole := gopher.start()
		levels := numbered("/deep/%d/", 0, 102)
		for i, level := range levels[:len(levels)-1] {
			hole.publishListing(level, level, linksTo(levels[i+1])...)
		}
		hole.publishListing("/", "Index", linksTo("/log/", levels[0])...)
		hole.publishListing("/log/", "Log", linksTo("/log/old/")...)
		hole.publishListing("/log/old/", "Hay")
		hole.change(session, "save")
		awaitSite(session, Fields{"state": "partial", "pages": 103})

		hole.publishListing("/log/", "Log", linksTo("/log/new/", "/log/old/")...)
		hole.publishListing("/log/new/", "A needle")
		hole.change(session, "save")
		awaitSite(session, Fields{"state": "partial", "pages": 104})
	})

	It("stop pauses a save, and save resumes it.", ID("library/stop"), func() {
		session := StartTarget()
		hole := gopher.start()
		paths := hole.publishPosts(4, "Hay")
		release := hole.saveUpTo(session, paths[1])
		Expect(hole.change(session, "stop")).To(Have(Fields{"site.state": "paused", "site.pages": 2}))
		release()
		hole.change(session, "save")
		awaitSite(session, complete)
		Expect(hole.Paths()).To(ConsistOf(append(paths, paths[1])), "paths requested")
	})

	It("One process saves a site, and another can stop it.", ID("library/save/one-process"), func() {
		hole := gopher.start()
		paths := hole.publishPosts(4, "Hay")
		release := hole.saveUpTo(StartTarget(), paths[1])
		other := StartTarget()
		Expect(hole.change(other, "save")).To(Have(Fields{"site.state": "saving"}))
		Expect(hole.change(other, "stop")).To(Have(Fields{"site.state": "paused"}))
		release()
		awaitSite(other, Fields{"state": "paused", "pages": 3})
		Expect(hole).To(HaveBeenAskedFor("/", paths[0], paths[1]))
	})

	It("After a restart a save is paused, with its pages, until someone asks.", ID("library/save/restart"), func() {
		first := StartTarget()
		hole := gopher.start()
		paths := hole.publishPosts(4, "Hay")
		release := hole.saveUpTo(first, paths[1])
		first.Raw().Close()
		release()
		awaitSite(StartTarget(), Fields{"state": "paused", "pages": 2, "pages_left": 3})
		Expect(hole.Paths()).To(HaveLen(3), "requests")
	})

	It("Four sites are read at once, and a fifth waits for one of them.", ID("library/save/four"), func() {
		session := StartTarget()
		var releases []func()
		for range 4 {
			releases = append(releases, gopher.start().saveUpTo(session, "/"))
		}
		fifth := gopher.start()
		Expect(fifth.change(session, "save")).To(Have(Fields{"site.state": "saving"}))
		Expect(fifth).To(BeUntouched())
		releases[0]()
		awaitRequests(fifth.Server, 1)
	})

	It("At its limit the library drops what was only searched, and then saving stops.", ID("library/full"), func() {
		session := StartTarget(Settings{"GOPHER_MCP_LIBRARY_MAX_BYTES": "700000"})
		searched := gopher.start()
		searched.publishNeedle()
		searched.search(session, "/")
		hole := gopher.start()
		for i, path := range hole.publishPosts(60, "Hay")[:60] {
			hole.publishListing(path, strings.Join(numbered("needle%d", i*2000, (i+1)*2000), " "))
		}
		hole.change(session, "save")
		awaitSite(session, Fields{"state": "paused", "error.code": "LIBRARY_UNAVAILABLE"})
		Expect(listLibrary(session)).To(Have(Fields{"sites": HaveLen(1)}))
		Expect(searchSite(session, hole.listingURL("/"), Args{"query": "needle7"})).To(Have(Fields{"total_hits": 1}))
	})
})

var _ = Describe("Forgetting a site", extended, Source(docsLibrary), func() {
	It("forget leaves no text of the site in the file.", ID("library/forget"), Source(docsSecurity), func() {
		session := StartTarget()
		hole := gopher.start()
		hole.publishListing("/", "Index", listedLink{"/zugzwang/", "Xylophone"})
		searchSite(session, hole.listingURL("/"), forNeedle)
		Expect(strings.Contains(libraryBytes(), "Xylophone")).To(BeTrue(), "the label is stored")
		Expect(hole.change(session, "forget")).To(Have(Fields{"kind": "library_update", "action": "forget"}))
		Expect(listLibrary(session)).To(Have(Fields{"sites": BeEmpty()}))
		for _, trace := range []string{"ylophon", "zugzwang", hole.Address()} {
			Expect(strings.Contains(libraryBytes(), trace)).To(BeFalse(), trace+" is in the file")
		}
	})

	onBoth(func(s *site) {
		It("The URL of one page does not forget the saved site around it.", ID("library/forget/one-page"), func() {
			session := StartTarget()
			post := s.publishNeedle()
			s.change(session, "save")
			awaitSite(session, complete)
			forgetPage := Args{"action": "forget", "url": s.textURL("/about.txt")}
			Expect(session.Call("smolnet_library_update", forgetPage)).To(FailWith("INVALID_REQUEST"))
			Expect(searchLibrary(session, "needle")).To(Have(hitsAt(post)))
			s.change(session, "forget")
			Expect(searchLibrary(session, "needle")).To(Have(noHits))
		})
	})

	It("The user is asked about a saved site, and not about one that was only searched.",
		ID("library/forget/confirm"), func() {
			session, person := withPerson(mcpclient.Modern)
			hole := gopher.start()
			post := hole.publishNeedle()
			hole.search(session, "/")
			hole.change(session, "forget")
			person.wasAsked(0)

			hole.change(session, "save")
			awaitSite(session, complete)
			person.willAnswer(mcpclient.Answer{Action: "decline"})
			Expect(hole.change(session, "forget")).To(FailWith("USER_DECLINED"))
			Expect(hole.search(session, "/", noRequests)).To(Have(hitsAt(post)))
			person.willAnswer(confirmed)
			hole.change(session, "forget")
			person.wasAsked(2)
			Expect(hole.search(session, "/", noRequests)).To(Have(noHits))
		})
})

var _ = Describe("A saved site", extended, Source(docsLibrary), func() {
	It("A saved page stays when its server refuses it.", ID("library/kept/refused"), func() {
		session := StartTarget()
		capsule := gemini.start()
		post := capsule.publishNeedle()
		capsule.change(session, "save")
		awaitSite(session, Fields{"state": "complete"})
		capsule.Serve("/a/", "51\r\n")
		Expect(capsule.search(session, "/", refresh)).To(Have(hitsAt(post)))
	})
})
