package library

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var savedCopy = Args{"saved": true}

// save saves the site at / to its end.
func save(session *Session, s *Site, args ...Args) {
	GinkgoHelper()
	s.Change(session, "save", args...)
	awaitSite(session, Fields{"state": Not(Equal("saving"))})
}

// savePosts saves an index and three posts with the needle, and returns the posts' paths.
func savePosts(session *Session, s *Site) []string {
	GinkgoHelper()
	posts := s.PublishPosts(3, "A needle")[:3]
	save(session, s)
	return posts
}

func (s site) urlsOf(paths []string) (urls []string) {
	for _, path := range paths {
		urls = append(urls, s.ListingURL(path))
	}
	return urls
}

// site adds to the kit's what only this subject needs.
type site struct{ *Site }

func (s site) serveAll(paths []string, reply string) {
	for _, path := range paths {
		s.Serve(path, reply)
	}
}

var _ = Describe("A saved site is never lost", Extended, Source(DocsLibrary), func() {
	DescribeTable("A page that its server no longer gives is kept and searched, with gone_since.", ID("library/kept"),
		func(protocol Protocol, reply string) {
			session := StartTarget()
			s := site{protocol.Start()}
			posts := savePosts(session, s.Site)
			s.serveAll(posts, reply)
			Expect(s.Search(session, "/", Refresh)).To(Have(
				HitsAt(s.urlsOf(posts)...),
				Fields{"pages_gone": 3, "hits.*.gone_since": HaveEach(Words)},
			))
		},
		Entry("not found", Gemini, "51\r\n"),
		Entry("unavailable", Gemini, "41\r\n"),
		Entry("a prompt", Gemini, "10 Password\r\n"),
		Entry("private", Gemini, "60\r\n"),
		Entry("sent to the front page", Gemini, "31 /\r\n"),
		Entry("sent to another server", Gemini, "31 gemini://127.0.0.1:1/\r\n"),
		Entry("unreadable", Gemini, "20 application/octet-stream\r\n\x00\x01"),
		Entry("a Gopher error", Gopher, "3Too many requests\t\tx\t0\r\n.\r\n"),
		Entry("nothing", Gopher, ""),
	)

	DescribeTable("A search answers from the library whatever the start page does.", ID("library/kept/start"),
		func(reply string) {
			session := StartTarget(WithoutCache)
			s := site{Gemini.Start()}
			posts := savePosts(session, s.Site)
			s.serveAll(append(posts, "/"), reply)
			Expect(s.Search(session, "/")).To(Have(HitsAt(s.urlsOf(posts)...), Fields{"site_error.code": Words}))
		},
		Entry("not found", "51\r\n"),
		Entry("private", "60\r\n"),
		Entry("sent to another server", "31 gemini://127.0.0.1:1/\r\n"),
	)

	It("A saved site does not move when its start redirects out of it.", ID("library/kept/stays"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishListing("/~ann/", "A needle")
		saveAnn := Args{"action": "save", "url": capsule.URL("/~ann/")}
		session.Call("smolnet_library_update", saveAnn)
		awaitSite(session, complete)
		capsule.Redirects("/~ann/", "/")
		session.Call("smolnet_library_update", saveAnn)
		awaitSite(session, Fields{"url": capsule.URL("/~ann/"), "pages_gone": 1, "error.code": Words})
		Expect(capsule).To(HaveBeenAskedFor("/~ann/", "/~ann/"))
	})

	DescribeTable("What robots.txt now forbids is kept, and not requested.", ID("library/kept/robots"),
		func(agent string) {
			s := site{Gemini.Start()}
			s.Policy("")
			posts := savePosts(StartTarget(ObeyingRobots), s.Site)
			s.Policy(GroupFor(agent, "/"))
			session := StartTarget(ObeyingRobots)
			Expect(s.RequestsDuring(func() { save(session, s.Site) })).To(BeEmpty(), "requests")
			Expect(s.Search(session, "/", Refresh)).To(Have(
				HitsAt(s.urlsOf(posts)...),
				Fields{"pages_gone": 4, "site_error.code": "BLOCKED_BY_ROBOTS"},
			))
		},
		Entry("for all", "*"),
		Entry("for archives", "archiver"),
	)

	It("A later save tries a page that is gone again.", ID("library/kept/returns"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		capsule.Serve("/a/", "51\r\n")
		capsule.Search(session, "/", Refresh)
		capsule.PublishNeedle()
		save(session, capsule)
		Expect(ReadURL(session, post, savedCopy)).To(Have(Fields{"kind": "page", "gone_since": Absent, "versions": Absent}))
	})

	It("The files of an archive stay when it comes only in part.", ID("library/kept/archive"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		archive := file.Zip(file.Member{Name: "a.txt", Body: "A needle"})
		hole.Serve("/", MenuOf(ItemOn(hole.Server, "9Files", "/a.zip")))
		hole.Serve("/a.zip", archive)
		save(session, hole)
		hole.Serve("/a.zip", archive[:len(archive)/2])
		Expect(hole.Search(session, "/", Refresh)).To(Have(HitsAt(hole.URL("/9/a.zip#a.txt"))))
	})

	It("A download that is known to be cut short never takes the place of a whole one.", ID("library/kept/whole"), func() {
		session := StartTarget()
		capsule := GemtextSite("Hay\n" + FillerLines(4096) + "A needle\n")
		capsule.PublishListing("/", "Index", LinksTo("/page")...)
		save(session, capsule)
		capsule.On("/page", fake.Send(GemtextHeader+"Hay\n"), fake.CutInsideRecord())
		capsule.Search(session, "/", Refresh)
		Expect(ReadURL(session, capsule.URL("/page"), savedCopy)).To(Have(Fields{"text": HaveSuffix("A needle\n")}))
	})
})

