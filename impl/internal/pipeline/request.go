package pipeline

import (
	"io"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Request is one exchange, as a protocol describes it.
type Request struct {
	uri.Endpoint
	// URL is canonical and safe to show, so it leaves out a query that may be a secret.
	URL string
	// Key names the reply. It differs whenever Wire does, and holds no secret.
	Key string
	// Wire is the exact bytes to send.
	Wire string
	// Submits marks a request that hands the server data, which it may act on.
	Submits bool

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
	// Probes returns the requests for each path that the file may have.
	Probes func() []Request
	// MovedTo returns the request for where a probe was redirected, if that is on the same server.
	MovedTo func(location string) (_ Request, isOnSameServer bool)
	// Paths are the names under which a rule may forbid the request.
	Paths []string
	// Agents are the groups that apply besides gopher-mcp and *.
	Agents []string
	// Indexers are the protocol's own names for search engines, besides indexer.
	Indexers []string
	// Strict means that a file that cannot be fetched stops the request.
	Strict bool
}
