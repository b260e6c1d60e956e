package library_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestProcessesShareAHostsPaceByWhateverLinkTheyReachTheFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows needs a privilege for links")
	}
	one := open(t, plainPath(t), gigabyte)
	link := filepath.Join(t.TempDir(), "link.db")
	assert.NoError(t, os.Symlink(one.path, link))
	other := open(t, link, gigabyte)
	restedAt := march(1).Add(time.Millisecond)

	held := assert.Must(one.HoldHost(t.Context(), "home.example"))
	held.RestUntil(restedAt)
	another := assert.Must(other.HoldHost(t.Context(), "mirror.example"))
	assert.DeepEqual(t, another.RestedAt, time.Time{})
	another.Release()
	for _, s := range []shelf{one, other} {
		brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		_, err := s.HoldHost(brief, "home.example")
		cancel()
		assert.DeepEqual(t, errors.Is(err, context.DeadlineExceeded), true)
	}
	held.Release()

	held = assert.Must(other.HoldHost(t.Context(), "home.example"))
	defer held.Release()
	assert.DeepEqual(t, held.RestedAt, restedAt)
}

func TestALibraryInMemoryKeepsItsLocksAndPacesOffTheDisk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no colon in names")
	}
	t.Chdir(t.TempDir())
	folder := library.InMemory + "-locks"
	assert.NoError(t, os.Mkdir(folder, 0o700))
	s := inMemory(t)
	held := assert.Must(s.HoldHost(t.Context(), "home.example"))
	held.RestUntil(march(1))
	held.Release()
	site := s.site("/")
	site.State = library.Saving
	assert.NoError(t, s.UpdateSite(t.Context(), site))

	assert.DeepEqual(t, s.current(site).State, library.Paused)
	assert.DeepEqual(t, assert.Must(s.HoldHost(t.Context(), "home.example")).RestedAt, march(1))
	assert.Items(t, assert.Must(os.ReadDir(folder)))
}
