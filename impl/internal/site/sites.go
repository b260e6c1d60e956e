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

	start   *proto.Target  // as it was asked for
	first   *proto.Target  // where that is known to lead
	saved   []library.Site // those on its server, the innermost first
	isWhole bool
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

func (s *Sites) locate(ctx context.Context, store *library.Store, start *proto.Target) (l Located, err error) {
	l = Located{Store: store, start: start, first: start}
	if l.saved, err = store.SavedSites(ctx, serverOf(start)); err != nil {
		return l, err
	}
	if err := s.followRedirect(ctx, &l); err != nil {
		return l, err
	}
	// A saved site is known by the URL that it was saved by, wherever that leads now.
	if i := slices.IndexFunc(l.saved, func(site library.Site) bool { return site.URL == start.URL }); i >= 0 {
		l.Site, l.isWhole = l.saved[i], true
		return l, nil
	}
	place := placeAfterRedirect(start, l.first)
	site, found, err := store.Site(ctx, place)
	if err != nil {
		return l, err
	}
	if !found {
		site = library.Site{Place: place, URL: l.first.URL}
	}
	l.Site = site
	l.isWhole, err = l.namesWhole(ctx)
	return l, err
}

// followRedirect moves first to where the start was seen to lead, unless that is out of its saved site.
func (s *Sites) followRedirect(ctx context.Context, l *Located) error {
	page, found, err := l.Store.Page(ctx, l.start.URL)
	if !found || page.URL == l.start.URL {
		return err
	}
	first, err := s.Open(page.URL)
	if err != nil {
		return err
	}
	if home, isSaved := l.SavedSite(); isSaved && !holds(home.Place, first) {
		return nil
	}
	l.first = first
	l.saved, err = l.Store.SavedSites(ctx, serverOf(first))
	return err
}

// namesWhole does not take every page that redirects to the start for the site: only one that a walk began at.
func (l Located) namesWhole(ctx context.Context) (bool, error) {
	if strings.TrimSuffix(l.Path(), "/")+"/" == l.Site.Directory || l.start.URL == l.Site.URL {
		return true, nil
	}
	if l.first.URL != l.Site.URL {
		return false, nil
	}
	lead, err := l.Store.Lead(ctx, l.Site, l.start.URL)
	return lead.ID != 0 && lead.Depth == 0, err
}

// SavedSite returns the innermost saved site that the URL is in.
func (l Located) SavedSite() (site library.Site, found bool) { return l.savedSiteOf(l.first) }

// NamesWhole reports whether the URL is the start or the directory of Site, and not another of its pages.
func (l Located) NamesWhole() bool { return l.isWhole }

// Start returns the target that was asked for.
func (l Located) Start() *proto.Target { return l.start }

// Holds reports whether a target is within Site's directory.
func (l Located) Holds(target *proto.Target) bool { return holds(l.Site.Place, target) }

// Path returns the part of a site that the URL names. Of its redirects, only one that adds a slash counts.
func (l Located) Path() string {
	if servedPath(l.first) == servedPath(l.start)+"/" {
		return servedPath(l.first)
	}
	return servedPath(l.start)
}

// Endpoint returns the site's server.
func (l Located) Endpoint() uri.Endpoint { return l.start.Endpoint }

// savedSiteOf returns the innermost saved site whose directory holds a target.
func (l Located) savedSiteOf(target *proto.Target) (site library.Site, found bool) {
	for _, site := range l.saved {
		if holds(site.Place, target) {
			return site, true
		}
	}
	return library.Site{}, false
}

// Keeper returns the innermost saved site that has the URL's page: in its directory, or attached to it.
func (l Located) Keeper(ctx context.Context) (site library.Site, found bool, err error) {
	for _, site := range l.saved {
		if holds(site.Place, l.first) {
			return site, true, nil
		}
		if lead, err := l.Store.Lead(ctx, site, l.first.URL); err != nil || lead.Attached {
			return site, lead.Attached, err
		}
	}
	return library.Site{}, false, nil
}