var _ = Describe("Earlier versions", Extended, Source(DocsLibrary), func() {
	// park saves a page with the needle, and then has the library read another text there.
	park := func(session *Session, text string) (post string) {
		capsule := Gemini.Start()
		post = capsule.PublishNeedle()
		save(session, capsule)
		capsule.PublishListing("/a/", text)
		capsule.Search(session, "/", Refresh)
		return post
	}

	It("A text that is replaced by another is still found, as a hit with saved_at that as_of reads.",
		ID("library/versions"), func() {
			session := StartTarget()
			post := park(session, "This domain is for sale")
			found := SearchLibrary(session, "needle")
			Expect(found).To(Have(HitsAt(post), Fields{"hits.0.saved_at": Words}))
			Expect(ReadURL(session, post, Args{"as_of": found.Text("hits.0.saved_at")})).To(Have(PageOf("A needle\n")))
		})

	It("saved reads the newest copy, and lists the dates of all.", ID("library/versions/listed"), func() {
		session := StartTarget()
		post := park(session, "For sale")
		Expect(ReadURL(session, post, savedCopy)).To(Have(PageOf("For sale\n"), Fields{"versions": HaveLen(2)}))
	})

	It("as_of takes a day, and one before every copy gives the oldest.", ID("library/versions/day"), func() {
		session := StartTarget()
		post := park(session, "For sale")
		Expect(ReadURL(session, post, Args{"as_of": "2001-01-01"})).To(Have(PageOf("A needle\n")))
		Expect(ReadURL(session, post, Args{"as_of": "2999-01-01"})).To(Have(PageOf("For sale\n")))
		Expect(ReadURL(session, post, Args{"as_of": "last week"})).To(FailWith("INVALID_REQUEST"))
	})

	It("A text that keeps the old one's words replaces it.", ID("library/versions/replaced"), func() {
		session := StartTarget()
		post := park(session, "A needle and a thread")
		Expect(ReadURL(session, post, savedCopy)).To(Have(PageOf("A needle and a thread\n"), Fields{"versions": Absent}))
	})

	DescribeTable("A redirect is no move if either page has much that the other lacks.", ID("library/versions/not-moved"),
		func(old, other string) {
			session := StartTarget()
			capsule := Gemini.Start()
			post := capsule.PublishNeedle()
			capsule.PublishListing("/a/", old)
			save(session, capsule)
			capsule.Redirects("/a/", "/b/")
			capsule.PublishListing("/b/", other)
			Expect(capsule.Search(session, "/", Refresh)).To(Have(HitsAt(post, capsule.URL("/b/")), Fields{"pages_gone": 1}))
		},
		Entry("to a longer page", "A needle", "A needle and a thread"),
		Entry("to a shorter page", "A needle and a thread", "A needle"),
	)

	It("A redirect to the same text is a move.", ID("library/versions/moved"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		capsule.Redirects("/a/", "/b/")
		capsule.PublishListing("/b/", "A needle")
		Expect(capsule.Search(session, "/", Refresh)).To(Have(HitsAt(capsule.URL("/b/")), Fields{"pages_gone": Absent}))
		Expect(ReadURL(session, post, savedCopy)).To(Have(Fields{"url": capsule.URL("/b/")}))
	})
})

