package library

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	store "github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// List is smolnet_library_list.
func (t *Tool) List(ctx context.Context, call tool.Call) (*model.Library, error) {
	kept, err := t.Crawler.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	sites, err := t.listSites(ctx, call, kept)
	if err != nil {
		return nil, err
	}
	feeds, err := t.Feeds.Followed(ctx, call)
	if err != nil {
		return nil, err
	}
	result := &model.Library{OmittedSites: len(sites)}
	room := call.Budget.RoomAfter(result)
	if len(sites) > 0 {
		room /= 2
	}
	result.Feeds = budget.Fill(room, feeds)
	result.OmittedFeeds = len(feeds) - len(result.Feeds)
	if kept.InMemory() {
		result.InMemory = new(true)
	}
	result.Sites = budget.Fill(call.Budget.RoomAfter(result), sites)
	result.OmittedSites -= len(result.Sites)
	return result, nil
}

// listSites puts the saved sites first. It leaves out those that the settings rule out, and searches that kept nothing.
func (t *Tool) listSites(ctx context.Context, call tool.Call, kept *store.Store) ([]model.LibrarySite, error) {
	sites, err := kept.Sites(ctx)
	if err != nil {
		return nil, err
	}
	var saved, searched []model.LibrarySite
	for _, site := range sites {
		if !t.Crawler.Allows(site.Server, "") {
			continue
		}
		described, err := t.describe(ctx, call, kept, site)
		switch {
		case err != nil:
			return nil, err
		case described.Saved:
			saved = append(saved, *described)
		case described.Pages > 0 || described.Error != nil:
			searched = append(searched, *described)
		}
	}
	return slices.Concat(saved, searched), nil
}

func (t *Tool) describe(
	ctx context.Context, call tool.Call, kept *store.Store, site store.Site,
) (*model.LibrarySite, error) {
	coverage, err := kept.Coverage(ctx, site, maxDepth, crawl.Exclusions(site.Exclude))
	if err != nil {
		return nil, err
	}
	described := &model.LibrarySite{
		URL:         call.Budget.Quote(site.URL),
		State:       model.SiteState(site.State),
		Saved:       site.State != store.Searched,
		Pages:       coverage.Pages,
		Bytes:       int(coverage.Bytes),
		PagesLeft:   pagesLeft(coverage),
		PagesFailed: coverage.Unread(model.ReasonError) + coverage.Unread(model.ReasonIncomplete),
	}
	if failure := t.jobs.failureOf(site.ID); failure != nil {
		described.Error = &call.ErrorResult(failure).Error
	}
	if coverage.Pages > 0 {
		described.ReadAt = model.InstantOf(coverage.Newest)
	}
	if site.State != store.Saving && site.State != store.Paused {
		described.State = model.SiteStatePartial
		if described.PagesLeft == 0 {
			described.State = model.SiteStateComplete
		}
	}
	return described, nil
}

func pagesLeft(coverage store.Coverage) int {
	return coverage.Unread(store.Waiting) + coverage.Unread(model.ReasonDepth) + coverage.Unread(model.ReasonOverflow)
}
