package ranking

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// textFrom reads a page from an offset on, and puts it on one line as a passage is.
func textFrom(url string, offset int) string {
	return strings.Join(strings.Fields(ReadURL(Client, url, From(offset)).Text("text")), " ")
}

var _ = Describe("Search hits", Extended, Source(DocsLibrary), func() {
	OnEach(LinkedProtocols, func(s *Site) {
		It("A hit has the page's URL, a snippet, the count, and an offset for smolnet_read.", ID("search/hit"), func() {
			s.PublishListing("/", "Index", LinksTo("/a/", "/b/")...)
			s.PublishListing("/a/", "Nothing")
			s.PublishListing("/b/", "Ünïcode\n"+FillerLines(3000)+"A NÉEDLE, and a needle.")
			result := s.Search(Client, "/")
			Expect(result).To(Have(Fields{
				"kind":         "search",
				"url":          s.ListingURL("/"),
				"pages_read":   3,
				"hits":         HaveLen(1),
				"not_read":     Absent,
				"cursor":       Absent,
				"request_info": Absent,
			}))
			hit := result.At("hits.0")
			Expect(hit).To(Have(Fields{
				"url":     s.ListingURL("/b/"),
				"snippet": ContainSubstring("NÉEDLE"),
				"matches": 2,
			}))
			Expect(textFrom(hit.Text("url"), hit.Int("offset"))).To(HavePrefix(hit.Text("snippet")), "text at the offset")
		})
	})

	It("No hits is an empty array beside the number of pages read.", ID("search/no-hits"), func() {
		Expect(GemtextSite("Hay").Search(Client, "/page")).To(Have(Fields{"hits": BeEmpty(), "pages_read": 1}))
	})

	It("A page that matches more often comes first.", ID("search/ranking"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/once", "/often")...)
		capsule.PublishListing("/once", "# Once\nneedle")
		capsule.PublishListing("/often", "# Often\nneedle needle needle")
		Expect(capsule.Search(Client, "/")).To(Have(Fields{"hits.*.title": []string{"Often", "Once"}}))
	})

	It("A search reads Gopher text files too.", ID("search/text-files"), func() {
		hole := Gopher.Start()
		hole.Serve("/", MenuOf(ItemOn(hole.Server, "0Notes", "/notes.txt")))
		hole.Serve("/notes.txt", "A needle\r\n.\r\n")
		Expect(hole.Search(Client, "/")).To(Have(Fields{"hits.*.url": []string{hole.TextURL("/notes.txt")}}))
	})

	It("Links whose labels match are read first.", ID("search/labels-first"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing(
			"/",
			"Index",
			append(LinksTo(Numbered("/%d", 0, 30)...), Link("/wanted", "On the Needle"))...,
		)
		Expect(capsule.Search(Client, "/", Args{"max_pages": 2})).To(Have(Fields{"pages_read": 2}))
		Expect(capsule).To(HaveBeenAskedFor("/", "/wanted"))
	})

	It("Nearer pages are read before deeper ones.", ID("search/breadth-first"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/a", "/b")...)
		capsule.PublishListing("/a", "A", LinksTo("/deep")...)
		Expect(capsule.Search(Client, "/", Args{"max_pages": 3})).To(Have(Fields{"pages_read": 3}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/a", "/b"), "paths requested")
	})

	It("Given a progress token, a walk reports rising progress.", ID("search/progress"), func() {
		capsule := Gemini.Start()
		capsule.PublishPosts(5, "Hay")
		result := Client.CallWith(mcpclient.Params{
			Name:         "smolnet_search",
			Arguments:    Args{"url": capsule.URL("/")},
			WantProgress: true,
		})
		Expect(len(result.Reply.Progress)).To(BeBetween(1, 100), "notifications")
		for i, later := range result.Reply.Progress[1:] {
			Expect(later.Progress).To(BeNumerically(">", result.Reply.Progress[i].Progress), "progress")
		}
	})

	It("A phrase wrapped across info lines in one of 300 posts is found in under 2.5 KB, "+
		"with each page requested once.",
		ID("search/size/one-of-300"), func() {
			hole := Gopher.Start()
			paths := hole.PublishPosts(300, FillerLines(2000))
			hole.PublishListing(paths[250], FillerLines(1000)+"we kept two\nferrets that year\n"+FillerLines(1000))
			result := SearchSite(WithSettings(WithoutCache), hole.ListingURL("/"), Args{
				"query":     "kept two ferrets",
				"max_pages": 500,
			})
			Expect(result).To(FitIn(2499))
			Expect(result).To(Have(Fields{
				"hits.*.url": []string{hole.ListingURL(paths[250])},
				"pages_read": 301,
				"cursor":     Absent,
			}))
			Expect(hole.Paths()).To(ConsistOf(paths), "paths requested")
		})
})
