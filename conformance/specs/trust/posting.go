package trust

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = DescribeTableSubtree("Posting under an identity", Extended, Source(DocsTrust), func(version string) {
	var (
		session *Session
		user    *Person
		capsule *Site
	)
	BeforeEach(func() {
		session, user = WithPerson(version)
		capsule = Gemini.Start()
		CreateIdentity(session, capsule.URL("/app"))
		user.WasAsked(1)
	})

	It("The user sees the input first, and nothing is sent unless they confirm.", ID("asks"), func() {
		user.WillAnswer(mcpclient.Answer{Action: "decline"})
		Expect(capsule.Read(session, "/app/post", Args{"input": "hello all"})).To(FailWith("USER_DECLINED"))
		Expect(capsule.Fetch(session, "/app/post?hello%20all")).To(FailWith("USER_DECLINED"))
		Expect(user.WasAsked(2)).To(Have(Fields{"*.message": HaveEach(ContainSubstring("hello all"))}))
		Expect(capsule).To(BeUntouched())

		user.WillAnswer(Confirmed)
		capsule.ReadsPage(session, "/app/post", Args{"input": "hello all"})
		user.WasAsked(1)
		Expect(capsule).To(HaveBeenAskedFor("/app/post"))
	})

	It("Nobody is asked about a plain read, input outside the scope, or another part of a reply.", ID("only"), func() {
		capsule.ReadsPage(session, "/app/page")
		capsule.ReadsPage(session, "/search", SecretInput)
		user.WasAsked(0)
		capsule.ReadsPage(session, "/app/post", SecretInput)
		Expect(capsule.Read(session, "/app/post", SecretInput, Args{"find": "post"})).To(Have(Fields{"kind": "page"}))
		user.WasAsked(1)
	})

	It("A redirect cannot post, even from inside the scope.", ID("redirect"), func() {
		capsule.Serve("/app/guest/page", "30 /app/post?spam\r\n")
		Expect(capsule.Read(session, "/app/guest/page")).
			To(Have(Fields{"kind": "redirect", "new_url": capsule.URL("/app/post?spam")}))
		session.Call("smolnet_feed", Args{"urls": []string{capsule.URL("/app/guest/page")}, "refresh": true})
		Expect(capsule).To(HaveBeenAskedFor("/app/guest/page", "/app/guest/page"))
	})

	It("The answer to a sensitive prompt is not shown.", ID("sensitive"), func() {
		capsule.Serve("/app/login", "11 Password\r\n")
		capsule.Read(session, "/app/login")
		capsule.Read(session, "/app/login", SecretInput)
		Expect(user.WasAsked(1)).To(Have(Fields{"0.message": Not(ContainSubstring(Secret))}))
	})

	It("A call for several URLs posts nothing, until the user allows that scope for a while.", ID("allowed"), func() {
		Expect(capsule.Batch(session, []string{"/app/post?a", "/b"})).
			To(Have(Fields{"result.*.kind": []string{"error", "success"}}))
		session.Call("smolnet_feed", Args{"urls": []string{capsule.URL("/app/post?a")}})
		Expect(capsule).To(HaveBeenAskedFor("/b"))

		user.WillAnswer(mcpclient.Answer{Action: "accept", Content: Exactly(`{"confirm":true,"remember":true}`)})
		capsule.ReadsPage(session, "/app/post", Args{"input": "b"})
		capsule.ReadsPage(session, "/app/other", Args{"input": "c"})
		Expect(capsule.Batch(session, []string{"/app/post?d"})).To(Have(Fields{"result.0.kind": "success"}))
		user.WasAsked(1)

		CreateIdentity(session, capsule.URL("/bank"))
		capsule.ReadsPage(session, "/bank/pay", Args{"input": "e"})
		user.WasAsked(2)
	})
},
	Entry("before MCP 2026-07-28", ID("posting"), mcpclient.Legacy),
	Entry("in MCP 2026-07-28", ID("posting/modern"), mcpclient.Modern),
)

var _ = Describe("A confirmation", func() {
	It("One that is retried without an answer is asked for again.",
		ID("elicitation/modern/no-answer"), Extended, Source(MCPModern+", Multi round-trip requests"), func() {
			session, _ := WithPerson(mcpclient.Modern)
			pinning := mcpclient.Params{
				Name:      "gemini_trust_update",
				Arguments: Args{"action": "pin", "host": UniqueHost(), "fingerprint": AnyFingerprint},
			}
			pinning.RequestState = session.Request("tools/call", pinning).Text("requestState")
			Expect(session.Request("tools/call", pinning)).To(Have(Fields{"resultType": "input_required"}))
		})
})
