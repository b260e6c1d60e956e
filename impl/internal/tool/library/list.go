package library

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// List is smolnet_library_list.
func (t *Tool) List(ctx context.Context, call tool.Call) (*model.Library, error) {
	store, err := t.Sites.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	sites, err := t.listSites(ctx, call, store)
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
	if store.InMemory() {
		result.InMemory = new(true)
	}
	result.Sites = budget.Fill(call.Budget.RoomAfter(result), sites)
	result.OmittedSites -= len(result.Sites)
	return result, nil
}

// listSites puts the saved sites first. It leaves out those that the settings rule out, and searches that kept nothing.
func (t *Tool) listSites(ctx context.Context, call tool.Call, store *library.Store) ([]model.LibrarySite, error) {
	sites, err := store.Sites(ctx)
	if err != nil {
		return nil, err
	}
	var saved, searched []model.LibrarySite
	for _, s := range sites {
		if !t.Sites.Allows(s.Server, "") {
			continue
		}
		described, err := t.describe(ctx, call, store, s)
		switch {
		case err != nil:
			return nil, err
		case s.IsSaved():
			saved = append(saved, *described)
		case described.Pages > 0 || described.Error != nil:
			searched = append(searched, *described)
		}
	}
	return slices.Concat(saved, searched), nil
}
