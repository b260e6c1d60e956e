// Package gopher speaks Gopher (RFC 1436), in the clear or over TLS.
package gopher

import (
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Client opens and fetches Gopher URLs.
type Client struct {
	Pipeline *pipeline.Client
	Settings settings.GopherSettings
}

// Opener returns the opener of Plain or Secure. Input is the search of a type-7 item.
func (c Client) Opener(scheme uri.Scheme) resource.Opener {
	return func(text string, input *string) (*resource.Resource, error) {
		u, err := ParseURL(scheme, text)
		if err == nil && input != nil && *input != "" {
			if u.Type != Search {
				return nil, resource.ErrNoInput
			}
			u, err = u.WithSearch(*input)
		}
		if err != nil {
			return nil, err
		}
		return c.open(u)
	}
}

func (c Client) open(u URL) (*resource.Resource, error) {
	switch {
	case utf8.RuneCountInString(u.Selector) > c.Settings.MaxSelectorLength:
		return nil, fault.Invalid("The selector is longer than %d characters.", c.Settings.MaxSelectorLength)
	case u.Search != nil && utf8.RuneCountInString(*u.Search) > c.Settings.MaxSearchLength:
		return nil, fault.Invalid("The search is longer than %d characters.", c.Settings.MaxSearchLength)
	case u.Type.isInteractive():
		return nil, fault.New(model.CodeNotFetchable, "An item of type %s is an interactive session, not a document.", u.Type).
			Then("The user can open it with a telnet or CSO client.")
	}
	media := u.Type.media()
	r := &resource.Resource{
		Request:  request(u),
		Client:   c.Pipeline,
		Path:     uri.EscapePath(uri.RemoveDots("/" + strings.TrimPrefix(u.Selector, "/"))),
		HasQuery: u.Type == Search || u.Search != nil || strings.Contains(u.Selector, "?"),
		Binary:   !media.IsText(),
		Leaf:     media.Type != menuMedia && u.Type != HTML,
		Render:   u.render,
	}
	if u.Type == Menu && !isMenuFile(r.Path) {
		r.Path = strings.TrimSuffix(r.Path, "/") + "/"
	}
	if u.Type == Search && u.Search == nil {
		r.Prompt = "Search terms"
	}
	r.Robots = robots(u)
	return r, nil
}

// isMenuFile tells a menu that is a file in a directory from one that is the directory.
func isMenuFile(selector string) bool {
	return path.Base(selector) == "gophermap" || slices.Contains([]string{".gph", ".gophermap", ".cgi", ".dcgi"}, path.Ext(selector))
}

func request(u URL) pipeline.Request {
	return pipeline.Request{
		Endpoint: u.Endpoint, URL: u.String(), Wire: u.wire(), TLS: u.Scheme == Secure,
		Receive: func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) { return receive(conn, u.Type) },
	}
}

// robots follows Veronica's convention, where rules name selectors and /path/ also covers /path,
// and allows for rules that name the URL's path, with its type.
func robots(u URL) *pipeline.Robots {
	bare := strings.TrimPrefix(u.Selector, "/")
	typed := string(u.Type) + "/" + bare
	return &pipeline.Robots{
		Paths:    []string{"/" + bare, "/" + bare + "/", bare, bare + "/", "/" + typed, typed},
		Indexers: []string{"veronica"},
		Probes: func() (probes []pipeline.Request) {
			for _, selector := range []string{"robots.txt", "/robots.txt"} {
				probes = append(probes, request(URL{Endpoint: u.Endpoint, Scheme: u.Scheme, Type: Text, Selector: selector}))
			}
			return probes
		},
	}
}