var _ = Describe("Reading a saved site", Extended, Source(DocsLibrary), func() {
	It("saved makes no request, and fails for a page without a copy.", ID("library/read/saved"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		Expect(capsule.RequestsDuring(func() {
			Expect(ReadURL(session, post, savedCopy)).To(Have(PageOf("A needle\n"), Fields{"saved_at": Words}))
			Expect(ReadURL(session, capsule.URL("/other"), savedCopy)).To(FailWith("INVALID_REQUEST"))
			for _, ofARequest := range []Args{Refresh, {"charset": "cp437"}, {"input": "x"}} {
				Expect(ReadURL(session, post, savedCopy, ofARequest)).To(FailWith("INVALID_REQUEST"))
			}
		})).To(BeEmpty(), "requests")
	})

	DescribeTable("When the server does not give a saved page, the result is the copy with site_error.",
		ID("library/read/refused"),
		func(reply string) {
			session := StartTarget(WithoutCache)
			capsule := Gemini.Start()
			post := capsule.PublishNeedle()
			save(session, capsule)
			capsule.Serve("/a/", reply)
			Expect(ReadURL(session, post)).To(Have(PageOf("A needle\n"), Fields{"site_error.code": Words}))
		},
		Entry("not found", "51\r\n"),
		Entry("unavailable", "41\r\n"),
		Entry("private", "60\r\n"),
		Entry("sent to the web", "31 https://127.0.0.1/\r\n"),
		Entry("nothing", "20 text/gemini\r\n"),
	)

	It("A copy whose charset was assumed says so.", ID("library/read/charset"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		hole.PublishListing("/", "In the caf\xe9")
		save(session, hole)
		Expect(ReadURL(session, hole.ListingURL("/"), savedCopy)).To(Have(WarningOf("charset_assumed")))
	})

	It("A changed certificate stays an error, which says that there is a copy.", ID("library/read/certificate"), func() {
		session := StartTarget(WithoutCache)
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		capsule.Present(fake.NewCertificate(fake.Template{}))
		result := ReadURL(session, post)
		Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
		Expect(result).To(Have(Fields{"error.next_step": ContainSubstring("saved")}))
	})

	It("Reading a page of a saved site stores it, and names the text that it replaces.", ID("library/read/stores"), func() {
		session := StartTarget(WithoutCache)
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		capsule.PublishListing("/a/", "A thimble")
		capsule.PublishListing("/unlinked", "Another thimble")
		Expect(ReadURL(session, post)).To(Have(Fields{"versions": HaveLen(2), "saved_at": Absent}))
		ReadURL(session, capsule.URL("/unlinked"))
		Expect(SearchLibrary(session, "thimble")).To(Have(HitsAt(post, capsule.URL("/unlinked"))))
	})

	It("A read stores nothing that a save would not request.", ID("library/read/limits"), func() {
		session := StartTarget(ObeyingRobots)
		capsule := Gemini.Start()
		capsule.Policy(GroupFor("archiver", "/private"))
		capsule.PublishListing("/", "Index")
		save(session, capsule, Args{"exclude": []string{"/junk"}})
		CreateIdentity(session, capsule.URL("/inbox"))
		for _, path := range []string{"/private", "/junk", "/cgi-bin/x", "/inbox", "/allowed"} {
			capsule.ServeText(path, "A needle at "+path)
			Expect(ReadURL(session, capsule.URL(path))).To(Have(Fields{"kind": "page"}))
		}
		capsule.ServeText("/ask", "A needle for you")
		ReadURL(session, capsule.URL("/ask"), Args{"input": "x"})
		save(session, capsule, Args{"exclude": []string{"/other"}})
		Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(capsule.URL("/allowed"))))
	})
})

