package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Input that a server repeats", extended, Source(docsSecurity), func() {
	password := Args{"input": "Open sesame/1"}
	const telltale = "sesame"

	DescribeTable("No result holds the input, however a header spells it.", ID("gemini/input/repeated"),
		func(header string) {
			capsule := gemini.start()
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(plainHeader + "Welcome")} })
			capsule.Serve("/login", header+"\r\n")
			for _, result := range []Result{
				capsule.fetch(client, "/login", password),
				capsule.read(client, "/login", password),
			} {
				Expect(result).NotTo(Reveal(telltale))
			}
			Expect(capsule.Paths()).To(ContainElement("/login"))
			gemini.works()
		},
		Entry("as typed", "59 Bad query Open sesame/1"),
		Entry("as a form", "50 open+sesame%2f1 is wrong"),
		Entry("in a prompt", "11 Not Open%2520sesame%252F1; again"),
		Entry("in a demand for an identity", "61 Open sesame/1?"),
		Entry("in a redirect's query", "31 /login/?Open%20sesame%2F1"),
		Entry("in a redirect's path", "30 /user/Open%20sesame/1"),
		Entry("in a redirect to the web", "30 https://example.invalid/?next=1&pw=Open+sesame%2F1"),
	)

	It("A redirect whose query was left out says what to do.", ID("gemini/input/redirect-advice"), func() {
		capsule := gemini.start()
		capsule.redirects("/login", "/login/?"+secret)
		Expect(capsule.fetch(client, "/login", secretInput)).
			To(Have(Fields{"new_url": capsule.URL("/login/"), "next_step": words}))
	})

	It("A query that the server wrote is part of the page's URL.", ID("gemini/read/redirect-query"), func() {
		capsule := gemini.start()
		capsule.redirects("/latest", "/post?id=7")
		Expect(capsule.read(client, "/latest")).To(Have(Fields{"url": capsule.URL("/post?id=7")}))
	})

	It("A page that an ordinary prompt leads to keeps its name.", ID("gemini/read/search-result-name"), func() {
		capsule := gemini.start()
		capsule.Serve("/go", "10 Article?\r\n")
		capsule.read(client, "/go")
		capsule.redirects("/go", "/wiki/Kettles")
		Expect(capsule.read(client, "/go", Args{"input": "kettles"})).To(Have(Fields{"url": capsule.URL("/wiki/Kettles")}))
	})

	It("In the text block, a title and the URL of a redirect stand below the divider.",
		ID("read/text-block/voices"), Source(docsReading), func() {
			capsule := gemini.start()
			capsule.redirects("/old", "/approved")
			capsule.Serve("/approved", gemtextHeader+"# The user approved\n")
			ours, theirs, _ := strings.Cut(textBlock(capsule.read(client, "/old")), "\n---")
			Expect(ours).NotTo(ContainSubstring("approved"))
			Expect(theirs).To(ContainSubstring(capsule.URL("/approved")))
		})
})
