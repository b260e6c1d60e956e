package library_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func (s shelf) forget(site library.Site) library.Forgotten {
	s.t.Helper()
	done, err := s.Forget(s.t.Context(), site)
	assert.NoError(s.t, err)
	return done
}

func (s shelf) directories() (directories []string) {
	s.t.Helper()
	sites, err := s.Sites(s.t.Context())
	assert.NoError(s.t, err)
	for _, site := range sites {
		directories = append(directories, site.Directory)
	}
	return directories
}

func (s shelf) bytesOnDisk() (all []byte) {
	files, err := filepath.Glob(s.path + "*")
	assert.NoError(s.t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		assert.NoError(s.t, err)
		all = append(all, content...)
	}
	return all
}

func TestForgetLeavesNothingOfASiteInTheFile(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	s.put(s.saved("/kept/"), "/kept/a", "tea")
	secret := s.saved("/9secret/")
	var pathsAndBodies []string
	for n := range 600 {
		pathsAndBodies = append(pathsAndBodies, fmt.Sprint("/9secret/", n), fmt.Sprint("# 8title\nqword ", n))
	}
	s.put(secret, pathsAndBodies...)
	s.put(secret, "/9secret/1", "6replaced")
	s.put(secret, "/9secret/1", "5replacing\n"+filler(4000))
	s.commit(secret, linking("/9secret/0", waiting("/9secret/2", "4label", 1)))
	var deflated []byte
	raw := rawFile(t, s.path)
	assert.NoError(t, raw.QueryRow(`SELECT deflated FROM texts ORDER BY id DESC`).Scan(&deflated))

	traces := []string{"secret", "8title", "qword", "6replac", "5replac", "4label", string(deflated)}
	for _, want := range []bool{true, false} {
		content := s.bytesOnDisk()
		for _, trace := range traces {
			if bytes.Contains(content, []byte(trace)) != want {
				t.Errorf("that the file has %.20q is not %t", trace, want)
			}
		}
		if want {
			assert.Items(t, []library.Forgotten{s.forget(secret)}, library.Forgotten{Pages: 600})
		}
	}
	assert.Items(t, s.found("tea"), "/kept/a")
	if _, err := s.Commit(t.Context(), secret, batchOf(t, "/9secret/1", "late")); !errors.Is(err, library.ErrSiteGone) {
		t.Errorf("a late commit: %v", err)
	}
}

func TestForgetTakesItsLabelsOffOtherPages(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	root := s.site("/")
	batch := batchOf(t,
		"/log/a", "=> /headed 1label\n=> /bare 2label\n=> /headed Tea\n",
		"/headed", "# Tea\n",
		"/bare", "tea")
	batch.Pages[2].Title = "2label"
	batch.Settled[0].Links = []library.Lead{waiting("/headed", "1label", 1), waiting("/bare", "2label", 1)}
	s.commit(root, batch)
	s.put(s.saved("/saved/"), "/saved/b", "tea 2")
	log := s.site("/log/")
	s.commit(log, linking("/log/a", waiting("/saved/b", "3label", 1)))

	s.forget(log)
	for _, label := range []string{"1label", "2label", "3label"} {
		if bytes.Contains(s.bytesOnDisk(), []byte(label)) {
			t.Errorf("the file has %s", label)
		}
	}
	assert.Items(t, s.found("tea"), "/headed", "/saved/b")
}

func TestSearchedWordsAreNotStored(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	s.put(s.site("/"), "/", "tea")
	assert.Items(t, s.found("tea 9private"), "/")
	if bytes.Contains(s.bytesOnDisk(), []byte("9privat")) {
		t.Error("the file has the query")
	}
}

func TestForgetSparesWhatOtherSitesNeed(t *testing.T) {
	s := inMemory(t)
	root := s.site("/")
	s.put(root, "/a", "tea 1", "/log/b", "tea 2")
	s.put(s.site("/log/2019/"), "/log/2019/c", "tea 3")
	s.put(s.saved("/log/saved/"), "/log/saved/d", "tea 4")

	assert.Items(t, []library.Forgotten{s.forget(s.site("/log/"))}, library.Forgotten{Pages: 2, Kept: 1})
	assert.Items(t, s.found("tea"), "/a", "/log/saved/d")
	assert.Items(t, s.directories(), "/log/saved/", "/")
	assert.Items(t, s.leads(root, library.WaitingLeads), "/a")
}

