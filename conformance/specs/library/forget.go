package library

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func forget(session *Session, url string) Result {
	return session.Call("smolnet_library_update", Args{"action": "forget", "url": url})
}

var _ = Describe("Forgetting", Extended, Source(DocsLibrary), func() {
	It("forget removes a site from the list and from searches, with its earlier versions.", ID("library/forget"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		hole.PublishListing("/", "A needle")
		save(session, hole)
		hole.PublishListing("/", "Closed")
		save(session, hole)
		Expect(hole.Change(session, "forget")).To(Have(Fields{"kind": "library_update", "action": "forget"}))
		Expect(listLibrary(session)).To(Have(Fields{"sites": BeEmpty()}))
		Expect(SearchLibrary(session, "needle")).To(Have(NoHits))
	})

	OnBoth(func(s *Site) {
		It("A page or a directory of a saved site can be forgotten, and later saves leave it out.",
			ID("library/forget/part"), func() {
				session := StartTarget()
				item := func(path string) string { return ItemOn(s.Server, "0Text", path) }
				texts := []string{"/a1", "/a10", "/old/b"}
				s.PublishListing("/", "Index", LinksTo(append(texts, "/old/")...)...)
				if s.Name.HasMenus() {
					s.Serve("/", MenuOf(item("/a1"), item("/a10"), item("/old/b"), ItemOn(s.Server, "1Old", "/old/")))
				}
				s.PublishListing("/old/", "An old needle")
				for _, path := range texts {
					s.ServeText(path, "A needle at "+path)
				}
				save(session, s)
				forget(session, s.TextURL("/a1"))
				forget(session, s.ListingURL("/old/"))
				Expect(s.RequestsDuring(func() {
					save(session, s)
					Expect(s.Search(session, "/", Refresh)).To(Have(HitsAt(s.TextURL("/a10"))))
				})).To(ConsistOf("/", "/", "/a10"), "requests")
			})
	})

	It("Saving a part that was forgotten brings it back.", ID("library/forget/part/back"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		forget(session, post)
		session.Call("smolnet_library_update", Args{"action": "save", "url": post})
		awaitSite(session, Fields{"url": post, "state": "complete"})
		Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(post)))
	})

	It("A URL with nothing to remove is an error, and the saved site around it stays.", ID("library/forget/nothing"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		save(session, capsule)
		for _, url := range []string{capsule.URL("/about.txt"), capsule.URL("/b/"), post + "#x", Gopher.Start().URL("/")} {
			Expect(forget(session, url)).To(FailWith("INVALID_REQUEST"))
		}
		Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(post)))
	})

	It("forget names a followed log and a pin that remain.", ID("library/forget/remains"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Log", Link("/a", "2026-01-02 Tea"))
		capsule.Change(session, "follow")
		save(session, capsule)
		Expect(capsule.Change(session, "forget")).To(Have(Fields{
			"message": And(ContainSubstring("followed"), ContainSubstring("pinned")),
		}))
	})

	It("forget names no log that is followed elsewhere.", ID("library/forget/remains/elsewhere"), func() {
		session := StartTarget()
		other := Gopher.Start()
		other.PublishListing("/", "Log", Link("/a", "2026-01-02 Tea"))
		Expect(other.Change(session, "follow")).To(Have(Fields{"kind": "library_update"}))
		hole := Gopher.Start()
		hole.PublishNeedle()
		hole.Search(session, "/")
		Expect(hole.Change(session, "forget")).To(Have(Fields{"kind": "library_update", "next_step": Absent}))
	})

	It("forget names no pin of another port.", ID("library/forget/remains/other-port"), func() {
		session := StartTarget()
		Gemini.Start().ReadsPage(session, "/a")
		hole := Gopher.Start()
		hole.PublishNeedle()
		hole.Search(session, "/")
		Expect(hole.Change(session, "forget")).To(Have(Fields{"kind": "library_update", "next_step": Absent}))
	})

	It("The pages that another saved site has stay, and the result says so.", ID("library/forget/shared"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		post := hole.PublishNeedle()
		hole.Search(session, "/")
		session.Call("smolnet_library_update", Args{"action": "save", "url": post})
		awaitSite(session, complete)
		Expect(hole.Change(session, "forget")).To(Have(Fields{"kind": "library_update", "next_step": Words}))
		Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(post)))
	})

	It("The user is asked about a saved site or a part of it, and not about one that was only searched.",
		ID("library/forget/confirm"), func() {
			session, person := WithPerson(mcpclient.Modern)
			hole := Gopher.Start()
			post := hole.PublishNeedle()
			hole.Search(session, "/")
			hole.Change(session, "forget")
			person.WasAsked(0)

			save(session, hole)
			person.WillAnswer(mcpclient.Answer{Action: "decline"})
			Expect(hole.Change(session, "forget")).To(FailWith("USER_DECLINED"))
			Expect(forget(session, post)).To(FailWith("USER_DECLINED"))
			Expect(hole.Search(session, "/", NoRequests)).To(Have(HitsAt(post)))
			person.WillAnswer(Confirmed)
			hole.Change(session, "forget")
			person.WasAsked(3)
			Expect(hole.Search(session, "/", NoRequests)).To(Have(NoHits))
		})
})
