package library_test

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestAPageComesBackAsItWasStored(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.putOn(1, site, "/a", "# Jam\nand more jam\n", "/b", words("cake", 20))
	batch := batchOf(t, "/a", "# Tea\n")
	batch.Pages[0].Read = march(2)
	batch.Pages[0].Cutoff = model.CutoffSizeCap
	s.commit(site, batch)

	p, found, err := s.Copy(t.Context(), server+"/a")
	assert.NoError(t, err)
	assert.Items(t, []string{p.URL, p.Server, p.Path, p.Title, p.Media, string(p.Cutoff), p.Document.Text.String()},
		server+"/a", server, "/a", "Tea", "text/gemini", "size_cap", "# Tea\n")
	assert.Items(t, []bool{found, p.Saved, p.Earlier, p.Hash == library.HashOf("# Tea\n")}, true, true, false, true)
	assert.DeepEqual(t, s.page("/a").Title, "Tea")
	assert.DeepEqual(t, assert.Must(s.LargestCopy(t.Context(), server+"/a")), len("# Jam\nand more jam\n"))

	_, found, err = s.Copy(t.Context(), server+"/none")
	assert.NoError(t, err)
	assert.DeepEqual(t, found, false)
	assert.DeepEqual(t, assert.Must(s.LargestCopy(t.Context(), server+"/none")), 0)
}

func TestASiteHasThePagesAtItsPlaceAndThoseAttachedToIt(t *testing.T) {
	s := inMemory(t)
	s.mirrored("/", library.Searched, "/log/m", "tea", "/log", "tea")
	s.put(s.site("/"), "/a", "1", "/log", "2", "/log.txt", "3", "/log/", "4", "/log/~z", "5", "/log0", "6", "/logs/", "7",
		"/attached", "8", "/linked", "9", "/others", "10")
	log := s.saved("/log/")
	s.commit(log, library.Batch{Settled: []library.Lead{{URL: server + "/attached", Attached: true}, {URL: server + "/linked"}}})
	s.commit(s.site("/other/"), library.Batch{Settled: []library.Lead{{URL: server + "/others", Attached: true}}})

	held := []string{"/attached", "/log", "/log/", "/log/~z"}
	assert.Items(t, s.copiesOf(log), held...)
	assert.Items(t, s.copiesOf(log, server+"/log/", server+"/att"), "/log")
	var saved []string
	for _, path := range s.stored() {
		if s.page(path).Saved {
			saved = append(saved, path)
		}
	}
	assert.Items(t, saved, held...)
	mirrored, _, err := s.Page(t.Context(), mirror+"/log/m")
	assert.NoError(t, err)
	assert.DeepEqual(t, mirrored.Saved, false)
}

func TestAPageRepeatsOnlyTheCurrentTextOfADirectoryAboveItsOwn(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.put(site, "/", "former")
	s.put(site, "/", "root", "/a/", "parent", "/a/b/", "own", "/c/", "beside", "/a", "file")
	s.mirrored("/", library.Searched, "/", "mirrored")
	for body, want := range map[string]bool{
		"root": true, "parent": true,
		"own": false, "beside": false, "file": false, "former": false, "mirrored": false, "new": false,
	} {
		if got := assert.Must(s.RepeatsDirectory(t.Context(), batchOf(t, "/a/b/page", body).Pages[0])); got != want {
			t.Errorf("%s: got %t", body, got)
		}
	}
}

func TestCoverageSumsUpTheCurrentCopies(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.putOn(1, site, "/a", "a former text", "/old/x", "excluded")
	s.putOn(2, site, "/a", "tea")
	s.putOn(3, site, "/b", "cake", "/c", "honey")
	guessed := batchOf(t, "/d", "ox", "/e", "eel")
	for i := range guessed.Pages {
		guessed.Pages[i].Read = march(4)
		guessed.Pages[i].Document.CharsetAssumed = true
	}
	guessed.Gone = []string{server + "/b"}
	s.commit(site, guessed)

	assert.DeepEqual(t, assert.Must(s.Coverage(t.Context(), site, 9, []string{server + "/old/"})),
		library.Coverage{Pages: 5, Bytes: 17, Gone: 1, Assumed: 2, Oldest: march(2), Newest: march(4)})
}

func TestCoverageCountsTheLeadsThatASearchMisses(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	unread := func(reason model.Reason, path string, depth int) library.Lead {
		return library.Lead{URL: server + path, Unread: reason, Depth: depth}
	}
	ofLength := func(length int) string { return "/" + words("a", 100)[:length-len(server)-1] }
	batch := batchOf(t, "/error", "1", "/incomplete", "2", "/overflow", "3", "/outside", "4", "/again", "5")
	batch.Settled = []library.Lead{
		unread(model.ReasonError, "/error", 1), // its copy is searched
		unread(model.ReasonIncomplete, "/incomplete", 1),
		unread(model.ReasonOverflow, "/overflow", 1),
		unread(model.ReasonOutside, "/outside", 1),
		unread(library.Waiting, "/again", 2),
		unread(library.Waiting, "/near", 2),
		unread(library.Waiting, "/deep", 3),
		unread(model.ReasonError, "/e4", 4),
		unread(model.ReasonError, "/e3", 3),
		unread(model.ReasonError, "/e2", 2),
		unread(model.ReasonError, ofLength(200), 2),
		unread(model.ReasonError, ofLength(201), 1),
		{URL: server + "/moved", MovedTo: server + "/error"},
	}
	s.commit(site, batch)
	s.commit(s.site("/other/"), linking("/other/", waiting("/other/a", "", 1)))

	coverage := assert.Must(s.Coverage(t.Context(), site, 2, nil))
	assert.DeepEqual(t, coverage.Gaps, []model.Gap{
		{Reason: library.Waiting, Count: 2},
		{Reason: model.ReasonDepth, Count: 1, Examples: []string{server + "/deep"}},
		{Reason: model.ReasonError, Count: 5, Examples: []string{server + "/e2", server + ofLength(200), server + "/e3"}},
		{Reason: model.ReasonIncomplete, Count: 1, Examples: []string{server + "/incomplete"}},
		{Reason: model.ReasonOutside, Count: 1, Examples: []string{server + "/outside"}},
		{Reason: model.ReasonOverflow, Count: 1, Examples: []string{server + "/overflow"}},
	})
	assert.Items(t, []int{coverage.Left(), coverage.Unread(model.ReasonError), coverage.Unread(model.ReasonRobots)}, 4, 5, 0)
}
