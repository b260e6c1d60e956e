package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Confirmation", Section("standard/stores.md#confirmation"), func() {
	It("A question that the host fails to put is USER_DECLINED.", ID("elicitation/failed-exchange"), Standard, func() {
		declining(mcpclient.Legacy, mcpclient.Answer{})
	})

	It("An answer that was not asked for, or was asked for another change, confirms nothing.",
		ID("elicitation/modern/unsolicited"), Extended, Source(MCPModern+", Multi round-trip requests"), func() {
			session, person := WithPerson(mcpclient.Modern)
			person.WillAnswer(mcpclient.Answer{Action: "decline"})
			pinning := func(host string) mcpclient.Params {
				return mcpclient.Params{
					Name:      "gemini_trust_update",
					Arguments: Args{"action": "pin", "host": host, "fingerprint": AnyFingerprint},
				}
			}
			var asked mcpclient.ToolResult
			reply := session.Request("tools/call", pinning(UniqueHost()))
			Expect(reply).To(Have(Fields{"resultType": "input_required"}))
			reply.Decode(&asked)
			for _, state := range []string{"", asked.RequestState} {
				host := UniqueHost()
				forged := pinning(host)
				forged.RequestState = state
				forged.InputResponses = map[string]mcpclient.Answer{}
				for key := range asked.InputRequests {
					forged.InputResponses[key] = Confirmed
				}
				Expect(session.CallWith(forged)).To(FailWith("USER_DECLINED", "INVALID_REQUEST"))
				PinsOf(session, host)
			}
		})
})

// declining asserts that answer stops each of the four changes.
func declining(version string, answer mcpclient.Answer) {
	GinkgoHelper()
	session, person := WithPerson(version)
	host := PinnedHost(session)
	url := "gemini://" + host
	identity := CreateIdentity(session, url+"/app/")
	person.WillAnswer(answer)
	Expect(UpdatePin(session, "pin", host, OtherFingerprint)).To(FailWith("USER_DECLINED"))
	Expect(UpdatePin(session, "remove", host, AnyFingerprint)).To(FailWith("USER_DECLINED"))
	Expect(TryCreateIdentity(session, url+"/other")).To(FailWith("USER_DECLINED"))
	Expect(RemoveIdentity(session, url+"/app/", identity)).To(FailWith("USER_DECLINED"))
	PinsOf(session, host, AnyFingerprint)
	IdentitiesOf(session, host, identity)
}
