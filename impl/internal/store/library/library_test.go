package library_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	server   = "gemini://home.example"
	mirror   = "gemini://mirror.example"
	gigabyte = 1 << 30
)

// shelf is an open store with the helpers that the tests share.
type shelf struct {
	*library.Store
	t       testing.TB
	library *library.Library
	path    string
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "a #1?", "library.db") }

func open(t testing.TB, path string, maxBytes int64) shelf {
	t.Helper()
	l := library.New(path, maxBytes)
	t.Cleanup(func() { assert.NoError(t, l.Close()) })
	store, err := l.Open(t.Context())
	assert.NoError(t, err)
	return shelf{store, t, l, path}
}

func inMemory(t testing.TB) shelf { return open(t, library.InMemory, gigabyte) }

func march(day int) time.Time { return time.Date(2026, time.March, day, 0, 0, 0, 0, time.UTC) }

func (s shelf) site(directory string) library.Site {
	s.t.Helper()
	site, err := s.UseSite(s.t.Context(), library.Place{Server: server, Directory: directory}, server+directory)
	assert.NoError(s.t, err)
	return site
}

func (s shelf) saved(directory string) library.Site {
	s.t.Helper()
	site := s.site(directory)
	site.State = library.Complete
	assert.NoError(s.t, s.UpdateSite(s.t.Context(), site))
	return site
}

// mirrored returns a site on another server, which has those pages.
func (s shelf) mirrored(directory string, state library.State, pathsAndBodies ...string) library.Site {
	s.t.Helper()
	site := assert.Must(s.UseSite(s.t.Context(), library.Place{Server: mirror, Directory: directory}, mirror+directory))
	site.State = state
	assert.NoError(s.t, s.UpdateSite(s.t.Context(), site))
	batch := batchOf(s.t, pathsAndBodies...)
	for i, page := range batch.Pages {
		batch.Settled[i].URL = mirror + page.Path
		batch.Pages[i].URL = mirror + page.Path
		batch.Pages[i].Server = mirror
	}
	s.commit(site, batch)
	return site
}

// batchOf takes a path and a body for each page.
func batchOf(t testing.TB, pathsAndBodies ...string) (batch library.Batch) {
	for pair := range slices.Chunk(pathsAndBodies, 2) {
		url := server + pair[0]
		source := doc.Source{URL: url, Media: text.Media{Type: text.Gemtext}, Body: pair[1]}
		document, err := gemtext.Decode(t.Context(), source)
		assert.NoError(t, err)
		now := time.Now()
		batch.Settled = append(batch.Settled, library.Lead{URL: url, Checked: now})
		batch.Pages = append(batch.Pages, library.Page{
			URL:      url,
			Server:   server,
			Path:     pair[0],
			Title:    document.Title(),
			Media:    text.Gemtext,
			Hash:     library.HashOf(pair[1]),
			Read:     now,
			Document: document,
		})
	}
	return batch
}

func (s shelf) put(site library.Site, pathsAndBodies ...string) {
	s.t.Helper()
	s.commit(site, batchOf(s.t, pathsAndBodies...))
}

// putOn is put for pages that were read on a day in March.
func (s shelf) putOn(day int, site library.Site, pathsAndBodies ...string) library.Changes {
	s.t.Helper()
	batch := batchOf(s.t, pathsAndBodies...)
	for i := range batch.Pages {
		batch.Pages[i].Read = march(day)
	}
	return s.commit(site, batch)
}

func (s shelf) commit(site library.Site, batch library.Batch) library.Changes {
	s.t.Helper()
	changes, err := s.Commit(s.t.Context(), site, batch)
	assert.NoError(s.t, err)
	return changes
}

func (s shelf) page(path string) library.Page {
	s.t.Helper()
	page, _, err := s.Page(s.t.Context(), server+path)
	assert.NoError(s.t, err)
	return page
}

// copiesOf names each copy of a site's pages by its path, and says if it is gone or an earlier one.
func (s shelf) copiesOf(site library.Site, exclude ...string) (names []string) {
	for _, page := range assert.Must(s.CopiesOf(s.t.Context(), site, exclude)) {
		name := strings.TrimPrefix(page.URL, server)
		if page.Earlier {
			name += " earlier"
		}
		if !page.GoneSince.IsZero() {
			name += " gone"
		}
		names = append(names, name)
	}
	return names
}

// stored is copiesOf for the whole server.
func (s shelf) stored() []string {
	return s.copiesOf(library.Site{Place: library.Place{Server: server, Directory: "/"}})
}

func (s shelf) ask(typed string, request search.Request) search.Answer {
	s.t.Helper()
	var err error
	request.Query, err = search.Parse(typed)
	assert.NoError(s.t, err)
	if request.Limit == 0 {
		request.Limit = 10
	}
	answer, err := search.Ask(s.t.Context(), s.Store, request)
	assert.NoError(s.t, err)
	return answer
}

// ranked returns the paths of the best hits in the whole library.
func (s shelf) ranked(typed string) []string {
	s.t.Helper()
	return pathsOf(s.ask(typed, search.Request{}))
}

// found is ranked in the order of the paths.
func (s shelf) found(typed string) []string {
	s.t.Helper()
	return slices.Sorted(slices.Values(s.ranked(typed)))
}

func pathsOf(answer search.Answer) (paths []string) {
	for _, hit := range answer.Hits {
		paths = append(paths, strings.TrimPrefix(hit.URL, server))
	}
	return paths
}

func filler(bytes int) string {
	const line = "Nothing of note happened on the quiet hill that day.\n"
	return strings.Repeat(line, bytes/len(line))
}
