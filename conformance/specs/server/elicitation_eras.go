package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = DescribeTableSubtree("Confirmation", func(version string) {
	It("Each change to a pin or an identity is put to the person once, as a form with one required boolean.",
		ID("confirmed"), func() {
			session, person := WithPerson(version)
			host, url := UniqueCapsule()
			Expect(UpdatePin(session, "pin", host, AnyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(UpdatePin(session, "remove", host, AnyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(RemoveIdentity(session, url, CreateIdentity(session, url))).To(Have(Fields{"changed": true}))
			for _, question := range person.WasAsked(4).List("") {
				Expect(question).To(Have(Fields{
					"message":                  ContainSubstring(host),
					"requestedSchema.required": []string{"confirm"},
					"requestedSchema.properties.confirm.type": "boolean",
				}))
			}
		})

	DescribeTable("A refusal",
		func(answer mcpclient.Answer) {
			declining(version, answer)
		},
		Entry("Declining is USER_DECLINED, and changes nothing.", ID("declined"), mcpclient.Answer{Action: "decline"}),
		Entry("Cancelling is USER_DECLINED, and changes nothing.", ID("cancelled"), mcpclient.Answer{Action: "cancel"}),
		Entry("Accepting the form with confirm false is USER_DECLINED, and changes nothing.",
			ID("unticked"), mcpclient.Answer{Action: "accept", Content: Exactly(`{"confirm":false}`)}),
	)

	It("Nobody is asked about a request that is invalid, refused, or would change nothing.", ID("comes-last"), func() {
		session, person := WithPerson(version)
		host := PinnedHost(session)
		url := "gemini://" + host
		CreateIdentity(session, url+"/app/")
		person.WasAsked(2)
		Expect(UpdatePin(session, "pin", host, "nonsense")).To(FailWith("INVALID_REQUEST"))
		Expect(UpdatePin(session, "remove", host, OtherFingerprint)).To(FailWith("FINGERPRINT_MISMATCH"))
		Expect(UpdatePin(session, "remove", UniqueHost(), AnyFingerprint)).To(Have(Fields{"changed": false}))
		Expect(TryCreateIdentity(session, url+"/app/")).To(FailWith("CERTIFICATE_EXISTS"))
		Expect(RemoveIdentity(session, url+"/app/", OtherFingerprint)).To(FailWith("FINGERPRINT_MISMATCH"))
		Expect(RemoveIdentity(session, url+"/other", OtherFingerprint)).To(Have(Fields{"changed": false}))
		person.WasAsked(0)
	})

	It("The question names the scope that would be removed, when that is wider than the URL.",
		ID("real-scope"), func() {
			session, person := WithPerson(version)
			_, url := UniqueCapsule()
			result := RemoveIdentity(session, url+"/app/zzz", CreateIdentity(session, url+"/app/"))
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(person.WasAsked(2)).To(Have(Fields{"1.message": MatchRegexp(`/app/($|[^z])`)}))
		})

	It("A host that cannot ask is not asked, and the change goes ahead.", ID("cannot-ask"), func() {
		session := ConnectAs(mcpclient.Options{Version: version})
		PinsOf(session, PinnedHost(session), AnyFingerprint)
	})
},
	Entry("before MCP 2026-07-28",
		ID("elicitation"), Standard, Section("standard/stores.md#confirmation"), mcpclient.Legacy),
	Entry("in MCP 2026-07-28", ID("elicitation/modern"), Extended, Source(MCPModern+", Elicitation"), mcpclient.Modern),
)
