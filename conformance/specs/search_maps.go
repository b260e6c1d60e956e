package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Site maps", extended, Source(docsLibrary), func() {
	It("Without a query the result is a map: the pages with their titles, the nearest first.",
		ID("search/map"), func() {
			capsule := gemini.start()
			capsule.publishListing("/", "# Home", linksTo("/a")...)
			capsule.publishListing("/a", "# Near", linksTo("/b")...)
			capsule.publishListing("/b", "# Far")
			Expect(searchSite(client, capsule.URL("/"))).To(Have(Fields{
				"kind":          "map",
				"pages.*.url":   []string{capsule.URL("/"), capsule.URL("/a"), capsule.URL("/b")},
				"pages.*.title": []string{"Home", "Near", "Far"},
				"hits":          Absent,
			}))
		})

	It("A map lists Gopher text files from their menus, without fetching them.", ID("search/map/text-files"), func() {
		hole := gopher.start()
		hole.Serve("/", menuOf(itemOn(hole.Server, "0Notes", "/notes.txt")))
		result := searchSite(client, hole.listingURL("/"))
		Expect(result).To(Have(Fields{
			"pages.1":    Fields{"url": hole.textURL("/notes.txt"), "title": "Notes"},
			"pages_read": 1,
		}))
		Expect(hole).To(HaveBeenAskedFor("/"))
	})

	It("A map that passes the result budget is continued by cursor, and lists each page once.",
		ID("search/map/budget"), func() {
			hole := gopher.start()
			hole.Serve("/", menuOf(numbered(itemOn(hole.Server, "0Text", "/%d.txt"), 0, 2000)...))
			calls := callsOf(func(cursor Args) Result {
				result := searchSite(client, hole.listingURL("/"), cursor)
				Expect(result).To(FitIn(defaultBudget))
				return result
			})
			Expect(gathered(calls, "pages.*.url")).
				To(
					Equal(append([]string{hole.listingURL("/")}, numbered(hole.textURL("/%d.txt"), 0, 2000)...)),
					"pages",
				)
		})
})
