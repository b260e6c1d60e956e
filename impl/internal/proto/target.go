// Package proto is what every protocol shares. Each protocol, in a folder below this one, provides an Opener:
// from a URL to the request, and to how the head of the reply is read.
package proto

import (
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Opener parses a URL of one scheme, with the user's input if there is any. It does no I/O.
type Opener func(url string, input *string) (*Target, error)

// Target is a request that is ready to be sent, and what its URL tells about it.
type Target struct {
	pipeline.Request

	// Path is where it lies in its site: escaped, without dot segments, and ending in a slash if it is a directory.
	Path string
	// HasQuery marks a URL that may do something, where others only show something.
	HasQuery bool
	// Prompt, if set, is a question that must be answered before anything is sent.
	Prompt string
	// Fragment is what followed a #, unescaped. In an archive it names a member.
	Fragment string
	// Binary is set if the URL shows that it cannot become a document with text.
	Binary bool
	// Leaf is set if the URL shows that it has no links.
	Leaf bool

	// Scope is what an identity must cover. It is nil where the protocol has none.
	Scope *identity.Scope
	// Unframe, if set, removes what the protocol wraps around a text.
	Unframe func(string) string

	// Answers is the kind of prompt that the query answers.
	Answers PromptKind

	query    string // with its ?
	isSecret bool   // URL leaves it out
}

// PromptKind is how a server asked for input.
type PromptKind int

// The kinds of prompt.
const (
	UnseenPrompt PromptKind = iota
	OrdinaryPrompt
	SensitivePrompt
)

// HasSecret reports whether URL leaves out a query, because it may be the answer to a prompt.
func (t *Target) HasSecret() bool { return t.isSecret }

// RevealQuery puts the query in URL. It is for one that is known to be no secret.
func (t *Target) RevealQuery() {
	if t.isSecret {
		t.URL += t.query
		t.isSecret = false
	}
}

// Input returns the query as the server will read it. It may be a secret.
func (t *Target) Input() string { return uri.Unescape(strings.TrimPrefix(t.query, "?")) }

// Conceal returns a URL that t redirects to, without t's secret. A query that holds it is dropped.
func (t *Target) Conceal(location string) (shown string, queryDropped bool) {
	if !t.isSecret {
		return location, false
	}
	parts := uri.Split(location)
	if t.isQuotedIn(parts.Fragment) {
		parts.Fragment = ""
	}
	if t.isQuotedIn(parts.Query) {
		parts.Query = ""
		queryDropped = true
	}
	// A search may lead to a page that is named after it, and the caller needs that name.
	mayBePassword := t.Answers == SensitivePrompt || t.Answers == UnseenPrompt && len(t.Input()) >= distinctive
	if mayBePassword && conceal(t.Path, t.query) == t.Path {
		parts.Path = conceal(parts.Path, t.query)
	}
	if parts == uri.Split(location) {
		return location, false
	}
	return parts.String(), queryDropped
}

// ConcealFrom keeps t's secret out of what is shown of a target that t has led to: its URL and its reply's header.
func (t *Target) ConcealFrom(next *Target) {
	if !t.isSecret {
		return
	}
	next.URL, _ = t.Conceal(next.URL)
	query := t.query
	receive := next.Receive
	next.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		head, body, err := receive(conn)
		head.Meta = conceal(head.Meta, query)
		if head.Fault != nil && head.Fault.Meta != nil {
			refusal := *head.Fault
			refusal.Meta = new(conceal(*refusal.Meta, query))
			head.Fault = &refusal
		}
		return head, body, err
	}
}

// isQuotedIn reports whether a query or a fragment, with its delimiter, holds t's query.
func (t *Target) isQuotedIn(part string) bool {
	rest := conceal(part, t.query)
	const shortestPIN = 4 // anything shorter, such as a page number, counts only if it is the whole part
	if len(t.Input()) < shortestPIN {
		return part != "" && rest[1:] == concealed
	}
	return rest != part
}

// ErrNoInput is for a URL that has no way to take input.
var ErrNoInput = fault.Invalid("This URL takes no input.").WithHint(fault.LeaveInputOut)

// HasInput reports whether input is there and not empty.
func HasInput(input *string) bool { return input != nil && *input != "" }
