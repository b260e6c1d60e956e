package library

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// report says how the save of the site at a URL stands. ended is nil unless the caller has just run that save.
func (t *Tool) report(
	ctx context.Context, call tool.Call, url string, ended *site.Outcome,
) (*model.LibraryUpdate, error) {
	located, err := t.Sites.Locate(ctx, url)
	if err != nil {
		return nil, err
	}
	described, err := t.describe(ctx, call, located.Store, located.Site)
	if err != nil {
		return nil, err
	}
	if ended != nil {
		described.LastSave = changesOf(*ended, described.Pages)
	}
	call = call.About(located.Start())
	update := &model.LibraryUpdate{Site: described}
	hasFailed := ended != nil && ended.Err != nil || described.Error != nil
	switch {
	case described.State == model.SiteStateSaving:
		update.Message = "The site is being saved in the background."
		update.NextStep = call.Word(fault.WatchSave) + " " + call.Word(fault.FinishSave)
	case described.State == model.SiteStatePaused:
		update.Message = "The save is paused."
		update.NextStep = call.Word(fault.ResumeSave)
	case !described.Saved:
		update.Message = "Nothing of the site is saved."
	case hasFailed:
		update.Message = "The site could not be brought up to date. Its saved copy is kept."
	case described.LastSave != nil && described.LastSave.Warning != "":
		update.Message = "The site may have closed. Its saved pages are kept."
	case described.State == model.SiteStatePartial && described.Pages-described.PagesGone >= located.Site.MaxPages:
		update.Message = "The site is saved up to its limit of pages."
		update.NextStep = call.Word(fault.RaisePageLimit)
	case described.State == model.SiteStatePartial:
		update.Message = "The site is saved, but pages are left."
	case described.PagesFailed > 0:
		update.Message = "The site is saved, but for the pages that failed."
		update.NextStep = "Saving it again tries those again. A search of the site without a query names some."
	default:
		update.Message = "The site is saved."
	}
	if located.Store.InMemory() {
		update.Message += " The library is in memory, so the copy lasts only as long as this process."
	}
	return update, nil
}

func (t *Tool) describe(
	ctx context.Context, call tool.Call, store *library.Store, s library.Site,
) (*model.LibrarySite, error) {
	coverage, err := site.Extent(ctx, store, s)
	if err != nil {
		return nil, err
	}
	described := &model.LibrarySite{
		URL:         call.Budget.Quote(s.URL),
		State:       model.SiteState(s.State),
		Saved:       s.State == library.Saving || s.IsSaved() && coverage.Pages > 0,
		Pages:       coverage.Pages,
		Bytes:       int(coverage.Bytes),
		PagesLeft:   coverage.Left(),
		PagesFailed: coverage.Unread(model.ReasonError) + coverage.Unread(model.ReasonIncomplete),
		PagesGone:   coverage.Gone,
		ReadAt:      model.InstantOf(coverage.Newest),
	}
	if outcome, found := t.Sites.LastSave(s); found {
		described.LastSave = changesOf(outcome, coverage.Pages)
		if outcome.Err != nil {
			described.Error = &call.ErrorResult(outcome.Err).Error
		}
	}
	if s.State != library.Saving && s.State != library.Paused {
		described.State = model.SiteStatePartial
		if described.PagesLeft == 0 && coverage.Pages > 0 {
			described.State = model.SiteStateComplete
		}
	}
	return described, nil
}

// changesOf takes the number of pages that the site has after the save.
func changesOf(outcome site.Outcome, pages int) *model.SaveChanges {
	changes := &model.SaveChanges{New: outcome.New, Changed: outcome.Changed, Gone: max(outcome.Gone, 0)}
	before := max(pages-changes.New, 0)
	switch {
	case 10*changes.Gone > before:
		changes.Warning = "More than a tenth of the pages went."
	case outcome.StartReplaced:
		changes.Warning = "The start page was replaced by another text."
	case outcome.Emptied > 1 && 10*(outcome.Emptied+changes.Gone) > before: // one may just have been rewritten
		changes.Warning = "More than a tenth of the pages went, or lost most of their text."
	}
	return changes
}
