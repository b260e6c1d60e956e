package crawl

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Crawler joins the library to the network, and to today's settings.
type Crawler struct {
	Loader  *resource.Loader
	Library *library.Library

	background backgroundTurns
}

// Allows reports whether today's settings would let a page be fetched from a library.Place's server.
// Its media types have a space between them.
func (c *Crawler) Allows(server, media string) bool {
	root, err := c.Loader.Open(server+"/", nil)
	if err != nil {
		return false
	}
	protocol := c.Loader.Protocols[root.Scheme()]
	isDenied := protocol.Denies != nil && slices.ContainsFunc(strings.Fields(media), protocol.Denies)
	return !isDenied && protocol.Pipeline.Admit(root.Endpoint) == nil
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

// NamesWhole reports whether a URL leads to the start or the directory of a site, and not to another of its pages.
func (c *Crawler) NamesWhole(ctx context.Context, store *library.Store, site library.Site, url string) (bool, error) {
	start, err := c.Open(url)
	if err != nil {
		return false, err
	}
	_, first, err := c.Locate(ctx, store, start)
	if err != nil {
		return false, err
	}
	isDirectory := strings.TrimSuffix(servedPath(first), "/")+"/" == site.Directory
	return isDirectory || start.URL == site.URL || first.URL == site.URL, nil
}

// SavedCopy returns the library's copy of a page, if it has one that today's settings allow. It creates no library.
func (c *Crawler) SavedCopy(ctx context.Context, target *proto.Target) (library.Page, bool) {
	if target.HasQuery || !c.Library.Exists() {
		return library.Page{}, false
	}
	key, err := c.Open(target.URL)
	if err != nil {
		return library.Page{}, false
	}
	var page library.Page
	var found bool
	err = c.Library.Use(ctx, func(store *library.Store, _ error) (err error) {
		if target.Fragment != "" {
			page, found, err = store.Copy(ctx, key.URL+"#"+uri.EscapePath(target.Fragment))
		}
		if !found && err == nil {
			page, found, err = store.Copy(ctx, key.URL)
		}
		return err
	})
	return page, err == nil && found && c.Allows(page.Server, page.Media)
}
