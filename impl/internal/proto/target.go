// Package proto is what every protocol shares. Each protocol, in a folder below this one, provides an Opener:
// from a URL to the request, and to how the head of the reply is read.
package proto

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
)

// Opener parses a URL of one scheme, with the user's input if there is any. It does no I/O.
type Opener func(url string, input *string) (*Target, error)

// Target is a request that is ready to be sent, and what its URL tells about it.
type Target struct {
	pipeline.Request

	// Path is its place in the site: escaped, without dot segments, and ending in a slash if it is a directory.
	Path string
	// HasQuery marks a URL that may do something, where others only show something.
	HasQuery bool
	// Prompt, if set, is a question that must be answered before anything is sent.
	Prompt string
	// Binary is set if the URL shows that it is not text.
	Binary bool
	// Leaf is set if the URL shows that it has no links.
	Leaf bool

	// Scope is the place to find an identity for. It is nil where the protocol has none.
	Scope *identity.Scope
	// Unframe, if set, removes what the protocol wraps around a text.
	Unframe func(string) string

	secretQuery string // with its ?
}

// HasSecret reports whether URL leaves out a query, because it may be the answer to a prompt.
func (t *Target) HasSecret() bool { return t.secretQuery != "" }

// RevealQuery puts the query in URL. It is for one that is known to be no secret.
func (t *Target) RevealQuery() {
	t.URL += t.secretQuery
	t.secretQuery = ""
}

// ErrNoInput is for a URL that has no way to take input.
var ErrNoInput = fault.Invalid("This URL takes no input.").WithHint(fault.LeaveInputOut)

// HasInput reports whether input is there and not empty.
func HasInput(input *string) bool { return input != nil && *input != "" }
