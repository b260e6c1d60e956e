package library

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Site maps", Extended, Source(DocsLibrary), func() {
	It("Without a query the result is a map: the pages with their titles, the nearest first.",
		ID("search/map"), func() {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "# Home", LinksTo("/a")...)
			capsule.PublishListing("/a", "# Near", LinksTo("/b")...)
			capsule.PublishListing("/b", "# Far")
			Expect(SearchSite(Client, capsule.URL("/"))).To(Have(Fields{
				"kind":          "map",
				"pages.*.url":   []string{capsule.URL("/"), capsule.URL("/a"), capsule.URL("/b")},
				"pages.*.title": []string{"Home", "Near", "Far"},
				"hits":          Absent,
			}))
		})

	It("A map lists Gopher text files from their menus, without fetching them.", ID("search/map/text-files"), func() {
		hole := Gopher.Start()
		hole.Serve("/", MenuOf(ItemOn(hole.Server, "0Notes", "/notes.txt")))
		result := SearchSite(Client, hole.ListingURL("/"))
		Expect(result).To(Have(Fields{
			"pages.1":    Fields{"url": hole.TextURL("/notes.txt"), "title": "Notes"},
			"pages_read": 1,
		}))
		Expect(hole).To(HaveBeenAskedFor("/"))
	})

	It("A map that passes the result budget is continued by cursor, and lists each page once.",
		ID("search/map/budget"), func() {
			hole := Gopher.Start()
			hole.Serve("/", MenuOf(Numbered(ItemOn(hole.Server, "0Text", "/%d.txt"), 0, 2000)...))
			calls := CallsOf(func(cursor Args) Result {
				result := SearchSite(Client, hole.ListingURL("/"), cursor)
				Expect(result).To(FitIn(DefaultBudget))
				return result
			})
			Expect(Gathered(calls, "pages.*.url")).
				To(
					Equal(append([]string{hole.ListingURL("/")}, Numbered(hole.TextURL("/%d.txt"), 0, 2000)...)),
					"pages",
				)
		})
})
