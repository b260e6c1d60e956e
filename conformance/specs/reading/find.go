package reading

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Finding a phrase", Extended, Source(DocsReading), func() {
	finding := func(body, phrase string) Result {
		return GemtextSite(body).Read(Client, "/page", Args{"find": phrase})
	}

	DescribeTable("Matching", ID("read/find"),
		func(body, phrase string, matches int) {
			Expect(finding(body, phrase)).To(Have(Fields{"kind": "page", "total_matches": matches, "text": Absent}))
		},
		Entry("find ignores case, beyond ASCII too.", ID("case"), "ПРИВЕТ Мир, привет мир", "Привет МИР", 2),
		Entry("find ignores accents, composed or not, in the page and in the phrase.",
			ID("accents"), "café cafe\u0301 cafe CAFÈ", "cafê", 4),
		Entry("find matches across a line break and its indentation.",
			ID("wrapped"), "the green\r\n    tea, the green\ttea", "green  tea", 2),
		Entry("The phrase is no pattern.", ID("literal"), "a.c (x) abc", "a.c (x", 1),
		Entry("The words must stand together and in order.",
			ID("phrase"), "tea, green; green leaf tea", "green tea", 0),
		Entry("find works in scripts without spaces.", ID("no-spaces"), "これは日本語です", "日本語", 1),
		Entry("A hyphen between numbers counts.", ID("numbers"), "on 2020-12-29", "2012", 0),
		Entry("find ignores the optional marks of other scripts.", ID("marks"), "ذَهَبَ", "ذهب", 1),
		Entry("A line may wrap after wide punctuation.", ID("wide-punctuation"), "绿茶，\n也喜欢", "绿茶，也喜欢", 1),
	)

	It("A passage starts and ends with a sentence where it can.", ID("read/find/sentences"), func() {
		long := strings.Repeat("and so on ", 40)
		result := finding(long+"it ends. The needle is here. Then "+long, "needle")
		Expect(result).To(Have(Fields{"matches.0.text": "The needle is here.", "near": Absent}))
	})

	Describe("Without an exact match", func() {
		const clause = "The tenant shall keep no ferret on the premises."
		lease := "Keep the hall clean.\n" + FillerLines(3000) + "\n" + clause + "\n\n" + FillerLines(3000)

		It("near starts with the passage that has the most of the words, in any form.", ID("read/find/near"), func() {
			Expect(finding(lease, "may tenants be keeping ferrets?")).To(Have(Fields{
				"total_matches": 0,
				"matches":       BeEmpty(),
				"near.0.text":   ContainSubstring(clause),
			}))
		})

		It("There is no near if the page has none of the words.", ID("read/find/nothing-near"), func() {
			Expect(finding(lease, "the stoats")).To(Have(Fields{"total_matches": 0, "near": Absent}))
		})
	})

	It("A passage is the page's text at its offset, in characters.", ID("read/find/offset"), func() {
		capsule := GemtextSite(strings.Repeat("=> /a É🐹ß\n", 100) + "the needle is here\n" + FillerLines(2000))
		passage := capsule.Read(Client, "/page", Args{"find": "needle"}).At("matches.0")
		Expect(passage).To(Have(Fields{"text": ContainSubstring("needle")}))
		result := capsule.Read(Client, "/page", From(passage.Int("offset")))
		Expect(result).To(Have(Fields{"text": MatchRegexp("^" + regexp.QuoteMeta(passage.Text("text")))}))
	})

	It("A call gives at most ten passages and the full count, and next_offset brings the rest once each.",
		ID("read/find/many"), func() {
			capsule := GemtextSite(strings.Join(Numbered("needle %02d\n"+FillerLines(1500), 0, 25), ""))
			parts := PartsOf(func(offset Args) Result {
				return capsule.Read(WithSettings(FullWindows), "/page", offset, Args{"find": "needle"})
			})
			Expect(parts[0]).To(Have(Fields{"total_matches": 25, "matches": HaveLen(10)}))
			var found []string
			for _, part := range parts {
				found = append(
					found,
					regexp.MustCompile(`needle \d+`).FindAllString(
						strings.Join(part.Texts("matches.*.text"), " "),
						-1,
					)...,
				)
			}
			Expect(found).To(Equal(Numbered("needle %02d", 0, 25)), "matches")
		})

	It("Matches that stand close together share a passage.", ID("read/find/neighbours"), func() {
		result := finding("one needle, two needles", "needle")
		Expect(result).To(Have(Fields{"total_matches": 2, "matches": HaveLen(1)}))
	})

	It("With section, find looks only there.", ID("read/find/in-section"), func() {
		capsule := GemtextSite("# One\nneedle first\n# Two\nneedle second\n")
		result := capsule.Read(Client, "/page", Args{"find": "needle", "section": "Two"})
		Expect(result).To(Have(Fields{"total_matches": 1, "matches.0.text": ContainSubstring("second")}))
	})

	It("A phrase that almost matches everywhere is found in bounded time.",
		ID("read/find/repetitive"), Source(DocsSecurity), func() {
			result := finding(strings.Repeat("a ", Megabyte/2)+"b", strings.Repeat("a ", 100)+"b")
			Expect(result).To(Have(Fields{"total_matches": 1}))
		})

	It("max_chars bounds the passages too.", ID("read/find/max-chars"), func() {
		capsule := GemtextSite(strings.Repeat("needle\n"+FillerLines(1500), 10))
		result := capsule.Read(Client, "/page", Args{"find": "needle", "max_chars": 800})
		Expect(result).To(Have(Fields{"next_offset": Present}))
		passages := result.Texts("matches.*.text")
		Expect(len(strings.Join(passages, ""))).To(BeBetween(1, 800), "characters")
	})

	It("find matches a phrase that is wrapped across a menu's info lines.", ID("read/find/menu"), func() {
		hole := Gopher.Start()
		hole.PublishListing("/post", "We drank green\ntea all day.")
		result := ReadURL(Client, hole.ListingURL("/post"), Args{"find": "green tea"})
		Expect(result).To(Have(Fields{"total_matches": 1}))
	})

	It("A phrase wrapped over two lines deep in a 320 KB text takes one call and under 2.5 KB.",
		ID("read/size/find"), func() {
			hole := Gopher.Start()
			hole.Publish("/a",
				FillerLines(300000)+"and the tenant shall keep\n   no ferrets on the premises.\n"+FillerLines(20000))
			result := hole.Read(Client, "/a", Args{"find": "shall keep no ferrets"})
			Expect(result).To(FitIn(2499))
			Expect(result).To(Have(Fields{
				"total_matches":    1,
				"matches.0.text":   ContainSubstring("no ferrets on the premises"),
				"matches.0.offset": BeBetween(298000, 300100),
			}))
		})
})
