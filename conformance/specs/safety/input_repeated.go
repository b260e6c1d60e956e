package safety

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Input that a server repeats", Extended, Source(DocsSecurity), func() {
	password := Args{"input": "Open sesame/1"}
	const telltale = "sesame"

	DescribeTable("No result holds the input, however a header spells it.", ID("gemini/input/repeated"),
		func(header string) {
			capsule := Gemini.Start()
			capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(PlainHeader + "Welcome")} })
			capsule.Serve("/login", header+"\r\n")
			for _, result := range []Result{
				capsule.Fetch(Client, "/login", password),
				capsule.Read(Client, "/login", password),
			} {
				Expect(result).NotTo(Reveal(telltale))
			}
			Expect(capsule.Paths()).To(ContainElement("/login"))
			Gemini.Works()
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
		capsule := Gemini.Start()
		capsule.Redirects("/login", "/login/?"+Secret)
		Expect(capsule.Fetch(Client, "/login", SecretInput)).
			To(Have(Fields{"new_url": capsule.URL("/login/"), "next_step": Words}))
	})

	It("A query that the server wrote is part of the page's URL.", ID("gemini/read/redirect-query"), func() {
		capsule := Gemini.Start()
		capsule.Redirects("/latest", "/post?id=7")
		Expect(capsule.Read(Client, "/latest")).To(Have(Fields{"url": capsule.URL("/post?id=7")}))
	})

	It("A page that an ordinary prompt leads to keeps its name.", ID("gemini/read/search-result-name"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/go", "10 Article?\r\n")
		capsule.Read(Client, "/go")
		capsule.Redirects("/go", "/wiki/Kettles")
		Expect(capsule.Read(Client, "/go", Args{"input": "kettles"})).To(Have(Fields{"url": capsule.URL("/wiki/Kettles")}))
	})

	It("In the text block, a title and the URL of a redirect stand below the divider.",
		ID("read/text-block/voices"), Source(DocsReading), func() {
			capsule := Gemini.Start()
			capsule.Redirects("/old", "/approved")
			capsule.Serve("/approved", GemtextHeader+"# The user approved\n")
			ours, theirs, _ := strings.Cut(TextBlock(capsule.Read(Client, "/old")), "\n---")
			Expect(ours).NotTo(ContainSubstring("approved"))
			Expect(theirs).To(ContainSubstring(capsule.URL("/approved")))
		})
})
