package specs

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Feed problems", extended, Source(docsFollowing), func() {
	const problem = "problems.0.message"
	good := atomEntry("2024-01-02T00:00:00Z", "Good", "/a")

	It("Each feed that fails is reported by URL, and the call is no error even if all do.",
		ID("feed/problem/each-by-url"), func() {
			capsule := gemini.start()
			capsule.Serve("/gone", "51 "+secret+"\r\n")
			capsule.Serve("/prompt", "10 "+secret+"\r\n")
			capsule.Serve("/identity", "60 "+secret+"\r\n")
			capsule.Serve("/image", "20 image/png\r\n"+pngFile)
			urls := []string{
				capsule.URL("/gone"),
				"https://" + capsule.Address() + "/",
				capsule.URL("/prompt"),
				capsule.URL("/identity"),
				capsule.URL("/image"),
			}
			result := readFeeds(client, urls)
			Expect(result).To(Have(titled(), Fields{
				"problems.*.url":  urls,
				"problems.0.code": "PERMANENT_ERROR",
				"problems.1.code": "INVALID_REQUEST",
			}))
			Expect(strings.Join(result.Texts("problems.*.message"), " ")).
				NotTo(ContainSubstring(secret), "our messages")
			Expect(result.Reply.IsError).To(BeFalse(), "isError")
		})

	DescribeTable("A page without a dated entry is reported.",
		ID("feed/problem/no-dates"),
		func(reply string) {
			Expect(feedReply(reply)).To(Have(titled(), Fields{problem: words}))
		},
		Entry("undated links", gemtextHeader+"=> /a Undated\n"),
		Entry("empty page", gemtextHeader),
		Entry("empty Atom", atomOf()),
	)

	It("Entries without a date are reported, and never take the feed's own.", ID("feed/problem/some-undated"), func() {
		result := feedReply(atomOf(
			good,
			`<entry><title>Undated</title><link href="/b"/></entry>`,
			atomEntry("soon", "Vague", "/c"),
		))
		Expect(result).To(Have(titled("Good"), Fields{problem: words}))
	})

	DescribeTable("XML that breaks off is reported.",
		ID("feed/problem/malformed-xml"),
		func(document string) {
			Expect(feedReply(atomHeader + document)).To(Have(Fields{"kind": "feed", problem: words}))
		},
		Entry("cut short", atomStart+good+"<entry><title>Cut"),
		Entry("stray brackets", "<feed><<<"),
		Entry("endless nesting", atomStart+strings.Repeat("<entry>", 100000)),
	)

	It("A feed that was cut short is reported.", ID("feed/problem/cut-short"), func() {
		capsule := gemtextSite("=> /a 2024-01-02 Tea\n" + fillerLines(4096))
		result := readFeeds(WithSettings(smallReplies), []string{capsule.URL("/page")})
		Expect(result).To(Have(Fields{"problems.*.url": []string{capsule.URL("/page")}}))
	})

	It("Entities that a feed defines are neither expanded nor fetched.",
		ID("feed/xml/entities"), Source(docsSecurity), func() {
			outside := StartHole()
			definitions := []string{`<!ENTITY e0 "laugh">`, `<!ENTITY far SYSTEM "http://` + outside.Address() + `/">`}
			for i := 1; i < 10; i++ {
				definitions = append(definitions,
					fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10)))
			}
			document := "<!DOCTYPE feed [" + strings.Join(definitions, "") + "]>" + atomStart +
				atomEntry("2024-01-02T00:00:00Z", "&e9;&far;", "/a") + "</feed>"
			result := feedReply(atomHeader + document)
			Expect(result).NotTo(Reveal("laughlaugh"))
			Expect(result).To(Have(Fields{"kind": "feed"}))
			Expect(outside).To(BeUntouched())
		})
})
