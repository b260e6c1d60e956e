package pipeline

import (
	"io"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Outcome is what a server's answer amounts to, in any protocol.
type Outcome int

// The outcomes.
const (
	Content       Outcome = iota
	Prompt                // it needs input
	Redirect              // to Head.Location
	NeedsIdentity         // it wants a client certificate, or another one
	Refusal               // see Head.Fault
)

// Head is what a reply says before its body. Its strings are sanitized.
type Head struct {
	Outcome Outcome
	Status  int    // the protocol's own code
	Meta    string // the server's own words

	Media     text.Media   // of Content
	Sensitive bool         // of a Prompt
	Location  string       // of a Redirect, absolute
	Hint      fault.Hint   // of NeedsIdentity
	Fault     *fault.Fault // of a Refusal

	// SlowDown is set when the server asks for a pause, and Pause when it says how long.
	SlowDown bool
	Pause    time.Duration
}

// Refused returns the head of a refusal.
func Refused(reason *fault.Fault) Head { return Head{Outcome: Refusal, Fault: reason} }

// Accepted returns the head of content, whose first bytes may correct its media type, and the body, still unread.
func Accepted(head Head, body io.Reader) (Head, io.Reader, error) {
	start, _, body := LookAhead(body, text.SniffBytes)
	head.Media = head.Media.Refine(start)
	return head, body, nil
}
