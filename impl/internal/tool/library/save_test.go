package library_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	notFound     = "4 Not found\r\n"
	inMemoryOnly = " The library is in memory, so the copy lasts only as long as this process."
)

func withoutCache(s *settings.Settings) { s.Gopher.CacheEnabled = false }

func (d *desk) saveNow(path string, maxPages int, exclude ...string) (*model.LibraryUpdate, error) {
	args := arguments{URL: d.server.URL(path), MaxPages: maxPages, Exclude: exclude}
	return d.Librarian.SaveNow(d.t.Context(), d.call, args)
}

func TestASaveSaysHowItEnded(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, withoutCache)
	const start = "=> a\n=> b\n=> c\n=> old/d\n"
	d.publish("/", start, "/a", "Tea", "/c", "Cake", "/old/d", "Dust")
	save := func(maxPages int) *model.LibraryUpdate {
		t.Helper()
		update, err := d.saveNow("/", maxPages, "/old/")
		assert.NoError(t, err)
		return update
	}
	expectState := func(update *model.LibraryUpdate, want model.LibrarySite) {
		t.Helper()
		assert.DeepEqual(t, update.Site.ReadAt == (model.LibrarySite{}).ReadAt, false)
		want.URL, want.Saved, want.Bytes, want.ReadAt = d.server.URL("/"), true, update.Site.Bytes, update.Site.ReadAt
		assert.DeepEqual(t, *update.Site, want)
	}

	update := save(2)
	assert.DeepEqual(t, update.Action, model.LibraryActionSave)
	expectWords(t, update, "The site is saved up to its limit of pages.", word(fault.RaisePageLimit))
	expectState(update, model.LibrarySite{
		State: model.SiteStatePartial, Pages: 2, PagesLeft: 2, LastSave: &model.SaveChanges{New: 2},
	})

	d.server.Serve("/b", "5 Busy\r\n")
	update = save(4)
	expectWords(t, update, "The site is saved, but for the pages that failed.",
		"Saving it again tries those again. A search of the site without a query names some.")
	expectState(update, model.LibrarySite{
		State: model.SiteStateComplete, Pages: 3, PagesFailed: 1, LastSave: &model.SaveChanges{New: 1},
	})

	d.publish("/b", "Jam")
	expectWords(t, save(4), "The site is saved.", "")

	d.publish("/", "This name is for sale.")
	update = save(4)
	expectWords(t, update, "The site may have closed. Its saved pages are kept.", "")
	assert.DeepEqual(t, update.Site.LastSave, &model.SaveChanges{Changed: 1, Warning: "The start page was replaced by another text."})

	d.server.Serve("/", notFound)
	update, err := d.saveNow("/", 4)
	assert.DeepEqual(t, fault.Is(err), true)
	expectWords(t, update, "The site could not be brought up to date. Its saved copy is kept.", "")
	assert.DeepEqual(t, update.Site.PagesGone, 1)
}

func TestAPageThatIsGoneDoesNotBringASiteToItsLimit(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory)
	d.publish("/", "=> a\n", "/a", "Tea")
	d.do(model.LibraryActionSave, "/")
	located, err := d.Sites.Locate(t.Context(), d.server.URL("/"))
	assert.NoError(t, err)
	_, err = d.store.Commit(t.Context(), located.Site, library.Batch{
		Gone:    []string{d.server.URL("/a")},
		Settled: []library.Lead{{URL: d.server.URL("/deep"), Depth: 101, Unread: library.Waiting}},
	})
	assert.NoError(t, err)

	args := arguments{Action: model.LibraryActionSave, URL: d.server.URL("/"), MaxPages: 2}
	update, err := d.Librarian.Update(t.Context(), d.call, args)
	assert.NoError(t, err)
	expectWords(t, update, "The site is saved, but pages are left."+inMemoryOnly, "")
}

