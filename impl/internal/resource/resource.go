// Package resource is what a URL names, in terms that every protocol shares.
// A protocol plugs in by providing an Opener.
package resource

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Opener parses a URL of one scheme, with the user's input if there is any. It does no I/O.
type Opener func(url string, input *string) (*Resource, error)

// Resource is a request that is ready to be sent, and what its URL tells about it.
type Resource struct {
	pipeline.Request
	Client *pipeline.Client

	// Path is its place in the site: escaped, without dot segments, and ending in a slash if it is a directory.
	Path string
	// Prompt, if set, is a question that must be answered before anything is sent.
	Prompt string
	// HasQuery marks a URL that may do something, where others only show something.
	HasQuery bool
	// Binary is set if the URL shows that it is not text, and Leaf if it can have no links.
	Binary, Leaf bool

	// Identify returns the identity in whose scope it lies. It is nil where the protocol has none.
	Identify func() (*identity.Identity, error)
	// Render makes a page of a format that is the protocol's own. It returns nil for the common ones.
	Render func(*pipeline.Reply, content.Charset) *page.Page
}

// ErrNoInput is for a resource that has no way to take input.
var ErrNoInput = fault.Invalid("This URL takes no input.").Then("Leave input out. To look for words in a page, use find.")

// SignIn attaches the identity that covers the resource, if there is one.
func (r *Resource) SignIn() (err error) {
	if r.Identify != nil {
		r.Identity, err = r.Identify()
	}
	return err
}

// Fetch sends the request through its protocol's pipeline.
func (r *Resource) Fetch(ctx context.Context, opts pipeline.Options) (pipeline.Response, error) {
	return r.Client.Fetch(ctx, r.Request, opts)
}

// Page returns a text reply as a page, read in the requested charset if there is one.
func (r *Resource) Page(response pipeline.Response, requested content.Charset) *page.Page {
	return pipeline.View(response, requested.Label, func() (*page.Page, int) {
		rendered := r.render(response.Reply, Charset(response.Reply, requested))
		parts := uri.Split(r.URL)
		rendered.Root = parts.Scheme + ":" + parts.Authority
		return rendered, rendered.Size(response.Body)
	})
}

func isHTML(media content.Media) bool {
	return media.Type == content.HTML || media.Type == "application/xhtml+xml"
}

func (r *Resource) render(reply *pipeline.Reply, charset content.Charset) *page.Page {
	if r.Render != nil {
		if own := r.Render(reply, charset); own != nil {
			return own
		}
	}
	return FromText(charset.Decode(reply.Body), func(text string) *page.Page {
		switch {
		case reply.Media.Type == content.Gemtext:
			return page.FromGemtext(text, uri.Split(r.URL), false)
		case isHTML(reply.Media):
			return page.FromHTML(text, uri.Split(r.URL))
		}
		return page.FromPlain(text)
	})
}

// FromText sanitizes decoded text and makes a page of it.
func FromText(decoded content.Decoded, format func(text string) *page.Page) *page.Page {
	rendered := format(content.Sanitize(decoded.Text))
	rendered.Assumed = decoded.Assumed
	return rendered
}
