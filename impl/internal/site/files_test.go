package site_test

import (
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// withSavedPost returns a running process that has just saved a post, whose word is wordFor(0).
func withSavedPost(t *testing.T) (reader, *fake.Server) {
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, 1, wordFor)
	assert.NoError(t, r.save(server.URL("/")).Err)
	return r, server
}

func copyFile(t *testing.T, from, to string) {
	content, err := os.ReadFile(from)
	assert.NoError(t, err)
	assert.NoError(t, os.WriteFile(to, content, 0o600))
}

func (r reader) expectHits(want int) {
	r.t.Helper()
	if found := r.search("", wordFor(0)); found.TotalHits != want || found.LibraryError != nil {
		r.t.Errorf("got %+v, want %d hits", found, want)
	}
}

func TestACopyOfTheFileIsABackupThatCanBeRestoredWhileAServerRuns(t *testing.T) {
	t.Parallel()
	r, server := withSavedPost(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	copyFile(t, r.path(), backup)
	newReader(t, func(s *settings.Settings) { s.GopherMCP.LibraryPath = backup }).expectHits(1)

	assert.NoError(t, r.forget(server.URL("/")))
	r.expectHits(0)
	copyFile(t, backup, r.path())
	r.expectHits(1)
}

func TestRemovingTheFileWhileAServerRunsLeavesNoWords(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not remove a file that is open")
	}
	t.Parallel()
	r, server := withSavedPost(t)
	assert.NoError(t, os.Remove(r.path()))
	r.another().expectHits(0)
	r.expectHits(0)
	if found := r.traces(wordFor(0), server.Host); found != nil {
		t.Errorf("the files have %q", found)
	}
}

// traces returns those of some words that are in any of the library's files, or in a file's name.
func (r reader) traces(words ...string) (found []string) {
	var all string
	assert.NoError(r.t, filepath.WalkDir(filepath.Dir(r.path()), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "tofu.json" {
			return err
		}
		content, err := os.ReadFile(path)
		all += entry.Name() + string(content)
		return err
	}))
	for _, word := range words {
		if strings.Contains(all, word) {
			found = append(found, word)
		}
	}
	return found
}

func TestForgetLeavesNoWordsOfAnyVersion(t *testing.T) {
	t.Parallel()
	r := newReader(t, func(s *settings.Settings) { s.Gemini.RequestsPerMinute = 60_000 })
	server := apptest.Site(t, fake.Gemini)
	for _, page := range []string{"# 1quagga\n=> /2zugzwang 3xylophone", "# 4wombat"} {
		server.Serve("/", gemtext+page)
		assert.NoError(t, r.save(server.URL("/")).Err)
	}
	words := []string{"1quagga", "2zugzwang", "3xylophone", "4wombat", server.Host}
	if found := r.traces(words...); !slices.Equal(found, words) {
		t.Fatalf("at first the files have only %q", found)
	}
	assert.NoError(t, r.forget(server.URL("/")))
	if found := r.traces("quagga", "zugzwang", "xylophon", "wombat", server.Host); found != nil {
		t.Errorf("the files have %q", found)
	}
}

func TestNeitherInputNorAQueryIsStored(t *testing.T) {
	t.Parallel()
	r, server := withSavedPost(t)
	_, err := r.read(model.ReadArguments{URL: server.URL("/0"), Input: new("9xylophone")})
	assert.NoError(t, err)
	r.search(server.URL("/"), "9zugzwang")
	if found := r.traces(server.Host, "xylophon", "zugzwang"); !slices.Equal(found, []string{server.Host}) {
		t.Errorf("the files have %q", found)
	}
}

func TestASyncFreesTheRoomOfTheCopyThatItReplaces(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := apptest.Site(t, fake.Spartan)
	const post = "The tea of the day is a green one from the hills, poured from a small clay pot.\nVisitors: "
	for _, count := range []string{"1", "2"} {
		server.Serve("/", spartanGemtext+post+count)
		assert.NoError(t, r.save(server.URL("/")).Err)
	}
	db, err := sql.Open("sqlite", r.path()+"?_pragma=busy_timeout(5000)")
	assert.NoError(t, err)
	defer db.Close()
	var unfreed int
	assert.NoError(t, db.QueryRow(`SELECT bytes FROM removed`).Scan(&unfreed))
	expect(t, "the bytes that are still to be freed", unfreed, 0)
}
