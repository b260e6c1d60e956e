package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var _ = DescribeTableSubtree("Confirmation", func(version string) {
	It("Each change to a pin or an identity is put to the person once, as a form with one required boolean.",
		ID("confirmed"), func() {
			session, person := withPerson(version)
			host, url := uniqueCapsule()
			Expect(updatePin(session, "pin", host, anyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(updatePin(session, "remove", host, anyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(removeIdentity(session, url, createIdentity(session, url))).To(Have(Fields{"changed": true}))
			for _, question := range person.wasAsked(4).List("") {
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
			ID("unticked"), mcpclient.Answer{Action: "accept", Content: exactly(`{"confirm":false}`)}),
	)

	It("Nobody is asked about a request that is invalid, refused, or would change nothing.", ID("comes-last"), func() {
		session, person := withPerson(version)
		host := pinnedHost(session)
		url := "gemini://" + host
		createIdentity(session, url+"/app/")
		person.wasAsked(2)
		Expect(updatePin(session, "pin", host, "nonsense")).To(FailWith("INVALID_REQUEST"))
		Expect(updatePin(session, "remove", host, otherFingerprint)).To(FailWith("FINGERPRINT_MISMATCH"))
		Expect(updatePin(session, "remove", uniqueHost(), anyFingerprint)).To(Have(Fields{"changed": false}))
		Expect(tryCreateIdentity(session, url+"/app/")).To(FailWith("CERTIFICATE_EXISTS"))
		Expect(removeIdentity(session, url+"/app/", otherFingerprint)).To(FailWith("FINGERPRINT_MISMATCH"))
		Expect(removeIdentity(session, url+"/other", otherFingerprint)).To(Have(Fields{"changed": false}))
		person.wasAsked(0)
	})

	It("The question names the scope that would be removed, when that is wider than the URL.",
		ID("real-scope"), func() {
			session, person := withPerson(version)
			_, url := uniqueCapsule()
			result := removeIdentity(session, url+"/app/zzz", createIdentity(session, url+"/app/"))
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(person.wasAsked(2)).To(Have(Fields{"1.message": MatchRegexp(`/app/($|[^z])`)}))
		})

	It("A host that cannot ask is not asked, and the change goes ahead.", ID("cannot-ask"), func() {
		session := ConnectAs(mcpclient.Options{Version: version})
		pinsOf(session, pinnedHost(session), anyFingerprint)
	})
},
	Entry("before MCP 2026-07-28",
		ID("elicitation"), standard, Section("standard/stores.md#confirmation"), mcpclient.Legacy),
	Entry("in MCP 2026-07-28", ID("elicitation/modern"), extended, Source(mcpModern+", Elicitation"), mcpclient.Modern),
)
