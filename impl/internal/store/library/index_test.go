package library_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// matching is the filter for a word that is its own stem.
func matching(word string) library.Filter { return library.Filter{Query: `"` + word + `"*`} }

func (s shelf) within(scope library.Scope, search func(library.Index)) {
	s.t.Helper()
	assert.NoError(s.t, s.Search(s.t.Context(), scope, func(index library.Index) error {
		search(index)
		return nil
	}))
}

func (s shelf) best(scope library.Scope, filter library.Filter, pages int) (matches []library.Match) {
	s.within(scope, func(index library.Index) { matches = assert.Must(index.Best(s.t.Context(), filter, pages)) })
	return matches
}

func pathsOfMatches(matches []library.Match) (paths []string) {
	for _, match := range matches {
		paths = append(paths, strings.TrimPrefix(match.URL, server))
	}
	return paths
}

func (s shelf) passing(scope library.Scope, filter library.Filter) []string {
	return slices.Sorted(slices.Values(pathsOfMatches(s.best(scope, filter, 20))))
}

// datesOf returns the dates of the copies that have a word, by path.
func (s shelf) datesOf(word string) map[string]string {
	dates := map[string]string{}
	for _, match := range s.best(library.Scope{}, matching(word), 20) {
		if !match.Date.IsZero() {
			dates[match.Path] = match.Date.String()
		}
	}
	return dates
}

func TestAWordCountsMostInANameAndLeastInAListing(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/a", "cake\n=> /x tea\n", "/b", "cake jam tea\n", "/tea", "cake jam fig\n")
	assert.Items(t, pathsOfMatches(s.best(library.Scope{}, matching("tea"), 3)), "/tea", "/b", "/a")
}

func TestTheBestPagesAreFoundBehindAllTheVersionsOfABetterOne(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.put(site, "/worst", "tea "+words("jam", 30), "/worse", "tea "+words("jam", 20), "/second", "tea "+words("jam", 10))
	for _, word := range []string{"fig", "nut", "oat", "rye", "egg", "ham"} {
		s.put(site, "/first", "tea "+word)
	}
	first := slices.Repeat([]string{"/first"}, 6)
	assert.Items(t, pathsOfMatches(s.best(library.Scope{}, matching("tea"), 1)), first...)
	assert.Items(t, pathsOfMatches(s.best(library.Scope{}, matching("tea"), 2)), append(first, "/second")...)
}

func TestTheIndexCountsPagesInItsScopeAndCopiesEverywhere(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/a/")
	s.put(site, "/a/1", "tea fig", "/a/2", "tea nut", "/a/3", "jam", "/a/old/4", "tea oat")
	s.put(site, "/a/1", "tea rye", "/a/old/4", "egg")
	s.put(s.site("/b/"), "/b/5", "tea ham")
	tea, exclude := matching("tea"), []string{server + "/a/old/"}
	for _, c := range []struct {
		scope        library.Scope
		pages, count int
	}{
		{library.Scope{}, 5, 4},
		{library.Scope{Exclude: exclude}, 4, 3},
		{library.Scope{Site: &site}, 4, 3},
		{library.Scope{Site: &site, Exclude: exclude}, 3, 2},
	} {
		s.within(c.scope, func(index library.Index) {
			assert.Items(t, []int{assert.Must(index.Pages(t.Context())), assert.Must(index.Count(t.Context(), tea))}, c.pages, c.count)
			assert.Items(t, []int{assert.Must(index.Copies(t.Context())), assert.Must(index.Frequency(t.Context(), tea.Query))}, 7, 5)
			assert.DeepEqual(t, assert.Must(index.Has(t.Context(), matching("ham"))), c.scope.Site == nil)
		})
	}
}

func TestASearchSeesNoPageThatCameAfterItAndNoTextOfOneThatWent(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.put(site, "/stays", "tea", "/goes", "tea and jam")
	s.within(library.Scope{}, func(index library.Index) {
		s.put(site, "/late", "tea cake")
		matches := assert.Must(index.Best(t.Context(), matching("tea"), 9))
		assert.Items(t, pathsOfMatches(matches), "/stays", "/goes")
		assert.DeepEqual(t, matches[1].Bytes(), len("tea and jam"))
		s.commit(site, library.Batch{Gone: []string{server + "/goes"}})
		assert.DeepEqual(t, assert.Must(index.Text(t.Context(), matches[0])).Document.Text.String(), "tea")
		assert.DeepEqual(t, assert.Must(index.Text(t.Context(), matches[1])), library.Text{})
	})
}

