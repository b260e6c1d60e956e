package library

import (
	"context"
	"errors"
	"iter"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var errNoFile = fault.New(model.CodeLibraryUnavailable,
	"The library is in memory, so a copy would end with this command.").
	Then("Set GOPHER_MCP_LIBRARY_PATH to a file.")

func orderOf(args model.LibraryUpdateArguments) site.Order {
	return site.Order{URL: args.URL, MaxPages: args.MaxPages, Exclude: args.Exclude}
}

func (t *Tool) saveInBackground(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (*model.LibraryUpdate, error) {
	err := t.Sites.StartSave(ctx, orderOf(args))
	isElsewhere := errors.Is(err, site.ErrSavedElsewhere)
	if err != nil && !isElsewhere {
		return nil, err
	}
	update, err := t.report(ctx, call, args.URL, nil)
	if err != nil || !isElsewhere {
		return update, err
	}
	if update.Site.State != model.SiteStateSaving {
		return nil, fault.Invalid("The site's last save is still stopping.").Then("Try again in a moment.")
	}
	update.Message = "The site is being saved already, so nothing was changed."
	update.NextStep = call.Word(fault.WatchSave)
	return update, nil
}

// SaveNow is the action save for a command: it returns when the save has ended.
// With an error, it still describes the site if that has a saved copy.
func (t *Tool) SaveNow(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (*model.LibraryUpdate, error) {
	if store, err := t.Sites.Library.Open(ctx); err == nil && store.InMemory() {
		return nil, errNoFile
	}
	order := orderOf(args)
	order.Progress = call.Progress
	outcome := t.Sites.Save(ctx, order)
	update, err := t.report(context.WithoutCancel(ctx), call, args.URL, &outcome)
	if err == nil {
		update.Action = model.LibraryActionSave
	}
	if outcome.Err == nil {
		return update, err
	}
	if err != nil || !update.Site.Saved || fault.Has(outcome.Err, model.CodeInvalidRequest) {
		update = nil
	}
	return update, call.FailedAt(uri.Public(args.URL), outcome.Err)
}

// Saves yields the arguments that bring each saved site up to date, within the limit that it has.
// It leaves out those that the settings rule out, and those that are forgotten or being saved when their turn comes.
func (t *Tool) Saves(ctx context.Context) (iter.Seq[model.LibraryUpdateArguments], error) {
	store, err := t.Sites.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	sites, err := store.Sites(ctx)
	return func(yield func(model.LibraryUpdateArguments) bool) {
		for _, s := range sites {
			if now, _, err := store.Site(ctx, s.Place); err == nil { // or else the save will report it
				s = now
			}
			isDue := s.IsSaved() && s.State != library.Saving && t.Sites.Allows(s.Server, "")
			if isDue && !yield(model.LibraryUpdateArguments{URL: s.URL, MaxPages: s.MaxPages}) {
				return
			}
		}
	}, err
}

func (t *Tool) stop(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	located, err := t.Sites.Locate(ctx, url)
	if err != nil {
		return nil, err
	}
	if located.Site.State != library.Saving {
		const notSaving = "The site is not being saved, so nothing was changed."
		return &model.LibraryUpdate{Message: notSaving, NextStep: call.Word(fault.ListLibrary)}, nil
	}
	located.Site.State = library.Paused
	if err := located.Store.UpdateSite(ctx, located.Site); err != nil {
		return nil, err
	}
	t.Sites.Halt(located.Site)
	return t.report(ctx, call, url, nil)
}
