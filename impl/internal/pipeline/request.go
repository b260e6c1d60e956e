package pipeline

import (
	"io"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Request is one exchange, as a protocol describes it.
type Request struct {
	uri.Endpoint
	// URL is canonical and safe to show. It names the reply in the cache.
	URL string
	// Wire is the exact bytes to send.
	Wire string
	// Private marks a request that carries the user's input, which URL leaves out.
	// Each one is sent, and its reply is reused only to read on.
	Private bool

	TLS      bool
	Identity *identity.Identity

	Receive Receiver
	// Robots is nil where the protocol has no robots.txt.
	Robots *Robots
}

// Scheme names the protocol of the request.
func (r Request) Scheme() string { return uri.Split(r.URL).Scheme }

// Receiver reads a reply as far as its body. The body is nil unless the outcome is Content.
type Receiver func(*Conn) (head Head, body io.Reader, err error)

// Robots is how robots.txt applies to a request.
type Robots struct {
	// Probes returns the requests for each place where the file may be.
	Probes func() []Request
	// Paths are the names under which a rule may forbid the request.
	Paths []string
	// Agents are the groups that apply besides gopher-mcp and *.
	Agents []string
	// Indexers are the protocol's own names for search engines, besides indexer.
	Indexers []string
	// Strict means that a file that cannot be fetched stops the request.
	Strict bool
}

// Outcome is what a server's answer amounts to, in any protocol.
type Outcome int

// The outcomes.
const (
	Content       Outcome = iota
	Prompt                // it needs input
	Redirect              // to Head.Target
	NeedsIdentity         // it wants a client certificate, or another one
	Refusal               // see Head.Fault
)

// Head is what a reply says before its body. Its strings are sanitized.
type Head struct {
	Outcome Outcome
	Status  int    // the protocol's own code
	Meta    string // the server's own words

	Media     content.Media // of Content
	Sensitive bool          // of a Prompt
	Target    string        // of a Redirect, absolute
	Advice    string        // of NeedsIdentity
	Fault     *fault.Fault  // of a Refusal

	// SlowDown is set when the server asks for a pause, and Pause when it says how long.
	SlowDown bool
	Pause    time.Duration
}

// Refused returns the head of a refusal.
func Refused(reason *fault.Fault) Head { return Head{Outcome: Refusal, Fault: reason} }

// Accepted returns the head of content, whose first bytes may correct its media type, and the body, still unread.
func Accepted(head Head, body io.Reader) (Head, io.Reader, error) {
	start, _, body := LookAhead(body, content.SniffBytes)
	head.Media = head.Media.Refine(start)
	return head, body, nil
}

// Options are the caller's part of a request.
type Options struct {
	Refresh bool
	// Continues is set for a later window, which must come from the same download as the first.
	Continues bool
	// Revisits is set when a reply that is being held will do, but sending the request again is fine too.
	Revisits bool
	// AcceptCut returns a body that was cut short, instead of its fault.
	AcceptCut bool
	// IgnoreRobots is for a person who asks for one page.
	IgnoreRobots bool
	// Indexing is for a walk over a site, which also obeys the robots.txt groups for search engines.
	Indexing bool
	// Spent is the share of the deadline, from 0 to 1, that the hops before this one have used.
	Spent float64
	// StartBy, if set, gives SLOW_DOWN instead of waiting for a turn beyond it.
	StartBy time.Time
}