var _ = Describe("What a save says", Extended, Source(DocsLibrary), func() {
	It("It counts the pages that are new, changed and gone.", ID("library/save/changes"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/log/", "/old/")...)
		capsule.PublishListing("/log/", "Log", LinksTo("a")...)
		capsule.PublishListing("/old/", "Old", LinksTo("a")...)
		save(session, capsule)
		awaitSite(session, Fields{"last_save": Fields{"new": 5, "changed": 0, "gone": 0}})
		capsule.PublishListing("/log/", "Log", LinksTo("a", "b", "c")...)
		capsule.Serve("/old/", "51\r\n")
		save(session, capsule)
		awaitSite(session, Fields{"last_save.new": 2, "last_save.changed": 1, "last_save.gone": 1, "last_save.warning": Words})
	})

	DescribeTable("A start without text saves nothing, and says so.", ID("library/save/nothing"),
		func(reply string) {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.Serve("/", reply)
			capsule.Change(session, "save")
			awaitSite(session, Fields{"saved": false, "pages": 0, "error.code": Words})
		},
		Entry("a prompt", "10 Name\r\n"),
		Entry("a redirect to another server", "31 gemini://127.0.0.1:1/\r\n"),
	)

	It("A save in the background says that it ends with the host, and how the user can finish it.",
		ID("library/save/next-step"), func() {
			hole := Gopher.Start()
			defer hole.HeldBack()()
			Expect(hole.Change(StartTarget(), "save")).To(Have(Fields{
				"next_step": ContainSubstring("library save " + hole.ListingURL("/")),
			}))
		})

	It("Saving again keeps a raised max_pages.", ID("library/save/again/limit"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		// A save follows as many of a page's links as it may keep pages, if that is more than 20,000.
		hole.Serve("/", MenuOf(Numbered(ItemOn(hole.Server, "IPhoto", "/%d"), 0, 20_001)...))
		save(session, hole, Args{"max_pages": 30_000})
		save(session, hole)
		awaitSite(session, complete)
	})

	It("What a save excludes is left out of the list and of a search of the library alike.",
		ID("library/save/again/exclude"), func() {
			session := StartTarget()
			s := site{Gemini.Start()}
			posts := savePosts(session, s.Site)
			save(session, s.Site, Args{"exclude": []string{posts[0]}})
			awaitSite(session, Fields{"pages": 3})
			Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(s.urlsOf(posts[1:])...)))
		})

	It("A server that starts to refuse everything pauses a save, and saving again reads every page that is missing.",
		ID("library/save/throttled"), func() {
			session := StartTarget()
			s := site{Gopher.Start()}
			paths := s.PublishPosts(12, "Hay")
			release := s.SaveUpTo(session, paths[2])
			s.serveAll(paths, "3Too many requests\t\tx\t0\r\n.\r\n")
			release()
			awaitSite(session, Fields{"state": "paused", "error.code": "SERVER_ERROR"})
			s.PublishPosts(12, "Hay")
			save(session, s.Site)
			awaitSite(session, Fields{"state": "complete", "pages": 13, "pages_failed": Absent})
		})

	It("Saving again retries the pages that failed.", ID("library/save/again/failed"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishNeedle()
		capsule.Serve("/a/", "51\r\n")
		save(session, capsule)
		awaitSite(session, Fields{"pages": 1, "pages_failed": 1})
		capsule.PublishNeedle()
		save(session, capsule)
		awaitSite(session, Fields{"pages": 2, "pages_failed": Absent})
	})
})
