package specs

import (
	"sync"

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
func withPerson(t *T, version string) (*Session, *person) {
	p := &person{answer: confirmed}
	return t.Connect(mcpclient.Options{Version: version, Elicit: p.ask}), p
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
func (p *person) wasAsked(t *T, count int) Value {
	p.mu.Lock()
	questions := append([]mcpclient.Question{}, p.questions...)
	p.questions = nil
	p.mu.Unlock()
	return t.Value(questions).Named("questions").Has(Fields{"": ofLength(count)})
}

func init() {
	registerElicitation(standard, "elicitation/", pythonServer, mcpclient.Legacy)
	registerElicitation(extended, "elicitation/modern/", mcpModern+", Elicitation", mcpclient.Modern)

	standard("elicitation/failed-exchange", pythonServer, "A question that the host fails to put is USER_DECLINED.", func(t *T) {
		declining(t, mcpclient.Legacy, mcpclient.Answer{})
	})

	extended("elicitation/modern/unsolicited", mcpModern+", Multi round-trip requests", "An answer that was not asked for, or was asked for another change, confirms nothing.", func(t *T) {
		session, person := withPerson(t, mcpclient.Modern)
		person.willAnswer(mcpclient.Answer{Action: "decline"})
		pinning := func(host string) mcpclient.Params {
			return mcpclient.Params{Name: "gemini_trust_update", Arguments: Args{"action": "pin", "host": host, "fingerprint": anyFingerprint}}
		}
		var asked mcpclient.ToolResult
		session.Request("tools/call", pinning(uniqueHost())).Has(Fields{"resultType": "input_required"}).Decode(&asked)
		for _, state := range []string{"", asked.RequestState} {
			host := uniqueHost()
			forged := pinning(host)
			forged.RequestState, forged.InputResponses = state, map[string]mcpclient.Answer{}
			for key := range asked.InputRequests {
				forged.InputResponses[key] = confirmed
			}
			session.CallWith(forged).Fails("USER_DECLINED", "INVALID_REQUEST")
			pinsOf(session, host)
		}
	})
}

func registerElicitation(level func(id, source, rule string, body func(*T)), prefix, source, version string) {
	level(prefix+"confirmed", source, "Each change to a pin or an identity is put to the person once, as a form with one required boolean.", func(t *T) {
		session, person := withPerson(t, version)
		host, url := uniqueCapsule()
		updatePin(session, "pin", host, anyFingerprint).Has(Fields{"changed": true})
		updatePin(session, "remove", host, anyFingerprint).Has(Fields{"changed": true})
		removeIdentity(session, url, createIdentity(session, url)).Has(Fields{"changed": true})
		for _, question := range person.wasAsked(t, 4).List("") {
			question.Has(Fields{"message": containing(host), "requestedSchema.required": []string{"confirm"}, "requestedSchema.properties.confirm.type": "boolean"})
		}
	})

	for _, refusal := range []struct {
		id, what string
		answer   mcpclient.Answer
	}{
		{"declined", "Declining", mcpclient.Answer{Action: "decline"}},
		{"cancelled", "Cancelling", mcpclient.Answer{Action: "cancel"}},
		{"unticked", "Accepting the form with confirm false", mcpclient.Answer{Action: "accept", Content: exactly(`{"confirm":false}`)}},
	} {
		level(prefix+refusal.id, source, refusal.what+" is USER_DECLINED, and changes nothing.", func(t *T) {
			declining(t, version, refusal.answer)
		})
	}

	level(prefix+"comes-last", source, "Nobody is asked about a request that is invalid, refused, or would change nothing.", func(t *T) {
		session, person := withPerson(t, version)
		host := pinnedHost(session)
		url := "gemini://" + host
		createIdentity(session, url+"/app/")
		person.wasAsked(t, 2)
		updatePin(session, "pin", host, "nonsense").Fails("INVALID_REQUEST")
		updatePin(session, "remove", host, otherFingerprint).Fails("FINGERPRINT_MISMATCH")
		updatePin(session, "remove", uniqueHost(), anyFingerprint).Has(Fields{"changed": false})
		tryCreateIdentity(session, url+"/app/").Fails("CERTIFICATE_EXISTS")
		removeIdentity(session, url+"/app/", otherFingerprint).Fails("FINGERPRINT_MISMATCH")
		removeIdentity(session, url+"/other", otherFingerprint).Has(Fields{"changed": false})
		person.wasAsked(t, 0)
	})

	level(prefix+"real-scope", source, "The question names the scope that would be removed, when that is wider than the URL.", func(t *T) {
		session, person := withPerson(t, version)
		_, url := uniqueCapsule()
		removeIdentity(session, url+"/app/zzz", createIdentity(session, url+"/app/")).Has(Fields{"changed": true})
		person.wasAsked(t, 2).Has(Fields{"1.message": matching(`/app/($|[^z])`)})
	})

	level(prefix+"cannot-ask", source, "A host that cannot ask is not asked, and the change goes ahead.", func(t *T) {
		session := t.Connect(mcpclient.Options{Version: version})
		pinsOf(session, pinnedHost(session), anyFingerprint)
	})
}

// declining asserts that answer stops each of the four changes.
func declining(t *T, version string, answer mcpclient.Answer) {
	session, person := withPerson(t, version)
	host := pinnedHost(session)
	url := "gemini://" + host
	identity := createIdentity(session, url+"/app/")
	person.willAnswer(answer)
	updatePin(session, "pin", host, otherFingerprint).Fails("USER_DECLINED")
	updatePin(session, "remove", host, anyFingerprint).Fails("USER_DECLINED")
	tryCreateIdentity(session, url+"/other").Fails("USER_DECLINED")
	removeIdentity(session, url+"/app/", identity).Fails("USER_DECLINED")
	pinsOf(session, host, anyFingerprint)
	identitiesOf(session, host, identity)
}
