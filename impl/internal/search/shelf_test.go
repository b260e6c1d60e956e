package search_test

import (
	"fmt"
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

const server = "gemini://home.example"

// shelf is a library in memory with one saved site, at the root.
type shelf struct {
	*library.Store
	t    testing.TB
	root library.Site
}

func newShelf(t testing.TB, pathsAndBodies ...string) shelf {
	l := library.New(library.InMemory, 1<<30)
	t.Cleanup(func() { assert.NoError(t, l.Close()) })
	store, err := l.Open(t.Context())
	assert.NoError(t, err)
	s := shelf{Store: store, t: t}
	s.root = s.save("/")
	s.put(pathsAndBodies...)
	return s
}

func (s shelf) save(directory string) library.Site {
	site, err := s.UseSite(s.t.Context(), library.Place{Server: server, Directory: directory}, server+directory)
	assert.NoError(s.t, err)
	site.State = library.Complete
	assert.NoError(s.t, s.UpdateSite(s.t.Context(), site))
	return site
}

func (s shelf) put(pathsAndBodies ...string) {
	var batch library.Batch
	for pair := range slices.Chunk(pathsAndBodies, 2) {
		url := server + pair[0]
		document, err := gemtext.Decode(s.t.Context(), doc.Source{URL: url, Media: text.Media{Type: text.Gemtext}, Body: pair[1]})
		assert.NoError(s.t, err)
		batch.Pages = append(batch.Pages, library.Page{
			URL:      url,
			Server:   server,
			Path:     pair[0],
			Title:    document.Title(),
			Media:    text.Gemtext,
			Hash:     library.HashOf(pair[1]),
			Read:     time.Now(),
			Document: document,
		})
	}
	s.commit(s.root, batch)
}

// putOthers adds pages without any word that a test looks for, which makes those words rare.
func (s shelf) putOthers() {
	for n := range 8 {
		s.put(fmt.Sprint("/other/", n), fmt.Sprint(filler(1000), n))
	}
}

func (s shelf) commit(site library.Site, batch library.Batch) {
	_, err := s.Commit(s.t.Context(), site, batch)
	assert.NoError(s.t, err)
}

func (s shelf) askWith(typed string, request search.Request) search.Answer {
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

func (s shelf) ask(typed string) search.Answer { return s.askWith(typed, search.Request{}) }

func (s shelf) ranked(typed string) []string { return pathsOf(s.ask(typed)) }

func (s shelf) found(typed string) []string { return s.foundIn(library.Scope{}, typed) }

func (s shelf) foundIn(scope library.Scope, typed string) []string {
	return slices.Sorted(slices.Values(pathsOf(s.askWith(typed, search.Request{Scope: scope}))))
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
