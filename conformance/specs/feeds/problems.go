package feeds

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Feed problems", Extended, Source(DocsLogs), func() {
	const problem = "problems.0.message"
	good := AtomEntry("2024-01-02T00:00:00Z", "Good", "/a")

	It("Each feed that fails is reported by URL, and the call is no error even if all do.",
		ID("feed/problem/each-by-url"), func() {
			capsule := Gemini.Start()
			capsule.Serve("/gone", "51 "+Secret+"\r\n")
			capsule.Serve("/prompt", "10 "+Secret+"\r\n")
			capsule.Serve("/identity", "60 "+Secret+"\r\n")
			capsule.Serve("/image", "20 image/png\r\n"+PNGFile)
			urls := []string{
				capsule.URL("/gone"),
				"https://" + capsule.Address() + "/",
				capsule.URL("/prompt"),
				capsule.URL("/identity"),
				capsule.URL("/image"),
			}
			result := ReadFeeds(Client, urls)
			Expect(result).To(Have(Titled(), Fields{
				"problems.*.url":  urls,
				"problems.0.code": "PERMANENT_ERROR",
				"problems.1.code": "INVALID_REQUEST",
			}))
			Expect(strings.Join(result.Texts("problems.*.message"), " ")).
				NotTo(ContainSubstring(Secret), "our messages")
			Expect(result).To(HaveIsError(false))
		})

	DescribeTable("A page without a dated entry is reported.",
		ID("feed/problem/no-dates"),
		func(reply string) {
			Expect(FeedReply(reply)).To(Have(Titled(), Fields{problem: Words}))
		},
		Entry("undated links", GemtextHeader+"=> /a Undated\n"),
		Entry("empty page", GemtextHeader),
		Entry("empty Atom", AtomOf()),
	)

	It("Entries without a date are reported, and never take the feed's own.", ID("feed/problem/some-undated"), func() {
		result := FeedReply(AtomOf(
			good,
			`<entry><title>Undated</title><link href="/b"/></entry>`,
			AtomEntry("soon", "Vague", "/c"),
		))
		Expect(result).To(Have(Titled("Good"), Fields{
			problem:               Words,
			"problems.0.left_out": HaveExactElements(HaveSuffix("/b"), HaveSuffix("/c")),
		}))
	})

	DescribeTable("XML that breaks off is reported.",
		ID("feed/problem/malformed-xml"),
		func(document string) {
			Expect(FeedReply(AtomHeader + document)).To(Have(Fields{"kind": "feed", problem: Words}))
		},
		Entry("cut short", AtomStart+good+"<entry><title>Cut"),
		Entry("stray brackets", "<feed><<<"),
		Entry("endless nesting", AtomStart+strings.Repeat("<entry>", 100000)),
	)

	It("A feed that was cut short is reported.", ID("feed/problem/cut-short"), func() {
		capsule := GemtextSite("=> /a 2024-01-02 Tea\n" + FillerLines(4096))
		result := ReadFeeds(WithSettings(SmallReplies), []string{capsule.URL("/page")})
		Expect(result).To(Have(Fields{"problems.*.url": []string{capsule.URL("/page")}}))
	})

	It("Entities that a feed defines are neither expanded nor fetched.",
		ID("feed/xml/entities"), Source(DocsSecurity), func() {
			outside := StartHole()
			definitions := []string{`<!ENTITY e0 "laugh">`, `<!ENTITY far SYSTEM "http://` + outside.Address() + `/">`}
			for i := 1; i < 10; i++ {
				definitions = append(definitions,
					fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10)))
			}
			document := "<!DOCTYPE feed [" + strings.Join(definitions, "") + "]>" + AtomStart +
				AtomEntry("2024-01-02T00:00:00Z", "&e9;&far;", "/a") + "</feed>"
			result := FeedReply(AtomHeader + document)
			Expect(result).NotTo(Reveal("laughlaugh"))
			Expect(result).To(Have(Fields{"kind": "feed"}))
			Expect(outside).To(BeUntouched())
		})
})
