package library_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestProcessesShareAHostsPaceByWhateverLinkTheyReachTheFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows needs a privilege for links")
	}
	one := open(t, plainPath(t), gigabyte)
	link := filepath.Join(t.TempDir(), "link.db")
	check(t, os.Symlink(one.path, link))
	other := open(t, link, gigabyte)
	restedAt := march(1).Add(time.Millisecond)

	held := must(one.HoldHost(t.Context(), "home.example"))
	held.RestUntil(restedAt)
	another := must(other.HoldHost(t.Context(), "mirror.example"))
	same(t, another.RestedAt, time.Time{})
	another.Release()
	for _, s := range []shelf{one, other} {
		brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		_, err := s.HoldHost(brief, "home.example")
		cancel()
		same(t, errors.Is(err, context.DeadlineExceeded), true)
	}
	held.Release()

	held = must(other.HoldHost(t.Context(), "home.example"))
	defer held.Release()
	same(t, held.RestedAt, restedAt)
}

func TestALibraryInMemoryKeepsItsLocksAndPacesOffTheDisk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no colon in names")
	}
	t.Chdir(t.TempDir())
	folder := library.InMemory + "-locks"
	check(t, os.Mkdir(folder, 0o700))
	s := inMemory(t)
	held := must(s.HoldHost(t.Context(), "home.example"))
	held.RestUntil(march(1))
	held.Release()
	site := s.site("/")
	site.State = library.Saving
	check(t, s.UpdateSite(t.Context(), site))

	same(t, s.current(site).State, library.Paused)
	same(t, must(s.HoldHost(t.Context(), "home.example")).RestedAt, march(1))
	equal(t, must(os.ReadDir(folder)))
}
