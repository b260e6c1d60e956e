package specs

import (
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var confirmed = mcpclient.Answer{Action: "accept", Content: exactly(`{"confirm":true}`)}

// A person answers a host's questions, at first by confirming.
type person struct {
	mu        sync.Mutex
	answer    mcpclient.Answer
	questions []mcpclient.Question
}

// withPerson opens a session as a host that can ask.
func withPerson(version string) (*Session, *person) {
	p := &person{answer: confirmed}
	return ConnectAs(mcpclient.Options{Version: version, Elicit: p.ask}), p
}

func (p *person) ask(question mcpclient.Question) mcpclient.Answer {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.questions = append(p.questions, question)
	return p.answer
}

func (p *person) willAnswer(answer mcpclient.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answer = answer
}

// wasAsked asserts how many questions came since it was last called, and returns them.
func (p *person) wasAsked(count int) Value {
	GinkgoHelper()
	p.mu.Lock()
	questions := append([]mcpclient.Question{}, p.questions...)
	p.questions = nil
	p.mu.Unlock()
	Expect(questions).To(HaveLen(count), "questions")
	return JSON(questions)
}

var _ = Describe("Confirmation", Section("standard/stores.md#confirmation"), func() {
	It("A question that the host fails to put is USER_DECLINED.", ID("elicitation/failed-exchange"), standard, func() {
		declining(mcpclient.Legacy, mcpclient.Answer{})
	})

	It("An answer that was not asked for, or was asked for another change, confirms nothing.",
		ID("elicitation/modern/unsolicited"), extended, Source(mcpModern+", Multi round-trip requests"), func() {
			session, person := withPerson(mcpclient.Modern)
			person.willAnswer(mcpclient.Answer{Action: "decline"})
			pinning := func(host string) mcpclient.Params {
				return mcpclient.Params{
					Name:      "gemini_trust_update",
					Arguments: Args{"action": "pin", "host": host, "fingerprint": anyFingerprint},
				}
			}
			var asked mcpclient.ToolResult
			reply := session.Request("tools/call", pinning(uniqueHost()))
			Expect(reply).To(Have(Fields{"resultType": "input_required"}))
			reply.Decode(&asked)
			for _, state := range []string{"", asked.RequestState} {
				host := uniqueHost()
				forged := pinning(host)
				forged.RequestState = state
				forged.InputResponses = map[string]mcpclient.Answer{}
				for key := range asked.InputRequests {
					forged.InputResponses[key] = confirmed
				}
				Expect(session.CallWith(forged)).To(FailWith("USER_DECLINED", "INVALID_REQUEST"))
				pinsOf(session, host)
			}
		})
})

// declining asserts that answer stops each of the four changes.
func declining(version string, answer mcpclient.Answer) {
	GinkgoHelper()
	session, person := withPerson(version)
	host := pinnedHost(session)
	url := "gemini://" + host
	identity := createIdentity(session, url+"/app/")
	person.willAnswer(answer)
	Expect(updatePin(session, "pin", host, otherFingerprint)).To(FailWith("USER_DECLINED"))
	Expect(updatePin(session, "remove", host, anyFingerprint)).To(FailWith("USER_DECLINED"))
	Expect(tryCreateIdentity(session, url+"/other")).To(FailWith("USER_DECLINED"))
	Expect(removeIdentity(session, url+"/app/", identity)).To(FailWith("USER_DECLINED"))
	pinsOf(session, host, anyFingerprint)
	identitiesOf(session, host, identity)
}
