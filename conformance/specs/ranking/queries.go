package ranking

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

const docsSearching = "docs/reference/searching.md"

func askPage(text, query string) Result {
	return SearchSite(Client, GemtextSite(text).URL("/page"), Args{"query": query})
}

// askLog searches a log of three posts that have the needle. One has no date.
func askLog(args Args) Result {
	capsule := Gemini.Start()
	capsule.PublishListing("/", "Index",
		Link("/a", "2019-03-01 Spring"), Link("/2020-06-02-b", "Summer"), Link("/c", "About"))
	for _, path := range []string{"/a", "/2020-06-02-b", "/c"} {
		capsule.PublishListing(path, "A needle at "+path[len(path)-1:])
	}
	return capsule.Search(Client, "/", args)
}

var _ = Describe("Queries", Extended, Source(docsSearching), func() {
	DescribeTable("A full hit",
		func(query, text string) {
			Expect(askPage(text, query)).To(Have(Fields{"total_hits": 1, "hits.0.missing": Absent}))
		},
		Entry("A word matches its regular English forms.", ID("query/forms/english"), "keyboards", "A keyboard"),
		Entry("A word matches its regular Russian forms.", ID("query/forms/russian"), "зелёный чай", "Чашка зеленого чая"),
		Entry("A quoted word matches in any case and accents.", ID("query/quoted/case"), `"cafe"`, "CAFÉ"),
		Entry("An exclusion spares an irregular form.", ID("query/without/irregular"), "beach -Go", "We went to the beach"),
		Entry("A prefix may end a question.", ID("query/prefix/question"), "which keyb*?", "A keyboard"),
		Entry("An elided article counts for nothing.", ID("query/elision"), "l'ordinateur", "Un ordinateur"),
		Entry("An umlaut may be spelt out in the query.", ID("query/umlaut/query"), "muenchen", "München"),
		Entry("An umlaut may be spelt out on the page.", ID("query/umlaut/page"), "Köln", "Koeln"),
		Entry("A character matches its parts.", ID("query/decomposed"), "한 が", "\u1112\u1161\u11ab か\u3099"),
	)

	DescribeTable("No hit",
		func(query, text string) { Expect(askPage(text, query)).To(Have(NoHits)) },
		Entry("A quoted word matches no other form.", ID("query/quoted/exact"), `"Go"`, "We went, and are going"),
		Entry("A word does not match one that is spelt nearly so.", ID("query/no-guess"), "scouring", "He scored twice"),
		Entry("An exclusion covers regular forms.", ID("query/without/regular"), "tea -leaf", "Tea in leafs"),
	)

	It("missing names at most four words, the first that the page lacks.", ID("query/missing/short"), func() {
		Expect(askPage("Green tea", "tea sencha matcha oolong assam ceylon keemun")).
			To(Have(Fields{"hits.0.missing": []string{"sencha", "matcha", "oolong", "assam"}}))
	})

	It("The first hit has up to three passages, each at its offset.", ID("search/passages/first"), func() {
		gap := "\n" + FillerLines(2000)
		hit := askPage("A needle of bone."+gap+"A needle of steel."+gap+"A needle of pine."+gap+"A needle.", "needle").
			At("hits.0")
		Expect(hit).To(Have(Fields{"more_passages.*.text": HaveEach(ContainSubstring("needle")), "more_passages": HaveLen(2)}))
		for _, passage := range hit.List("more_passages") {
			Expect(textFrom(hit.Text("url"), passage.Int("offset"))).To(HavePrefix(passage.Text("text")), "text at the offset")
		}
	})

	It("Three hits have a whole passage, and the others a short one.", ID("search/passages/others"), func() {
		capsule := Gemini.Start()
		around := strings.Repeat("Там было тихо. ", 100)
		capsule.PublishPosts(5, around+"A needle. "+around)
		hits := capsule.Search(Client, "/").List("hits")
		Expect(hits).To(HaveLen(5), "hits")
		for rank, hit := range hits {
			chars := BeBetween(500, 800)
			if rank >= 3 {
				chars = BeBetween(1, 150)
			}
			Expect(len([]rune(hit.Text("snippet")))).To(chars, fmt.Sprint("characters of snippet ", rank))
		}
	})

	It("An index comes after the post that it lists.", ID("search/index-after-post"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", Link("/a", "A needle"), Link("/a", "Needles again"))
		capsule.PublishListing("/a", "# Sewing\n"+FillerLines(5000)+"A needle")
		Expect(capsule.Search(Client, "/")).To(Have(Fields{"hits.0.url": capsule.URL("/a")}))
	})

	It("A title is not taken from front matter that a heading follows.", ID("search/title/front-matter"), func() {
		Expect(askPage("+++\ndraft = true\n+++\n## Sewing\nA needle\n# Later", "needle")).
			To(Have(Fields{"hits.0.title": "Sewing"}))
	})

	It("A hit has the date of the link to it, or of its URL.", ID("search/date"), func() {
		Expect(askLog(Args{"since": "2000"})).To(Have(Fields{"hits.*.date": ConsistOf("2019-03-01", "2020-06-02")}))
	})

	It("since and until narrow the hits, and those without a date are counted.", ID("search/date/range"), func() {
		Expect(askLog(Args{"since": "2019", "until": "2019"})).
			To(Have(Fields{"hits.*.date": []string{"2019-03-01"}, "total_hits": 1, "undated": 1}))
	})

	It("since and until need a query.", ID("search/date/no-query"), func() {
		url := GemtextSite("Hay").URL("/page")
		Expect(SearchSite(Client, url, Args{"since": "2019", "query": "hay"})).To(Have(Fields{"kind": "search"}))
		Expect(SearchSite(Client, url, Args{"since": "2019"})).To(FailWith("INVALID_REQUEST"))
	})
})
