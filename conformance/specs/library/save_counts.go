package library

import (
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("What a save counts", Extended, Source(DocsLibrary), func() {
	It("A redirect takes none of max_pages.", ID("library/save/limit/redirect"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/a", "/b")...)
		capsule.Redirects("/a", "/a/")
		capsule.Redirects("/b", "/b/")
		save(session, capsule, Args{"max_pages": 3})
		Expect(listLibrary(session).At("sites.0")).To(Have(complete, Fields{"pages": 3}))
	})

	It("A page that is gone takes none of max_pages.", ID("library/save/limit/gone"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishNeedle()
		save(session, capsule, Args{"max_pages": 2})
		capsule.Serve("/a/", "51\r\n")
		capsule.Search(session, "/", Refresh)
		capsule.PublishListing("/", "Index", LinksTo("/a/", "/b/")...)
		save(session, capsule, Args{"max_pages": 2})
		Expect(listLibrary(session).At("sites.0")).To(Have(complete, Fields{"pages": 3, "pages_gone": 1}))
	})

	It("A save is complete if the pages that searches have read fill its max_pages, and the site has no others.",
		ID("library/save/limit/searched"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/a/")...)
			capsule.PublishListing("/a/", "Log", LinksTo("/a/b")...)
			capsule.PublishListing("/a/b", "A needle")
			capsule.Search(session, "/a/")
			capsule.Search(session, "/", Args{"max_depth": 0})
			save(session, capsule, Args{"max_pages": 3})
			Expect(listLibrary(session).At("sites.0")).To(Have(complete, Fields{"pages": 3}))
		})

	It("A page that is asked for again after a pause takes only one of max_pages.",
		ID("library/save/limit/pause"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/a")...)
			var wasAsked atomic.Bool
			capsule.Otherwise(func(fake.Request) fake.Script {
				if wasAsked.Swap(true) {
					return fake.Script{fake.Send(GemtextHeader + "Hay\n")}
				}
				return fake.Script{fake.Send("44 1\r\n")}
			})
			save(session, capsule, Args{"max_pages": 2})
			Expect(listLibrary(session).At("sites.0")).To(Have(complete, Fields{"pages": 2}))
		})

	It("A read adds pages to a saved site up to its max_pages, and no further.", ID("library/save/limit/read"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index")
		save(session, capsule, Args{"max_pages": 2})
		capsule.ReadsPage(session, "/a")
		capsule.ReadsPage(session, "/b")
		Expect(listLibrary(session).At("sites.0")).To(Have(Fields{"pages": 2}))
	})

	It("The list has the saved sites before those that were only searched.", ID("library/list/order"), func() {
		session := StartTarget()
		saved := Gopher.Start()
		saved.PublishNeedle()
		save(session, saved)
		searched := Gopher.Start()
		searched.PublishNeedle()
		searched.Search(session, "/")
		Expect(listLibrary(session)).To(Have(Fields{"sites.*.saved": []bool{true, false}}))
	})

	It("pages_failed counts the pages that failed, and those that came only in part.",
		ID("library/save/failed"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/missing", "/cut", "/whole")...)
			capsule.Serve("/missing", "51\r\n")
			capsule.On("/cut", fake.Send(GemtextHeader+"Hay\n"), fake.CutInsideRecord())
			save(session, capsule)
			Expect(listLibrary(session).At("sites.0")).To(Have(Fields{"pages": 3, "pages_failed": 2}))
		})
})
