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

var _ = Describe("What a walk takes for a page", Extended, Source(DocsLibrary), func() {
	It("Pages with the same text are one hit, under the shortest URL. One that repeats a directory above it leads no deeper.",
		ID("library/same-text"), func() {
			capsule := Gemini.Start()
			page := capsule.Listing("A needle", LinksTo("more/")...)
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(page)} })
			result := capsule.Search(Client, "/")
			Expect(result).To(Have(HitsAt(capsule.URL("/"))))
			Expect(GapFor(result, "repeat")).To(Have(Fields{"examples": []string{capsule.URL("/more/more/")}}))
			Expect(capsule).To(HaveBeenAskedFor("/", "/more/"))
		})

	It("Of pages with the same text, one that is still served is the hit, though a lost one has a shorter URL.",
		ID("library/same-text/gone"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/a", "/longer")...)
			capsule.PublishListing("/a", "A needle")
			capsule.PublishListing("/longer", "A needle")
			save(session, capsule)
			capsule.Serve("/a", "51\r\n")
			Expect(capsule.Search(session, "/", Refresh)).To(Have(HitsAt(capsule.URL("/longer"))))
		})

	It("A directory that is also served without its slash has its links followed.",
		ID("library/same-text/slash"), func() {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/log", "/log/")...)
			capsule.PublishListing("/log", "Log", LinksTo("a")...)
			capsule.PublishListing("/log/", "Log", LinksTo("a")...)
			capsule.PublishListing("/log/a", "A needle")
			Expect(capsule.Search(Client, "/")).To(Have(HitsAt(capsule.URL("/log/a"))))
		})

	It("Gopher selectors that differ are different pages.", ID("gopher/library/selectors"), func() {
		hole := Gopher.Start()
		selectors := []string{"/a", "a", "/a/", "/./a"}
		var items []string
		for i, selector := range selectors {
			items = append(items, ItemOn(hole.Server, "0Text", selector))
			hole.Serve(selector, "A needle "+Numbered("number %d", i, i+1)[0])
		}
		hole.Serve("/", MenuOf(items...))
		Expect(hole.Search(Client, "/")).To(Have(Fields{"total_hits": len(selectors)}))
	})

	OnBoth(func(s *Site) {
		It("A start page that links to nothing below itself has its links on that server read, and no more.",
			ID("library/one-step"), func() {
				s.PublishListing("/2019/", "A year", LinksTo("/2019/", "/posts/a/")...)
				s.PublishListing("/posts/a/", "A needle", LinksTo("/posts/b/")...)
				Expect(s.Search(Client, "/2019/")).To(Have(HitsAt(s.ListingURL("/posts/a/"))))
				Expect(s).To(HaveBeenAskedFor("/2019/", "/posts/a/"))
			})

		DescribeTable("What exclude covers is neither requested nor a hit, whatever its item type.",
			ID("library/exclude"),
			func(prefix func() string) {
				s.PublishListing("/", "Index", LinksTo("/a/", "/old/")...)
				s.PublishListing("/a/", "A needle")
				s.PublishListing("/old/", "Old")
				if s.Name.HasMenus() {
					s.Serve("/a/", MenuOf("iA needle\t\tx\t0", ItemOn(s.Server, "0Text", "/old/text")))
				} else {
					s.PublishListing("/a/", "A needle", LinksTo("/old/text")...)
				}
				s.ServeText("/old/text", "An old needle")
				excluding := Args{"exclude": []string{prefix()}}
				Expect(s.Search(Client, "/", excluding)).To(Have(HitsAt(s.ListingURL("/a/"))))
				Expect(s).To(HaveBeenAskedFor("/", "/a/"))
				Expect(s.Search(Client, "/", readOn)).To(Have(Fields{"total_hits": 2}))
				Expect(s.Search(Client, "/", excluding)).To(Have(Fields{"total_hits": 1}))
			},
			Entry("a URL", func() string { return s.ListingURL("/old/") }),
			Entry("a path", func() string { return "/old/" }),
		)
	})

	It("A title is the heading that opens a page, or else the label of the link to it.", ID("library/title"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", Link("/a", "First"), Link("/b", "Second"))
		capsule.PublishListing("/a", "```a banner\nTEA\n```\n# On tea\nA needle")
		capsule.PublishListing("/b", "A needle\n## Footnotes")
		Expect(capsule.Search(Client, "/")).To(Have(Fields{"hits.*.title": ConsistOf("On tea", "Second")}))
	})

	It("A word in the title that a hit has from a link is not missing from it.", ID("library/title/not-missing"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", Link("/a", "Sewing"))
		capsule.PublishListing("/a", "A needle")
		Expect(SearchSite(Client, capsule.URL("/"), Args{"query": "sewing needle"})).
			To(Have(HitsAt(capsule.URL("/a")), Fields{"hits.0.missing": Absent}))
	})

	It("Pages whose charset was assumed are counted.", ID("library/charset"), func() {
		hole := Gopher.Start()
		hole.Serve("/", MenuOf(ItemOn(hole.Server, "0Text", "/a")))
		hole.Serve("/a", "A needle in the caf\xe9")
		Expect(hole.Search(Client, "/")).To(Have(Fields{"total_hits": 1, "charset_assumed": 1}))
	})

	It("The files in an archive are pages, from one request, and go when it no longer has them.",
		ID("library/archive"), func() {
			capsule := Gemini.Start()
			publish := func(name string) {
				capsule.Serve("/a.zip", "20 application/zip\r\n"+file.Zip(file.Member{Name: name, Body: "A needle"}))
			}
			capsule.PublishListing("/", "Index", LinksTo("/a.zip")...)
			publish("docs/old.txt")
			old := capsule.URL("/a.zip#docs/old.txt")
			Expect(capsule.Search(Client, "/")).To(Have(HitsAt(old), Fields{"not_read": Absent}))
			Expect(capsule).To(HaveBeenAskedFor("/", "/a.zip"))
			publish("new.txt")
			Expect(capsule.Search(Client, "/", Refresh)).To(Have(HitsAt(capsule.URL("/a.zip#new.txt"))))
			capsule.Serve("/a.zip", "51\r\n")
			Expect(capsule.Search(Client, "/", Refresh)).To(Have(NoHits))
		})
})