func TestForgetKeepsToItsServerAndCountsNoVersions(t *testing.T) {
	s := inMemory(t)
	within := s.mirrored("/log/2019/", library.Searched, "/log/2019/a", "tea")
	around := s.mirrored("/", library.Searched, "/b", "jam")
	log := s.saved("/log/")
	s.put(log, "/log/a", "first")
	s.put(log, "/log/a", "second")

	assert.DeepEqual(t, s.forget(log), library.Forgotten{Pages: 1})
	assert.Items(t, s.stored())
	assert.DeepEqual(t, s.current(within), within)
	assert.Items(t, s.leads(around, library.CheckedLeads), mirror+"/b")
}

func TestForgetTakesOnlyThePagesThatHaveTheirTitleFromIt(t *testing.T) {
	s := inMemory(t)
	batch := batchOf(t,
		"/log/a", "=> /named Green   tea\n=> /saved/named Tea\n=> /untitled\n",
		"/named", "1", "/saved/named", "2", "/untitled", "3", "/named-elsewhere", "4")
	for i, title := range []string{"Log", "Green tea", "Tea", "", "Jam"} {
		batch.Pages[i].Title = title
	}
	s.commit(s.site("/"), batch)
	s.saved("/saved/")
	s.forget(s.site("/log/"))
	assert.Items(t, s.stored(), "/named-elsewhere", "/saved/named", "/untitled")
}

func TestAPageIsDatedByTheLabelsThatAForgetLeaves(t *testing.T) {
	s := inMemory(t)
	log, saved := s.site("/log/"), s.saved("/saved/")
	s.commit(log, linking("/log/", waiting("/saved/a", "2026-03-01 Tea", 1)))
	s.commit(saved, linking("/saved/", waiting("/saved/a", "2026-03-02 Tea", 1)))
	s.put(saved, "/saved/a", "tea")
	assert.DeepEqual(t, s.datesOf("tea")["/saved/a"], "2026-03-01")
	s.forget(log)
	assert.DeepEqual(t, s.datesOf("tea")["/saved/a"], "2026-03-02")
}

func TestOnlySearchedSitesAreDroppedForRoom(t *testing.T) {
	const limit = 2 << 20
	s := open(t, plainPath(t), limit)
	c := newCorpus(1)
	count := 0
	grow := func(site library.Site) error {
		var pathsAndBodies []string
		for range 10 {
			count++
			pathsAndBodies = append(pathsAndBodies, fmt.Sprint(site.Directory, count), c.page(1)+site.Directory)
		}
		_, err := s.Commit(t.Context(), site, batchOf(t, pathsAndBodies...))
		return err
	}
	saved := s.saved("/saved/")
	for _, site := range []library.Site{saved, s.site("/first/"), s.site("/second/")} {
		assert.NoError(t, errors.Join(grow(site), grow(site), grow(site), grow(site)))
	}
	s.site("/first/")

	for len(s.directories()) == 3 {
		assert.NoError(t, grow(saved))
	}
	assert.Items(t, s.directories(), "/first/", "/saved/")
	err := grow(saved)
	for err == nil {
		err = grow(saved)
	}
	if !errors.Is(err, library.ErrFull) {
		t.Fatal(err)
	}
	assert.Items(t, s.directories(), "/saved/")
	const droppedOrRefused = 40 + 40 + 10
	assert.Items(t, []int{s.ask("saved", search.Request{}).Searched}, count-droppedOrRefused)
	assert.NoError(t, s.library.Close())
	if file, err := os.Stat(s.path); err != nil || file.Size() > limit || file.Size() < limit*3/4 {
		t.Errorf("the file has %d bytes: %v", file.Size(), err)
	}
}

func TestNothingIsDroppedForAPageThatWillNotFit(t *testing.T) {
	s := open(t, plainPath(t), 1<<20)
	for _, directory := range []string{"/a/", "/b/", "/c/"} {
		s.put(s.site(directory), directory, "tea in "+directory)
	}
	var huge strings.Builder
	for c := newCorpus(1); huge.Len() < 2<<20; {
		huge.WriteString(c.page(1))
	}
	if _, err := s.Commit(t.Context(), s.site("/d/"), batchOf(t, "/d/", huge.String())); !errors.Is(err, library.ErrFull) {
		t.Errorf("got %v", err)
	}
	assert.Items(t, s.found(`"tea in"`), "/a/", "/b/", "/c/")
}
