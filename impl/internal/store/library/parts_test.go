package library_test

import (
	"slices"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestForgettingAPartRemovesExactlyThePagesThatAreThenForgotten(t *testing.T) {
	all := []string{"/a", "/a.txt", "/a/", "/a/b", "/a/in/c", "/a/m/d", "/a/saved", "/a/saved/e", "/ab/"}
	for part, removed := range map[string][]string{
		"/a":         {"/a"},
		"/a/":        {"/a", "/a/", "/a/b", "/a/in/c", "/a/m/d"},
		"/a/saved/":  {"/a/saved", "/a/saved/e"},
		"/a/saved/e": {"/a/saved/e"},
	} {
		t.Run(part, func(t *testing.T) {
			s := inMemory(t)
			root := s.saved("/")
			s.saved("/a/saved/")
			s.site("/a/in/")
			mirrored := s.mirrored("/a/m/", library.Complete, "/a/m/d", "jam", "/a", "jam")
			var pages []string
			for _, path := range all {
				pages = append(pages, path, "tea")
			}
			s.put(root, pages...)
			s.put(root, removed[0], "another version")
			kept := slices.DeleteFunc(slices.Clone(all), func(path string) bool { return slices.Contains(removed, path) })

			assert.DeepEqual(t, assert.Must(s.CountPart(t.Context(), root, part)), len(removed))
			assert.NoError(t, s.ForgetPart(t.Context(), root, part))
			assert.Items(t, s.stored(), kept...)
			assert.Items(t, s.leads(root, library.AllLeads), kept...)
			assert.Items(t, s.copiesOf(mirrored), mirror+"/a/m/d")

			assert.DeepEqual(t, s.commit(root, batchOf(t, pages...)), library.Changes{})
		})
	}
}

func TestAPartIsNotedInTheSavedSitesAroundItUntilOneAllowsIt(t *testing.T) {
	s := inMemory(t)
	root, log := s.saved("/"), s.saved("/a/log/")
	others := []library.Site{s.saved("/b/"), s.site("/a/"), s.mirrored("/", library.Complete)}
	assert.NoError(t, s.ForgetPart(t.Context(), log, "/a/log/x"))
	assert.NoError(t, s.ForgetPart(t.Context(), log, "/attached"))
	assert.Items(t, s.current(root).Forgotten, "/a/log/x", "/attached")
	for _, site := range others {
		assert.Items(t, s.current(site).Forgotten)
	}

	assert.NoError(t, s.AllowPart(t.Context(), log, "/a/log/x"))
	assert.Items(t, s.current(log).Forgotten, "/attached")
	assert.Items(t, s.current(root).Forgotten, "/a/log/x", "/attached")
}
