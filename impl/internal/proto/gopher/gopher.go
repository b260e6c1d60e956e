// Package gopher speaks Gopher (RFC 1436), in the clear or over TLS.
package gopher

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Protocol opens Gopher URLs. Its limits count characters.
type Protocol struct {
	MaxSelector int
	MaxSearch   int
}

// Opener returns the opener of uri.Gopher or uri.Gophers. Input is the search of a type-7 item.
func (p Protocol) Opener(scheme uri.Scheme) proto.Opener {
	return func(url string, input *string) (*proto.Target, error) {
		u, err := ParseURL(scheme, url)
		if err != nil {
			return nil, err
		}
		if proto.HasInput(input) {
			if u.Type != gophermap.Search {
				return nil, proto.ErrNoInput
			}
			if u, err = u.WithSearch(*input); err != nil {
				return nil, err
			}
		}
		return p.Target(u)
	}
}

// Target returns what a URL names.
func (p Protocol) Target(u URL) (*proto.Target, error) {
	if err := p.check(u); err != nil {
		return nil, err
	}
	media := u.Type.Media()
	target := &proto.Target{
		Request:  request(u),
		Path:     sitePath(u),
		HasQuery: u.Type == gophermap.Search || u.Search != nil || strings.Contains(u.Selector, "?"),
		Binary:   u.Type.IsSoundOrPicture() || !media.IsText() && !doc.NameSuggestsText(u.Selector),
		Leaf:     media.Type != gophermap.MediaType && u.Type != gophermap.HTML,
		Unframe:  unframe,
	}
	target.Robots = robots(u)
	if u.Type == gophermap.Search && u.Search == nil {
		target.Prompt = "Search terms"
	}
	return target, nil
}

func (p Protocol) check(u URL) error {
	switch {
	case utf8.RuneCountInString(u.Selector) > p.MaxSelector:
		return fault.Invalid("The selector is longer than %d characters.", p.MaxSelector)
	case u.Search != nil && utf8.RuneCountInString(*u.Search) > p.MaxSearch:
		return fault.Invalid("The search is longer than %d characters.", p.MaxSearch)
	case u.Type.IsInteractive():
		const interactive = "An item of type %s is an interactive session, not a document."
		return fault.New(model.CodeNotFetchable, interactive, u.Type).WithHint(fault.UseTelnet)
	}
	return nil
}

// sitePath reads a selector as a path, in which a menu is a directory.
func sitePath(u URL) string {
	escaped := uri.EscapePath(uri.RemoveDots("/" + strings.TrimPrefix(u.Selector, "/")))
	if u.Type == gophermap.Menu && !isMenuFile(escaped) {
		return strings.TrimSuffix(escaped, "/") + "/"
	}
	return escaped
}

// isMenuFile tells a menu that is a file in a directory from one that is the directory.
func isMenuFile(selector string) bool {
	extensions := []string{".gph", ".gophermap", ".cgi", ".dcgi"}
	return path.Base(selector) == "gophermap" || slices.Contains(extensions, path.Ext(selector))
}

func request(u URL) pipeline.Request {
	url := u.String()
	return pipeline.Request{
		Endpoint: u.Endpoint,
		URL:      url,
		Key:      url,
		Wire:     u.wire(),
		TLS:      u.Scheme == uri.Gophers,
		Receive:  receiver(u.Type),
	}
}

// robots follows Veronica's convention, where rules name selectors and /path/ also covers /path,
// and allows for rules that name the URL's path, with its type.
func robots(u URL) *pipeline.Robots {
	bare := strings.TrimPrefix(u.Selector, "/")
	if bare == "robots.txt" && u.Search == nil { // anyone may read the rules
		return nil
	}
	typed := string(u.Type) + "/" + bare
	probe := func(selector string) pipeline.Request {
		return request(URL{Endpoint: u.Endpoint, Scheme: u.Scheme, Type: gophermap.Text, Selector: selector})
	}
	paths := []string{"/" + bare, "/" + bare + "/", bare, bare + "/", "/" + typed, typed}
	if u.Search != nil {
		paths = append(paths, "/"+bare+"?"+*u.Search, "/"+typed+"?"+*u.Search)
	}
	return &pipeline.Robots{
		Paths:    paths,
		Indexers: []string{"veronica"},
		Probes:   func() []pipeline.Request { return []pipeline.Request{probe("robots.txt"), probe("/robots.txt")} },
	}
}
