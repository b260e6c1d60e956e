package site_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
)

// withSavedPost returns a running process that has just saved a post, whose word is wordFor(0).
func withSavedPost(t *testing.T) (reader, *fake.Server) {
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, 1, wordFor)
	check(t, r.save(server.URL("/")).Err)
	return r, server
}

func copyFile(t *testing.T, from, to string) {
	content, err := os.ReadFile(from)
	check(t, err)
	check(t, os.WriteFile(to, content, 0o600))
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

	_, err := r.Librarian.Update(t.Context(), call(),
		model.LibraryUpdateArguments{Action: model.LibraryActionForget, URL: server.URL("/")})
	check(t, err)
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
	check(t, os.Remove(r.path()))
	r.another().expectHits(0)
	r.expectHits(0)
	check(t, filepath.WalkDir(filepath.Dir(r.path()), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "tofu.json" {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte(wordFor(0))) || bytes.Contains(content, []byte(server.Host)) {
			t.Errorf("%s has words of the site", path)
		}
		return err
	}))
}
