package library

import (
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	store "github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// firstPageWait lets a save that fails at once fail its call.
const firstPageWait = 500 * time.Millisecond

// saveInBackground returns once the first page is read, or after a moment.
func (t *Tool) saveInBackground(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (*model.LibraryUpdate, error) {
	s, err := t.newSave(ctx, args)
	if err != nil {
		return nil, err
	}
	if t.jobs.isFull() {
		return nil, fault.Invalid("%d saves are under way or waiting already.", maxJobs).WithHint(fault.WatchSave)
	}
	err = s.claim(ctx, s.site)
	if errors.Is(err, errElsewhere) {
		return t.alreadySaving(ctx, call, args.URL)
	}
	if err != nil {
		return nil, err
	}
	j := &job{started: make(chan struct{}), done: make(chan struct{})}
	j.stopped, j.stop = context.WithCancel(context.Background())
	t.jobs.put(j, s.site.ID)
	t.Go(func(lifetime context.Context) { t.jobs.run(lifetime, j, s) })

	select {
	case <-j.started:
	case <-time.After(firstPageWait):
	case <-j.done:
		if j.err != nil {
			return nil, j.err
		}
	}
	return t.report(ctx, call, args.URL)
}

func (t *Tool) alreadySaving(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	update, err := t.report(ctx, call, url)
	if err != nil {
		return nil, err
	}
	if update.Site.State != model.SiteStateSaving {
		return nil, fault.Invalid("The site's last save is still stopping.").Then("Try again in a moment.")
	}
	update.Message = "The site is being saved already, so nothing was changed."
	return update, nil
}

// stop also reaches a save in another process, which looks at the site's state after each request.
func (t *Tool) stop(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	kept, site, err := t.locate(ctx, url)
	if err != nil {
		return nil, err
	}
	if site.State != store.Saving {
		const notSaving = "The site is not being saved, so nothing was changed."
		return &model.LibraryUpdate{Message: notSaving, NextStep: call.Word(fault.ListLibrary)}, nil
	}
	site.State = store.Paused
	if err := kept.UpdateSite(ctx, site); err != nil {
		return nil, err
	}
	t.jobs.halt(site.ID)
	return t.report(ctx, call, url)
}

// report says how the save of the site at a URL stands.
func (t *Tool) report(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	kept, site, err := t.locate(ctx, url)
	if err != nil {
		return nil, err
	}
	described, err := t.describe(ctx, call, kept, site)
	if err != nil {
		return nil, err
	}
	update := &model.LibraryUpdate{Site: described}
	switch described.State {
	case model.SiteStateSaving:
		update.Message = "The site is being saved in the background."
		update.NextStep = call.Word(fault.WatchSave)
	case model.SiteStatePaused:
		update.Message = "The save is paused."
		update.NextStep = call.Word(fault.ResumeSave)
	case model.SiteStatePartial:
		update.Message = "The site is saved, but pages are left."
		if described.Pages >= site.MaxPages {
			update.Message = "The site is saved up to its limit of pages."
			update.NextStep = "Saving it again with a higher limit gets further."
		}
	case model.SiteStateComplete:
		update.Message = "The site is saved."
	}
	if kept.InMemory() {
		update.Message += " The library is in memory, so the copy lasts only as long as this process."
	}
	return update, nil
}
