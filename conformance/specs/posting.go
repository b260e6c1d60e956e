package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var _ = DescribeTableSubtree("Posting under an identity", extended, Source(docsTrust), func(version string) {
	var (
		session *Session
		user    *person
		capsule *site
	)
	BeforeEach(func() {
		session, user = withPerson(version)
		capsule = gemini.start()
		createIdentity(session, capsule.URL("/app"))
		user.wasAsked(1)
	})

	It("The user sees the input first, and nothing is sent unless they confirm.", ID("asks"), func() {
		user.willAnswer(mcpclient.Answer{Action: "decline"})
		Expect(capsule.read(session, "/app/post", Args{"input": "hello all"})).To(FailWith("USER_DECLINED"))
		Expect(capsule.fetch(session, "/app/post?hello%20all")).To(FailWith("USER_DECLINED"))
		Expect(user.wasAsked(2)).To(Have(Fields{"*.message": HaveEach(ContainSubstring("hello all"))}))
		Expect(capsule).To(BeUntouched())

		user.willAnswer(confirmed)
		capsule.readsPage(session, "/app/post", Args{"input": "hello all"})
		user.wasAsked(1)
		Expect(capsule).To(HaveBeenAskedFor("/app/post"))
	})

	It("Nobody is asked about a plain read, input outside the scope, or another part of a reply.", ID("only"), func() {
		capsule.readsPage(session, "/app/page")
		capsule.readsPage(session, "/search", secretInput)
		user.wasAsked(0)
		capsule.readsPage(session, "/app/post", secretInput)
		Expect(capsule.read(session, "/app/post", secretInput, Args{"find": "post"})).To(Have(Fields{"kind": "page"}))
		user.wasAsked(1)
	})

	It("A redirect cannot post, even from inside the scope.", ID("redirect"), func() {
		capsule.Serve("/app/guest/page", "30 /app/post?spam\r\n")
		Expect(capsule.read(session, "/app/guest/page")).
			To(Have(Fields{"kind": "redirect", "new_url": capsule.URL("/app/post?spam")}))
		session.Call("smolnet_feed", Args{"urls": []string{capsule.URL("/app/guest/page")}, "refresh": true})
		Expect(capsule).To(HaveBeenAskedFor("/app/guest/page", "/app/guest/page"))
	})

	It("The answer to a sensitive prompt is not shown.", ID("sensitive"), func() {
		capsule.Serve("/app/login", "11 Password\r\n")
		capsule.read(session, "/app/login")
		capsule.read(session, "/app/login", secretInput)
		Expect(user.wasAsked(1)).To(Have(Fields{"0.message": Not(ContainSubstring(secret))}))
	})

	It("A call for several URLs posts nothing, until the user allows that scope for a while.", ID("allowed"), func() {
		Expect(capsule.batch(session, []string{"/app/post?a", "/b"})).
			To(Have(Fields{"result.*.kind": []string{"error", "success"}}))
		session.Call("smolnet_feed", Args{"urls": []string{capsule.URL("/app/post?a")}})
		Expect(capsule).To(HaveBeenAskedFor("/b"))

		user.willAnswer(mcpclient.Answer{Action: "accept", Content: exactly(`{"confirm":true,"remember":true}`)})
		capsule.readsPage(session, "/app/post", Args{"input": "b"})
		capsule.readsPage(session, "/app/other", Args{"input": "c"})
		Expect(capsule.batch(session, []string{"/app/post?d"})).To(Have(Fields{"result.0.kind": "success"}))
		user.wasAsked(1)

		createIdentity(session, capsule.URL("/bank"))
		capsule.readsPage(session, "/bank/pay", Args{"input": "e"})
		user.wasAsked(2)
	})
},
	Entry("before MCP 2026-07-28", ID("posting"), mcpclient.Legacy),
	Entry("in MCP 2026-07-28", ID("posting/modern"), mcpclient.Modern),
)

var _ = Describe("A confirmation", func() {
	It("One that is retried without an answer is asked for again.",
		ID("elicitation/modern/no-answer"), extended, Source(mcpModern+", Multi round-trip requests"), func() {
			session, _ := withPerson(mcpclient.Modern)
			pinning := mcpclient.Params{
				Name:      "gemini_trust_update",
				Arguments: Args{"action": "pin", "host": uniqueHost(), "fingerprint": anyFingerprint},
			}
			pinning.RequestState = session.Request("tools/call", pinning).Text("requestState")
			Expect(session.Request("tools/call", pinning)).To(Have(Fields{"resultType": "input_required"}))
		})
})
