// Package site is the walk over a site, the searches and saves that join it, and the copy that it leaves.
//
// The library holds a site's pages and how far its walk has come. Whoever wants it further, in any process,
// holds the host for one short stretch of requests, stores what they bring, and lets the next one have it.
package site

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Sites joins the library to the network, and to today's settings.
type Sites struct {
	Loader  *resource.Loader
	Library *library.Library
	// Go runs work that outlives a call.
	Go func(work func(context.Context))

	jobs jobs
}

// Allows reports whether today's settings would let a page be fetched from a library.Place's server.
// Its media types have a space between them.
func (s *Sites) Allows(server, media string) bool {
	root, err := s.Loader.Open(server+"/", nil)
	if err != nil {
		return false
	}
	protocol := s.Loader.Protocols[root.Scheme()]
	isDenied := protocol.Denies != nil && slices.ContainsFunc(strings.Fields(media), protocol.Denies)
	return !isDenied && protocol.Pipeline.Admit(root.Endpoint) == nil
}

// Located is what the library knows of the site at a URL.
type Located struct {
	Store *library.Store
	// Site has no ID while the library lacks it.
	Site library.Site

	start *proto.Target  // as it was asked for
	first *proto.Target  // where that is known to lead
	saved []library.Site // those on its server, the innermost first
}

// Locate finds a site, whatever the settings now say of its server. It makes no request, and writes nothing.
func (s *Sites) Locate(ctx context.Context, url string) (Located, error) {
	start, err := s.Open(url)
	if err != nil {
		return Located{}, err
	}
	store, err := s.Library.Open(ctx)
	if err != nil {
		return Located{}, err
	}
	return s.locate(ctx, store, start)
}

func (s *Sites) locate(ctx context.Context, store *library.Store, start *proto.Target) (Located, error) {
	l := Located{Store: store, start: start, first: start}
	page, found, err := store.Page(ctx, start.URL)
	if err == nil && found && page.URL != start.URL {
		l.first, err = s.Open(page.URL)
	}
	if err != nil {
		return l, err
	}
	place := placeAfterRedirect(start, l.first)
	if l.Site, found, err = store.Site(ctx, place); err != nil {
		return l, err
	}
	if !found {
		l.Site = library.Site{Place: place, URL: l.first.URL}
	}
	l.saved, err = store.SavedSites(ctx, place.Server)
	return l, err
}

// SavedSite returns the innermost saved site that the URL is in.
func (l Located) SavedSite() (site library.Site, found bool) {
	for _, site := range l.saved {
		if holds(site.Place, l.first) {
			return site, true
		}
	}
	return library.Site{}, false
}

// NamesWhole reports whether the URL leads to the start or the directory of Site, and not to another of its pages.
func (l Located) NamesWhole() bool {
	isDirectory := strings.TrimSuffix(l.Path(), "/")+"/" == l.Site.Directory
	return isDirectory || l.start.URL == l.Site.URL || l.first.URL == l.Site.URL
}

// Start returns the target that was asked for.
func (l Located) Start() *proto.Target { return l.start }

// Holds reports whether a target is within Site's directory.
func (l Located) Holds(target *proto.Target) bool { return holds(l.Site.Place, target) }

// Path returns the part of a site that the URL names.
func (l Located) Path() string { return servedPath(l.first) }

// Endpoint returns the site's server.
func (l Located) Endpoint() uri.Endpoint { return l.start.Endpoint }

func (l Located) isForgotten(target *proto.Target) bool {
	covers := func(part string) bool { return library.IsInPart(servedPath(target), part) }
	return slices.ContainsFunc(l.saved, func(site library.Site) bool {
		return slices.ContainsFunc(site.Forgotten, covers)
	})
}
