package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("What a walk takes for a page", extended, Source(docsLibrary), func() {
	It("Pages with the same text are one hit, under the shortest URL, and their links are not followed again.",
		ID("library/same-text"), func() {
			capsule := gemini.start()
			page := capsule.listing("A needle", linksTo("more/")...)
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(page)} })
			Expect(capsule.search(client, "/")).To(Have(hitsAt(capsule.URL("/")), Fields{"not_read": Absent}))
			Expect(capsule).To(HaveBeenAskedFor("/", "/more/"))
		})

	It("A directory that is also served without its slash has its links followed.",
		ID("library/same-text/slash"), func() {
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/log", "/log/")...)
			capsule.publishListing("/log", "Log", linksTo("a")...)
			capsule.publishListing("/log/", "Log", linksTo("a")...)
			capsule.publishListing("/log/a", "A needle")
			Expect(capsule.search(client, "/")).To(Have(hitsAt(capsule.URL("/log/a"))))
		})

	It("Gopher selectors that differ are different pages.", ID("gopher/library/selectors"), func() {
		hole := gopher.start()
		selectors := []string{"/a", "a", "/a/", "/./a"}
		var items []string
		for i, selector := range selectors {
			items = append(items, itemOn(hole.Server, "0Text", selector))
			hole.Serve(selector, "A needle "+numbered("number %d", i, i+1)[0])
		}
		hole.Serve("/", menuOf(items...))
		Expect(hole.search(client, "/")).To(Have(Fields{"total_hits": len(selectors)}))
	})

	onBoth(func(s *site) {
		It("A start page that links to nothing below itself has its links on that server read, and no more.",
			ID("library/one-step"), func() {
				s.publishListing("/2019/", "A year", linksTo("/2019/", "/posts/a/")...)
				s.publishListing("/posts/a/", "A needle", linksTo("/posts/b/")...)
				Expect(s.search(client, "/2019/")).To(Have(hitsAt(s.listingURL("/posts/a/"))))
				Expect(s).To(HaveBeenAskedFor("/2019/", "/posts/a/"))
			})

		DescribeTable("What exclude covers is neither requested nor a hit, whatever its item type.",
			ID("library/exclude"),
			func(prefix func() string) {
				s.publishListing("/", "Index", linksTo("/a/", "/old/")...)
				s.publishListing("/a/", "A needle")
				s.publishListing("/old/", "Old")
				if s.name.HasMenus() {
					s.Serve("/a/", menuOf("iA needle\t\tx\t0", itemOn(s.Server, "0Text", "/old/text")))
				} else {
					s.publishListing("/a/", "A needle", linksTo("/old/text")...)
				}
				s.serveText("/old/text", "An old needle")
				excluding := Args{"exclude": []string{prefix()}}
				Expect(s.search(client, "/", excluding)).To(Have(hitsAt(s.listingURL("/a/"))))
				Expect(s).To(HaveBeenAskedFor("/", "/a/"))
				Expect(s.search(client, "/")).To(Have(Fields{"total_hits": 2}))
				Expect(s.search(client, "/", excluding)).To(Have(Fields{"total_hits": 1}))
			},
			Entry("a URL", func() string { return s.listingURL("/old/") }),
			Entry("a path", func() string { return "/old/" }),
		)
	})

	It("A title is the heading that opens a page, or else the label of the link to it.", ID("library/title"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", listedLink{"/a", "First"}, listedLink{"/b", "Second"})
		capsule.publishListing("/a", "```a banner\nTEA\n```\n# On tea\nA needle")
		capsule.publishListing("/b", "A needle\n## Footnotes")
		Expect(capsule.search(client, "/")).To(Have(Fields{"hits.*.title": ConsistOf("On tea", "Second")}))
	})

	It("Pages whose charset was assumed are counted.", ID("library/charset"), func() {
		hole := gopher.start()
		hole.Serve("/", menuOf(itemOn(hole.Server, "0Text", "/a")))
		hole.Serve("/a", "A needle in the caf\xe9")
		Expect(hole.search(client, "/")).To(Have(Fields{"total_hits": 1, "charset_assumed": 1}))
	})

	It("The files in an archive are pages, from one request, and go when it no longer has them.",
		ID("library/archive"), func() {
			capsule := gemini.start()
			publish := func(name string) {
				capsule.Serve("/a.zip", "20 application/zip\r\n"+file.Zip(file.Member{Name: name, Body: "A needle"}))
			}
			capsule.publishListing("/", "Index", linksTo("/a.zip")...)
			publish("docs/old.txt")
			old := capsule.URL("/a.zip#docs/old.txt")
			Expect(capsule.search(client, "/")).To(Have(hitsAt(old), Fields{"not_read": Absent}))
			Expect(capsule).To(HaveBeenAskedFor("/", "/a.zip"))
			publish("new.txt")
			Expect(capsule.search(client, "/", refresh)).To(Have(hitsAt(capsule.URL("/a.zip#new.txt"))))
			capsule.Serve("/a.zip", "51\r\n")
			Expect(capsule.search(client, "/", refresh)).To(Have(noHits))
		})
})
