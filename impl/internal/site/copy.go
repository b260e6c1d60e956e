package site

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// SavedCopy returns the library's newest copy of a page, if it has one that today's settings allow.
func (s *Sites) SavedCopy(ctx context.Context, pass *memory.Pass, target *proto.Target) (library.Page, bool) {
	page, _, err := s.Version(ctx, pass, target, date.Range{})
	return page, err == nil && page.URL != ""
}

// Version returns the copy that a page had at a time, or the newest for the open range, and all its copies without
// their documents. The page's URL is empty if there is none that today's settings allow. It creates no library.
// The memory for the document is reserved on pass.
func (s *Sites) Version(
	ctx context.Context, pass *memory.Pass, target *proto.Target, at date.Range,
) (page library.Page, versions []library.Page, err error) {
	if target.HasQuery || !s.Library.Exists() {
		return page, nil, nil
	}
	key, err := s.Open(target.URL)
	if err != nil {
		return page, nil, err
	}
	err = s.Library.Use(ctx, func(store *library.Store, problem error) (err error) {
		if target.Fragment != "" {
			page, versions, err = versionIn(ctx, store, pass, key.URL+"#"+uri.EscapePath(target.Fragment), at)
		}
		if page.URL == "" && err == nil {
			page, versions, err = versionIn(ctx, store, pass, key.URL, at)
			if target.Fragment != "" && isArchive(page) { // its list is no copy of a file in it
				page, versions = library.Page{}, nil
			}
		}
		if page.URL == "" {
			return cmp.Or(err, problem)
		}
		return err
	})
	if err != nil || !s.Allows(page.Server, page.Media) {
		return library.Page{}, nil, err
	}
	return page, versions, nil
}

// versionIn waits for memory before it reads, since a wait inside a transaction would hold up the writer.
func versionIn(
	ctx context.Context, store *library.Store, pass *memory.Pass, url string, at date.Range,
) (library.Page, []library.Page, error) {
	const memoryPerByte = 2 // the text, and the work on it
	bytes, err := store.LargestCopy(ctx, url)
	if err == nil {
		err = pass.Reserve(ctx, memoryPerByte*bytes)
	}
	if err != nil {
		return library.Page{}, nil, err
	}
	return store.Version(ctx, url, func(versions []library.Page) library.Page { return AsOf(versions, at) })
}

func isArchive(page library.Page) bool {
	return slices.ContainsFunc(strings.Fields(page.Media), func(media string) bool {
		return media == "application/x-tar" || media == "application/zip" || strings.HasSuffix(media, "+zip")
	})
}

// AsOf picks the first of a page's copies that was current within a time, or else the nearest before it.
func AsOf(versions []library.Page, at date.Range) library.Page {
	for i, version := range versions {
		if at.Since.IsZero() || version.Read.Before(at.Since) {
			continue
		}
		if i > 0 && version.Since.After(at.Until) {
			return versions[i-1]
		}
		return version
	}
	return versions[len(versions)-1]
}

// Keep stores what a read has brought, if the page is in a saved site and a save would have requested it.
// It returns the page's copies, without their documents, if any of them has a text that the server no longer gives.
// The read has its answer, so a failure to store it is only logged.
func (s *Sites) Keep(ctx context.Context, loaded resource.Loaded, failure error) (versions []library.Page) {
	if loaded.Response.Reply == nil || loaded.Response.Cached || fault.IsTemporary(failure) || !s.Library.Exists() {
		return nil
	}
	for _, target := range append(slices.Clone(loaded.Redirects), loaded.Target) {
		if target.HasQuery || target.Identity != nil || target.Fragment != "" {
			return nil
		}
	}
	versions, err := s.keep(ctx, &visit{Loaded: loaded, err: failure})
	if err != nil {
		slog.Debug("a page of a saved site was not stored", "error", err)
	}
	if len(versions) == 1 && versions[0].GoneSince.IsZero() {
		return nil
	}
	return versions
}

func (s *Sites) keep(ctx context.Context, v *visit) (versions []library.Page, err error) {
	w, err := s.walkOfSaved(ctx, v.Start())
	if err != nil || w == nil {
		return nil, err
	}
	if v.lead, err = w.leadAt(ctx, v.Start().URL, library.Lead{Depth: maxDepth}); err != nil {
		return nil, err
	}
	if v.lead.ID == 0 { // no link to it is known
		v.lead.Depth = 1
	}
	asked := v.lead
	if !w.wouldSave(ctx, asked) {
		return nil, nil
	}
	if err := w.arrive(ctx, v); err != nil {
		return nil, err
	}
	isPage := WhyNoPage(v.Loaded, v.err) == nil
	if (isPage || v.lead.HasCopy()) && (v.lead.URL == asked.URL || w.wouldSave(ctx, v.lead)) {
		if isPage {
			v.err = w.prepareToStore(ctx, v)
		}
		err = w.record(ctx, v)
		w.settleFailures()
	}
	if err := cmp.Or(err, w.commit(ctx)); err != nil {
		return nil, err
	}
	return w.Store.Versions(ctx, asked.URL)
}

// walkOfSaved returns a walk of the saved site that has a page, or nil.
func (s *Sites) walkOfSaved(ctx context.Context, page *proto.Target) (*Walk, error) {
	store, err := s.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	target, err := s.Open(page.URL)
	if err != nil {
		return nil, err
	}
	located := Located{Store: store, start: target, first: target}
	if located.saved, err = store.SavedSites(ctx, serverOf(target)); err != nil {
		return nil, err
	}
	site, found, err := located.Keeper(ctx)
	if err != nil || !found {
		return nil, err
	}
	located.Site = site
	return &Walk{Located: located, sites: s, plan: Plan{Exclude: site.Exclude}, isKept: true}, nil
}

// wouldSave applies the limits of a save to a page that was read.
func (w *Walk) wouldSave(ctx context.Context, lead library.Lead) bool {
	target, _ := w.sites.Open(lead.URL)
	if w.leadTo(lead.URL, target, false, lead.Attached).Unread != library.Waiting || w.excludes(lead.URL) {
		return false
	}
	if !lead.HasCopy() {
		coverage, err := Extent(ctx, w.Store, w.Site)
		if err != nil || coverage.Pages-coverage.Gone >= w.Site.MaxPages {
			return false
		}
	}
	return w.pipeline().CheckRobots(ctx, target.Request, w.purpose(target)) == nil
}
