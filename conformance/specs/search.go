package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var forNeedle = Args{"query": "needle"}

// searchSite calls smolnet_search.
func searchSite(session *Session, url string, args ...Args) Result {
	return session.Call("smolnet_search", append(args, Args{"url": url})...)
}

// search looks for the needle from the listing at path.
func (s *site) search(session *Session, path string, args ...Args) Result {
	return searchSite(session, s.listingURL(path), append(args, forNeedle)...)
}

// gapFor is the member of not_read with reason, or an absent value.
func gapFor(result Result, reason string) Value {
	for _, gap := range result.List("not_read") {
		if gap.Is(Fields{"reason": reason}) {
			return gap
		}
	}
	return result.Member("the gap for " + reason)
}

// publishPosts serves an index at / and count posts that link back to it, no two the same. It returns every path.
func (s *site) publishPosts(count int, prose string) []string {
	posts := numbered("/post-%03d/", 0, count)
	s.publishListing("/", "Index", linksTo(posts...)...)
	for _, post := range posts {
		s.publishListing(post, prose+"\n"+post, linksTo("/")...)
	}
	return append(posts, "/")
}

var _ = Describe("Search hits", extended, Source(docsLibrary), func() {
	onEach(linkedProtocols, func(s *site) {
		It("A hit has the page's URL, a snippet, the count, and an offset for smolnet_read.", ID("search/hit"), func() {
			s.publishListing("/", "Index", linksTo("/a/", "/b/")...)
			s.publishListing("/a/", "Nothing")
			s.publishListing("/b/", "Ünïcode\n"+fillerLines(3000)+"A NÉEDLE, and a needle.")
			result := s.search(client, "/")
			Expect(result).To(Have(Fields{
				"kind":         "search",
				"url":          s.listingURL("/"),
				"pages_read":   3,
				"hits":         HaveLen(1),
				"not_read":     Absent,
				"cursor":       Absent,
				"request_info": Absent,
			}))
			hit := result.At("hits.0")
			Expect(hit).To(Have(Fields{
				"url":     s.listingURL("/b/"),
				"snippet": ContainSubstring("NÉEDLE"),
				"matches": 2,
			}))
			text := readURL(client, hit.Text("url"), from(hit.Int("offset"))).Text("text")
			Expect(strings.HasPrefix(strings.Join(strings.Fields(text), " "),
				strings.Join(strings.Fields(hit.Text("snippet")), " "))).To(BeTrue(), "snippet is at its offset")
		})
	})

	It("No hits is an empty array beside the number of pages read.", ID("search/no-hits"), func() {
		Expect(gemtextSite("Hay").search(client, "/page")).To(Have(Fields{"hits": BeEmpty(), "pages_read": 1}))
	})

	It("A page that matches more often comes first.", ID("search/ranking"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", linksTo("/once", "/often")...)
		capsule.publishListing("/once", "# Once\nneedle")
		capsule.publishListing("/often", "# Often\nneedle needle needle")
		Expect(capsule.search(client, "/")).To(Have(Fields{"hits.*.title": []string{"Often", "Once"}}))
	})

	It("A search reads Gopher text files too.", ID("search/text-files"), func() {
		hole := gopher.start()
		hole.Serve("/", menuOf(itemOn(hole.Server, "0Notes", "/notes.txt")))
		hole.Serve("/notes.txt", "A needle\r\n.\r\n")
		Expect(hole.search(client, "/")).To(Have(Fields{"hits.*.url": []string{hole.textURL("/notes.txt")}}))
	})

	It("Links whose labels match are read first.", ID("search/labels-first"), func() {
		capsule := gemini.start()
		capsule.publishListing(
			"/",
			"Index",
			append(linksTo(numbered("/%d", 0, 30)...), listedLink{"/wanted", "On the Needle"})...,
		)
		Expect(capsule.search(client, "/", Args{"max_pages": 2})).To(Have(Fields{"pages_read": 2}))
		Expect(capsule).To(HaveBeenAskedFor("/", "/wanted"))
	})

	It("Nearer pages are read before deeper ones.", ID("search/breadth-first"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", linksTo("/a", "/b")...)
		capsule.publishListing("/a", "A", linksTo("/deep")...)
		Expect(capsule.search(client, "/", Args{"max_pages": 3})).To(Have(Fields{"pages_read": 3}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/a", "/b"), "paths requested")
	})

	It("Given a progress token, a walk reports rising progress.", ID("search/progress"), func() {
		capsule := gemini.start()
		capsule.publishPosts(5, "Hay")
		result := client.CallWith(mcpclient.Params{
			Name:         "smolnet_search",
			Arguments:    Args{"url": capsule.URL("/")},
			WantProgress: true,
		})
		Expect(len(result.Reply.Progress)).To(BeBetween(1, 100), "notifications")
		for i, later := range result.Reply.Progress[1:] {
			Expect(later.Progress > result.Reply.Progress[i].Progress).To(BeTrue(), "progress rises")
		}
	})

	It("A phrase wrapped across info lines in one of 300 posts is found in under 2.5 KB, "+
		"with each page requested once.",
		ID("search/size/one-of-300"), func() {
			hole := gopher.start()
			paths := hole.publishPosts(300, fillerLines(2000))
			hole.publishListing(paths[250], fillerLines(1000)+"we kept two\nferrets that year\n"+fillerLines(1000))
			result := searchSite(WithSettings(withoutCache), hole.listingURL("/"), Args{
				"query":     "kept two ferrets",
				"max_pages": 500,
			})
			Expect(result).To(FitIn(2499))
			Expect(result).To(Have(Fields{
				"hits.*.url": []string{hole.listingURL(paths[250])},
				"pages_read": 301,
				"cursor":     Absent,
			}))
			Expect(hole.Paths()).To(ConsistOf(paths), "paths requested")
		})
})
