package crawl

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Crawler joins the library to the network, and to today's settings.
type Crawler struct {
	Loader  *resource.Loader
	Library *library.Library
	// Denies reports whether the settings refuse a media type on a scheme.
	Denies func(scheme, mediaType string) bool
}

// Allows reports whether today's settings would let a page of that type be fetched from a library.Place's server.
func (c *Crawler) Allows(server, mediaType string) bool {
	root, err := c.Loader.Open(server+"/", nil)
	if err != nil {
		return false
	}
	return c.pipelineOf(root).Admit(root.Endpoint) == nil && !c.Denies(root.Scheme(), mediaType)
}

// Locate returns the site whose walk starts at a target, and the page that the target is known to lead to.
// The site has no ID if the library does not have it. Locate makes no request, and writes nothing.
func (c *Crawler) Locate(
	ctx context.Context, store *library.Store, start *proto.Target,
) (site library.Site, first *proto.Target, err error) {
	first = start
	page, found, err := store.Page(ctx, start.URL)
	if err != nil {
		return site, nil, err
	}
	if found && page.URL != start.URL {
		if first, err = c.Open(page.URL); err != nil {
			return site, nil, err
		}
	}
	place := placeAfterRedirect(start, first)
	site, found, err = store.Site(ctx, place)
	if !found {
		site = library.Site{Place: place, URL: first.URL}
	}
	return site, first, err
}
