// Package gemini speaks the Gemini protocol, version 0.24.1.
package gemini

import (
	"io"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Client opens and fetches Gemini URLs.
type Client struct {
	Pipeline   *pipeline.Client
	Settings   settings.GeminiSettings
	Identities *identity.Store // nil when client certificates are off
}

// Of the virtual agents that Gemini defines, these are nearest to what an assistant does with a page.
var agents = []string{"webproxy", "indexer"}

// Open is a resource.Opener. Input answers a prompt.
func (c Client) Open(text string, input *string) (*resource.Resource, error) {
	u, err := ParseURL(text, input)
	if err != nil {
		return nil, err
	}
	return c.open(u), nil
}

func (c Client) open(u URL) *resource.Resource {
	r := resource.AtPath(c.Pipeline, u.URL, describe)
	r.Robots.Agents, r.Robots.Strict = agents, true
	if denied := c.Settings.DeniedMIMETypes; len(denied) > 0 { // the list does not apply to robots.txt
		r.Receive = denying(denied, r.Receive)
	}
	if c.Identities != nil {
		r.Identify = func() (*identity.Identity, error) { return c.Identities.For(u.Scope()) }
	}
	return r
}

func describe(u uri.URL, req *pipeline.Request) {
	req.Wire, req.TLS = req.URL+u.Query+"\r\n", true
	req.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) { return receive(conn, u) }
}

// denying refuses a media type, whether the server declares it or the file's signature shows it.
func denying(denied []string, receive pipeline.Receiver) pipeline.Receiver {
	return func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		head, body, err := receive(conn)
		if err != nil || head.Outcome != pipeline.Content {
			return head, body, err
		}
		for _, name := range []string{content.ParseMedia(head.Meta).Type, head.Media.Type} {
			family, _, _ := strings.Cut(name, "/")
			if slices.ContainsFunc(denied, func(rule string) bool { return strings.EqualFold(rule, name) || strings.EqualFold(rule, family+"/*") }) {
				filtered := fault.New(model.CodeContentFiltered, "This server is set to refuse the reply's media type.")
				filtered.MIMEType = name
				return pipeline.Refused(filtered), nil, nil
			}
		}
		return head, body, nil
	}
}
