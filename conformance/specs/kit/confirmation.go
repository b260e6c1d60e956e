package kit

import (
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var Confirmed = mcpclient.Answer{Action: "accept", Content: Exactly(`{"confirm":true}`)}

// A Person answers a host's questions, at first by confirming.
type Person struct {
	mu        sync.Mutex
	Answer    mcpclient.Answer
	questions []mcpclient.Question
}

// WithPerson opens a session as a host that can ask.
func WithPerson(version string) (*Session, *Person) {
	p := &Person{Answer: Confirmed}
	return ConnectAs(mcpclient.Options{Version: version, Elicit: p.Ask}), p
}

func (p *Person) Ask(question mcpclient.Question) mcpclient.Answer {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.questions = append(p.questions, question)
	return p.Answer
}

func (p *Person) WillAnswer(answer mcpclient.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Answer = answer
}

// WasAsked asserts how many questions came since it was last called, and returns them.
func (p *Person) WasAsked(count int) Value {
	GinkgoHelper()
	p.mu.Lock()
	questions := append([]mcpclient.Question{}, p.questions...)
	p.questions = nil
	p.mu.Unlock()
	Expect(questions).To(HaveLen(count), "questions")
	return JSON(questions)
}
