package gopher

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func (u URL) render(reply *pipeline.Reply, charset content.Charset) *page.Page {
	switch reply.Media.Type {
	case menuMedia:
		return u.renderMenu(reply.Body, charset)
	case content.HTML:
		return resource.FromText(decodeText(reply.Body, charset), func(text string) *page.Page {
			return page.FromHTML(text, uri.Split(u.String()))
		})
	}
	return resource.FromText(decodeText(reply.Body, charset), page.FromPlain)
}

// renderMenu turns info lines into prose and items into links.
func (u URL) renderMenu(body string, charset content.Charset) *page.Page {
	items := itemReader{charset: charset, root: u.shortRoot}
	b := page.NewBuilder(body)
	for _, line := range menuLines(body) {
		if item := items.item(line); item.NextURL == "" || ItemType(item.Type) == Error {
			b.Prose(page.Inert(strings.TrimRight(item.Title, " ")))
		} else {
			b.Link(item.NextURL, strings.TrimSpace(item.Title))
		}
	}
	menu := b.Page()
	menu.Assumed = charset.Guesses(body)
	return menu
}

// shortRoot leaves out the default port. Menus cannot say that a link is TLS, so one to the same server stays as this is.
func (u URL) shortRoot(host string, port int) string {
	host, err := uri.NormalizeHost(host)
	if err != nil {
		return ""
	}
	to, scheme := uri.Endpoint{Host: host, Port: port}, Plain
	if to == u.Endpoint {
		scheme = u.Scheme
	}
	return scheme.Name + "://" + to.HostPort(defaultPort)
}