func TestACommandDescribesNoSiteThatItHasNotSaved(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan)
	d.publish("/saved/", "Tea", "/forgotten/", "=> a\n", "/forgotten/a", "Jam")
	d.do(model.LibraryActionSave, "/saved/")
	for path, named := range map[string]string{"/missing/": "/missing/", "/saved/?secret": "/saved/"} {
		update, err := d.saveNow(path, 0)
		assert.DeepEqual(t, update, nil)
		assert.DeepEqual(t, d.call.ErrorResult(err).RequestInfo.URL, new(d.server.URL(named)))
	}

	forget := sync.OnceFunc(func() { d.do(model.LibraryActionForget, "/forgotten/") })
	d.call.Progress = func(int, int) { forget() }
	update, err := d.saveNow("/forgotten/", 0)
	assert.NoError(t, err)
	expectWords(t, update, "Nothing of the site is saved.", "")
}

func TestACommandSavesNothingIntoMemory(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory)
	_, err := d.saveNow("/", 0)
	assert.DeepEqual(t, fault.Has(err, model.CodeLibraryUnavailable), true)
	assert.DeepEqual(t, d.server.Connections(), 0)
}

// stallSaves lets a save of / go on in the background, where it waits for its second page.
func (d *desk) stallSaves() {
	var saves sync.WaitGroup
	d.t.Cleanup(saves.Wait)
	d.Sites.Go = func(work func(context.Context)) { saves.Go(func() { work(d.t.Context()) }) }
	d.publish("/", "=> slow\n")
	d.server.On("/slow", fake.Await(d.t.Context().Done()))
}

func (d *desk) hasFirstSaveEnded() bool {
	_, hasEnded := d.Sites.LastSave(library.Site{ID: 1})
	return hasEnded
}

func TestStopPausesOnlyASaveThatIsUnderWay(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory)
	d.stallSaves()
	const notSaving = "The site is not being saved, so nothing was changed."
	expectWords(t, d.do(model.LibraryActionStop, "/"), notSaving, word(fault.ListLibrary))

	update := d.do(model.LibraryActionSave, "/")
	expectWords(t, update, "The site is being saved in the background."+inMemoryOnly,
		word(fault.WatchSave)+" Run: gopher-mcp library save "+d.server.URL("/"))
	assert.DeepEqual(t, update.Site.State, model.SiteStateSaving)

	update = d.do(model.LibraryActionStop, "/")
	expectWords(t, update, "The save is paused."+inMemoryOnly, word(fault.ResumeSave))
	assert.DeepEqual(t, d.hasFirstSaveEnded(), true)
	expectWords(t, d.do(model.LibraryActionStop, "/"), notSaving, word(fault.ListLibrary))
}

func TestASaveChangesNothingWhileAnotherHasTheSite(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory)
	for directory, state := range map[string]library.State{"/saving/": library.Saving, "/stopping/": library.Complete} {
		site := d.addSite(d.server.URL(""), directory, state)
		d.addPage(site, "", time.Now())
		release, err := d.store.Claim(t.Context(), site)
		assert.NoError(t, err)
		defer release()
	}
	stopping := make(chan error, 1)
	go func() {
		_, err := d.try(model.LibraryActionSave, "/stopping/")
		stopping <- err
	}()
	expectWords(t, d.do(model.LibraryActionSave, "/saving/"),
		"The site is being saved already, so nothing was changed.", word(fault.WatchSave))
	assert.DeepEqual(t, fault.Has(<-stopping, model.CodeInvalidRequest), true)
	assert.DeepEqual(t, d.server.Connections(), 0)
}

func TestASyncTakesTheSavedSitesThatAreAllowedAndNotBeingSaved(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory, func(s *settings.Settings) { s.Gopher.AllowedHosts = []string{"127.0.0.1"} })
	here := d.server.URL("")
	d.addSite(here, "/complete/", library.Complete)
	d.addSite(here, "/paused/", library.Paused)
	d.addSite(here, "/searched/", library.Searched)
	d.addSite(d.server.URLAt("localhost", ""), "/denied/", library.Complete)
	release, err := d.store.Claim(t.Context(), d.addSite(here, "/saving/", library.Saving))
	assert.NoError(t, err)
	defer release()

	saves, err := d.Librarian.Saves(t.Context())
	assert.NoError(t, err)
	assert.DeepEqual(t, slices.Collect(saves), []arguments{{URL: here + "/paused/", MaxPages: 7}, {URL: here + "/complete/", MaxPages: 7}})
	offered := 0
	saves(func(arguments) bool {
		offered++
		return false
	})
	assert.DeepEqual(t, offered, 1)
}
