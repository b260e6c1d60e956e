package library

import (
	"context"
	"fmt"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	store "github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

var errNoURL = fault.Invalid("This action needs the URL of a site.")

// locate finds a site whatever the settings now say of its server. One that the library lacks has no ID.
func (t *Tool) locate(ctx context.Context, url string) (*store.Store, store.Site, error) {
	if url == "" {
		return nil, store.Site{}, errNoURL
	}
	start, err := t.Crawler.Open(url)
	if err != nil {
		return nil, store.Site{}, err
	}
	kept, err := t.Crawler.Library.Open(ctx)
	if err != nil {
		return nil, store.Site{}, err
	}
	site, _, err := t.Crawler.Locate(ctx, kept, start)
	return kept, site, err
}

func (t *Tool) forget(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	kept, site, err := t.locate(ctx, url)
	if err != nil {
		return nil, err
	}
	if site.State != store.Searched {
		if err := t.checkNamesWhole(ctx, kept, site, url); err != nil {
			return nil, err
		}
		question := fmt.Sprintf("Remove the saved copy of %s from the library?", call.Budget.Quote(site.URL))
		if _, err := call.Confirm(question); err != nil {
			return nil, err
		}
	}
	t.jobs.halt(site.ID)
	done, err := kept.Forget(ctx, site)
	if err != nil {
		return nil, err
	}
	update := &model.LibraryUpdate{Message: fmt.Sprintf("The site is forgotten. Pages removed: %d.", done.Pages)}
	if site.ID == 0 && done.Pages == 0 {
		update.Message = "The library has no such site, so nothing was removed."
		update.NextStep = call.Word(fault.ListLibrary)
	}
	if done.Kept > 0 {
		update.Message += fmt.Sprintf(" Pages that stay, because they are part of another saved site: %d.", done.Kept)
		update.NextStep = call.Word(fault.ListLibrary)
	}
	return update, nil
}

// checkNamesWhole keeps a wish to drop one page from removing the saved site around it, where nobody can be asked.
func (t *Tool) checkNamesWhole(ctx context.Context, kept *store.Store, site store.Site, url string) error {
	isWhole, err := t.Crawler.NamesWhole(ctx, kept, site, url)
	if isWhole || err != nil {
		return err
	}
	return fault.Invalid("The URL is one page of a saved site, and only a whole site can be forgotten.").
		WithHint(fault.ListLibrary)
}
