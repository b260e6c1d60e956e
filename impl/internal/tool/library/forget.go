package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// forget removes the site at a URL or, within a saved site, the page or the directory there.
func (t *Tool) forget(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	if strings.Contains(url, "#") {
		return nil, fault.Invalid("A file in an archive can only be forgotten with the archive.").
			Then("Leave out what follows the #.")
	}
	located, err := t.Sites.Locate(ctx, url)
	if err != nil {
		return nil, err
	}
	if located.Start().HasQuery { // no such page is ever stored
		return nil, errNothingToForget
	}
	saved, isInSaved, err := located.Keeper(ctx)
	if err != nil {
		return nil, err
	}
	if isInSaved && (saved.ID != located.Site.ID || !located.NamesWhole()) {
		return t.forgetPart(ctx, call, located, saved)
	}
	if _, isPage, err := located.Store.Page(ctx, located.Start().URL); !isPage && !located.NamesWhole() {
		return nil, cmp.Or[error](err, errNothingToForget)
	}
	if isInSaved {
		question := fmt.Sprintf("Remove the saved copy of %s from the library?", call.Budget.Quote(saved.URL))
		if _, err := call.Confirm(question); err != nil {
			return nil, err
		}
	}
	t.Sites.Halt(located.Site)
	done, err := located.Store.Forget(ctx, located.Site)
	if err != nil {
		return nil, err
	}
	if located.Site.ID == 0 && done.Pages == 0 {
		return nil, errNothingToForget
	}
	update := &model.LibraryUpdate{Message: fmt.Sprintf("The site is forgotten. Pages removed: %d.", done.Pages)}
	if done.Kept > 0 {
		update.Message += fmt.Sprintf(" Pages that stay, because they are part of another saved site: %d.", done.Kept)
		update.NextStep = call.Word(fault.ListLibrary)
	}
	return update, t.nameWhatRemains(ctx, call, located, update)
}

var errNothingToForget = fault.Invalid("The library has no page there to remove.").WithHint(fault.ListLibrary)

func (t *Tool) forgetPart(
	ctx context.Context, call tool.Call, located site.Located, saved library.Site,
) (*model.LibraryUpdate, error) {
	pages, err := located.Store.CountPart(ctx, saved, located.Path())
	if err != nil || pages == 0 {
		return nil, cmp.Or[error](err, errNothingToForget)
	}
	question := fmt.Sprintf("Remove %s from its saved site? Pages there: %d.", call.Budget.Quote(located.Start().URL), pages)
	if _, err := call.Confirm(question); err != nil {
		return nil, err
	}
	if err := located.Store.ForgetPart(ctx, saved, located.Path()); err != nil {
		return nil, err
	}
	return &model.LibraryUpdate{
		Message:  fmt.Sprintf("That part is forgotten, and the rest of its site stays. Pages removed: %d.", pages),
		NextStep: "Later saves leave it out, until it is saved by its own URL.",
	}, nil
}

// nameWhatRemains tells of what else is stored about a site's server.
func (t *Tool) nameWhatRemains(
	ctx context.Context, call tool.Call, located site.Located, update *model.LibraryUpdate,
) error {
	feeds, err := t.Feeds.Followed(ctx, call)
	followed := 0
	for _, feed := range feeds {
		if target, err := t.Sites.Open(feed.URL); err == nil && located.Holds(target) {
			followed++
		}
	}
	if followed > 0 {
		update.Message += fmt.Sprintf(" Logs on it that are still followed: %d.", followed)
		update.NextStep = call.Word(fault.ListLibrary)
	}
	if t.hasPin(located.Endpoint()) {
		update.Message += " Its server's certificate is still pinned."
		update.NextStep = strings.TrimSpace(update.NextStep + " " + call.Word(fault.ListPins))
	}
	return err
}

func (t *Tool) hasPin(at uri.Endpoint) bool {
	if t.Pins == nil {
		return false
	}
	entries, _ := t.Pins.List(at.Host) // a store that cannot be read has its own errors, at the next request
	return slices.ContainsFunc(entries, func(entry pin.Entry) bool { return entry.Port == at.Port })
}
