package library_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// addPage stores a page of three bytes.
func (d *desk) addPage(site library.Site, name string, read time.Time) {
	d.t.Helper()
	path := site.Directory + name
	document, err := gemtext.Decode(d.t.Context(), doc.Source{URL: site.Server + path, Body: "Tea"})
	assert.NoError(d.t, err)
	page := library.Page{URL: site.Server + path, Server: site.Server, Path: path, Read: read, Document: document}
	_, err = d.store.Commit(d.t.Context(), site, library.Batch{Pages: []library.Page{page}})
	assert.NoError(d.t, err)
}

func TestTheListHasTheSavedSitesAndThenTheSearchedOnesWithPages(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory, func(s *settings.Settings) { s.Gopher.AllowedHosts = []string{"127.0.0.1"} })
	here := d.server.URL("")
	earlier, later := time.Unix(1000, 0), time.Unix(2000, 0)
	saved := d.addSite(here, "/saved/", library.Complete)
	d.addPage(saved, "a", later)
	d.addPage(saved, "b", earlier)
	d.addSite(here, "/paused/", library.Paused)
	release, err := d.store.Claim(t.Context(), d.addSite(here, "/saving/", library.Saving))
	assert.NoError(t, err)
	defer release()
	d.addSite(here, "/emptied/", library.Complete)
	d.addPage(d.addSite(here, "/searched/", library.Searched), "a", earlier)
	d.addSite(here, "/nothing/", library.Searched)
	d.addPage(d.addSite(d.server.URLAt("localhost", ""), "/denied/", library.Complete), "a", earlier)

	assert.DeepEqual(t, d.list(), &model.Library{InMemory: new(true), Feeds: []model.LibraryFeed{}, Sites: []model.LibrarySite{
		{URL: here + "/emptied/", State: model.SiteStatePartial},
		{URL: here + "/saving/", State: model.SiteStateSaving, Saved: true},
		{URL: here + "/paused/", State: model.SiteStatePaused},
		{URL: here + "/saved/", State: model.SiteStateComplete, Saved: true, Pages: 2, Bytes: 6, ReadAt: model.InstantOf(later)},
		{URL: here + "/searched/", State: model.SiteStateComplete, Pages: 1, Bytes: 3, ReadAt: model.InstantOf(earlier)},
	}})
}

func TestTheListSaysWhyASaveInTheBackgroundKeptNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan)
	_, err := d.try(model.LibraryActionSave, "/missing/")
	assert.DeepEqual(t, d.list(), &model.Library{Feeds: []model.LibraryFeed{}, Sites: []model.LibrarySite{{
		URL:      d.server.URL("/missing/"),
		State:    model.SiteStatePartial,
		LastSave: &model.SaveChanges{},
		Error:    &d.call.ErrorResult(err).Error,
	}}})
}

func TestFeedsTakeAtMostHalfOfAListThatHasSites(t *testing.T) {
	t.Parallel()
	const count, most = 12, 2000
	d := newDesk(t, fake.Spartan, inMemory)
	d.call.Budget = most
	long := strings.Repeat("a", 100)
	for n := range count {
		d.addFeed(fmt.Sprint("/", long, n))
	}
	list := d.list()
	if size := budget.Size(list); size < most*3/4 || size > most || len(list.Feeds)+list.OmittedFeeds != count {
		t.Errorf("without sites, %d bytes: %+v", size, list)
	}

	for n := range count {
		d.addSite(d.server.URL(""), fmt.Sprint("/", long, n, "/"), library.Paused)
	}
	list = d.list()
	assert.DeepEqual(t, []int{len(list.Feeds) + list.OmittedFeeds, len(list.Sites) + list.OmittedSites}, []int{count, count})
	size, feeds := budget.Size(list), budget.Size(list.Feeds)
	if size < most*3/4 || size > most || feeds <= most/3 || feeds > most/2 {
		t.Errorf("the feeds have %d of %d bytes", feeds, size)
	}

	d.addSite(d.server.URL(""), "/"+strings.Repeat("a", most)+"/", library.Paused)
	if size := budget.Size(d.list()); size > most {
		t.Errorf("with a long URL, the list has %d bytes", size)
	}
}
