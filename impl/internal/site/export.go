package site

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Export is the stored pages of a site, for writing elsewhere.
type Export struct {
	Site library.Site
	// Pages has the copies of each page, oldest first and without their documents.
	Pages [][]library.Page

	sites *Sites
	store *library.Store
}

// Export lists what the library has at or below the directory of a URL, but for what today's settings deny.
func (s *Sites) Export(ctx context.Context, url string) (*Export, error) {
	located, err := s.Locate(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := s.Loader.PipelineOf(located.start).Admit(located.Endpoint()); err != nil {
		return nil, err
	}
	saved, _ := located.SavedSite()
	copies, err := located.Store.CopiesOf(ctx, located.Site, Exclusions(saved.Exclude))
	if err != nil {
		return nil, err
	}
	e := &Export{Site: located.Site, sites: s, store: located.Store}
	for _, page := range copies {
		last := len(e.Pages) - 1
		switch {
		case !s.Allows(page.Server, page.Media):
		case last >= 0 && e.Pages[last][0].URL == page.URL:
			e.Pages[last] = append(e.Pages[last], page)
		default:
			e.Pages = append(e.Pages, []library.Page{page})
		}
	}
	if e.Pages == nil {
		return nil, fault.Invalid("The library has no page of that site.").WithHint(fault.ListLibrary)
	}
	return e, nil
}

// Document returns the text of one of the copies.
func (e *Export) Document(ctx context.Context, page library.Page) (*doc.Document, error) {
	stored, _, err := e.store.Version(ctx, page.URL, func(versions []library.Page) library.Page {
		return AsOf(versions, date.Range{Since: page.Read, Until: page.Read})
	})
	if err == nil && stored.Document == nil {
		err = fault.Invalid("A page was removed from the library during the export.").Then("Export the site again.")
	}
	return stored.Document, err
}

// Resolve returns the URL of the stored page that a link leads to, directly or by redirects. It may be empty.
func (e *Export) Resolve(ctx context.Context, link string) (string, error) {
	target, _ := e.sites.Open(link)
	if target == nil || target.HasQuery || serverOf(target) != e.Site.Server {
		return "", nil
	}
	if _, member, isMember := strings.Cut(link, "#"); isMember {
		page, found, err := e.store.Page(ctx, target.URL+"#"+member)
		if found || err != nil {
			return page.URL, err
		}
	}
	page, _, err := e.store.Page(ctx, target.URL)
	return page.URL, err
}