func TestAPageIsNamedByItsFileOrAsAnIndexByItsDirectory(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/fig/", "1", "/fig/index.gmi", "2", "/fig/gophermap", "3", "/fig/other", "4",
		"/ripe%20fig.txt", "5", "/other.fig", "6", "/fig/deeper/", "7")
	assert.Items(t, s.passing(library.Scope{}, matching("fig")), "/fig/", "/fig/gophermap", "/fig/index.gmi", "/ripe%20fig.txt")
}

func TestADateComesFromALabelOrElseTheURLOrTheText(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.commit(site, linking("/", waiting("/2026-03-09-a", "Tea", 1), waiting("/2026-03-09-a", "2026-03-01 Tea", 1)))
	s.put(site, "/2026-03-09-a", "tea 1", "/2026-03-02-b", "tea 2", "/c", "2026-03-03\ntea", "/d", "tea 4", "/f", "tea 6")
	s.put(site, "/e", "2026-03-07\njam")
	s.put(site, "/e", "tea 5")
	s.commit(site, linking("/", waiting("/d", "2026-03-04 Tea", 1), waiting("/c", "Tea", 1)))
	s.settle(s.site("/other/"), library.Lead{URL: server + "/e", Label: "2026-03-05 Tea"})

	assert.DeepEqual(t, s.datesOf("tea"), map[string]string{
		"/2026-03-09-a": "2026-03-01", "/2026-03-02-b": "2026-03-02", "/c": "2026-03-03", "/d": "2026-03-04", "/e": "2026-03-05",
	})
	assert.DeepEqual(t, s.datesOf("jam"), map[string]string{"/e": "2026-03-07"})
}

func TestAFilterTakesThePagesOfEveryDayThatItsRangeTouches(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/1", "2026-03-01\ntea", "/2", "2026-03-02\ntea", "/3", "2026-03-03\ntea", "/none", "tea")
	between := func(since, until time.Time) []string {
		filter := matching("tea")
		filter.Dates = date.Range{Since: since, Until: until}
		return s.passing(library.Scope{}, filter)
	}
	assert.Items(t, between(march(2).Add(23*time.Hour), time.Time{}), "/2", "/3")
	assert.Items(t, between(time.Time{}, march(2)), "/1", "/2")
	assert.Items(t, between(time.Time{}, march(2).Add(-time.Nanosecond)), "/1")
	assert.Items(t, between(march(2), march(3).Add(-time.Second)), "/2")
	assert.Items(t, s.passing(library.Scope{}, library.Filter{Query: matching("tea").Query, Undated: true}), "/none")
}

func TestAPolicyHidesOneTypeOnOneServer(t *testing.T) {
	s := inMemory(t)
	s.mirrored("/", library.Searched, "/gemtext", "tea 1")
	batch := batchOf(t, "/gemtext", "tea 2", "/html", "tea 3", "/plain", "tea 4")
	batch.Pages[1].Media, batch.Pages[2].Media = "text/html", "text/plain"
	s.commit(s.site("/"), batch)
	denying := func(denied string) []string {
		allows := func(server, media string) bool { return server+" "+media != denied }
		return s.passing(library.Scope{Allows: allows}, matching("tea"))
	}
	assert.Items(t, denying(server+" text/gemini"), "/html", "/plain", mirror+"/gemtext")
	assert.Items(t, denying(server+" text/html"), "/gemtext", "/plain", mirror+"/gemtext")
	assert.Items(t, denying(mirror+" text/gemini"), "/gemtext", "/html", "/plain")
}

func TestWhatASaveExcludesYieldsOnlyToAnotherSave(t *testing.T) {
	s := inMemory(t)
	root := s.saved("/")
	s.put(root, "/a", "tea 1", "/old/b", "tea 2", "/old/saved/c", "tea 3", "/old/searched/d", "tea 4", "/z", "tea 5")
	s.saved("/old/saved/")
	s.site("/old/searched/")
	scope := library.Scope{ExcludedBy: map[int64][]string{root.ID: {server + "/old/"}}}
	assert.Items(t, s.passing(scope, matching("tea")), "/a", "/old/saved/c", "/z")
}

func TestOfPagesWithTheSameBytesTheOneThatIsStillServedIsFound(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.put(site, "/e", "tea", "/gone", "tea", "/longer", "tea", "/served", "tea", "/a/longest", "tea")
	s.put(site, "/e", "jam")
	s.commit(site, library.Batch{Gone: []string{server + "/gone"}})
	excluding := func(paths ...string) []string {
		var scope library.Scope
		for _, path := range paths {
			scope.Exclude = append(scope.Exclude, server+path)
		}
		return s.passing(scope, matching("tea"))
	}
	assert.Items(t, excluding(), "/longer")
	assert.Items(t, excluding("/longer", "/served"), "/a/longest")
	assert.Items(t, excluding("/longer", "/served", "/a/"), "/gone")
}
