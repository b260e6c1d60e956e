package library_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func (s shelf) current(site library.Site) library.Site {
	s.t.Helper()
	now, _, err := s.Site(s.t.Context(), site.Place)
	assert.NoError(s.t, err)
	return now
}

func TestAnUpdateStoresTheSaveOfOneSite(t *testing.T) {
	s := inMemory(t)
	mirrored := s.mirrored("/a/", library.Searched)
	other, site := s.site("/b/"), s.site("/a/")
	site.URL = server + "/a/start"
	site.State = library.Partial
	site.Exclude = []string{server + "/a/old/"}
	site.MaxPages = 7
	assert.NoError(t, s.UpdateSite(t.Context(), site))

	for _, want := range []library.Site{site, other, mirrored} {
		assert.DeepEqual(t, s.current(want), want)
	}
	assert.DeepEqual(t, s.site("/a/").URL, site.URL)
	s.forget(site)
	assert.DeepEqual(t, errors.Is(s.UpdateSite(t.Context(), site), library.ErrSiteGone), true)
	if again := s.site("/a/"); again.ID == site.ID {
		t.Error("the ID of a forgotten site is used again")
	}
}

func TestTheOrderOfSites(t *testing.T) {
	s := inMemory(t)
	s.saved("/a/")
	s.saved("/a/b/c/")
	s.site("/a/b/")
	s.saved("/")
	s.Exec(t, `UPDATE sites SET used_at = 0`)
	before := time.Now().Truncate(time.Millisecond)
	assert.DeepEqual(t, s.site("/a/").Used.Before(before), false)
	assert.Items(t, s.directories(), "/a/", "/", "/a/b/", "/a/b/c/")

	s.mirrored("/m/", library.Complete)
	var saved []string
	for _, site := range assert.Must(s.SavedSites(t.Context(), server)) {
		saved = append(saved, site.Directory)
	}
	assert.Items(t, saved, "/a/b/c/", "/a/", "/")
}

func TestOnlyASearchedSiteWithoutLeadsIsUnused(t *testing.T) {
	s := inMemory(t)
	s.site("/bystander/")
	walked := s.site("/walked/")
	s.commit(walked, linking("/walked/"))
	for _, site := range []library.Site{walked, s.saved("/saved/"), s.site("/unused/")} {
		assert.NoError(t, s.DropIfUnused(t.Context(), site))
	}
	assert.Items(t, s.directories(), "/saved/", "/walked/", "/bystander/")
}

func TestASiteIsBeingSavedOnlyWhileItIsClaimed(t *testing.T) {
	s := inMemory(t)
	site, other := s.site("/a/"), s.site("/b/")
	site.State, other.State = library.Saving, library.Saving
	assert.NoError(t, errors.Join(s.UpdateSite(t.Context(), site), s.UpdateSite(t.Context(), other)))
	for range 2 {
		release := assert.Must(s.Claim(t.Context(), site))
		assert.Items(t, []library.State{s.current(site).State, s.current(other).State}, library.Saving, library.Paused)
		release()
		assert.DeepEqual(t, s.current(site).State, library.Paused)
	}
}
