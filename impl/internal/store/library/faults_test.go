package library_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestNothingIsOpenedBeforeFirstUse(t *testing.T) {
	path := newPath(t)
	assert.NoError(t, library.New(path, gigabyte).Close())
	if _, err := os.Stat(filepath.Dir(path)); err == nil {
		t.Error("its folder was made")
	}
}

func TestTheFilesAreForTheirOwnerAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	path := filled(t)
	assert.NoError(t, os.Chmod(path, 0o644))
	for _, path := range []string{path, newPath(t)} {
		s := open(t, path, gigabyte)
		s.put(s.site("/"), "/", "coffee")
		info, err := os.Stat(path)
		assert.NoError(t, err)
		assert.Items(t, []os.FileMode{info.Mode().Perm()}, 0o600)
	}
}

// filled returns the path of a closed library with a few pages.
func filled(t *testing.T) string {
	s := open(t, plainPath(t), gigabyte)
	s.put(s.saved("/"), "/old", "old tea\n"+filler(50_000))
	assert.NoError(t, s.library.Close())
	return s.path
}

// useWithFallback stores a page and finds it again, as a search does, and returns the problem on the way.
func useWithFallback(t *testing.T, l *library.Library) *library.Problem {
	t.Helper()
	var problem *library.Problem
	err := l.Use(t.Context(), func(store *library.Store, why error) error {
		problem, _ = errors.AsType[*library.Problem](why)
		site, err := store.UseSite(t.Context(), library.Place{Server: server, Directory: "/new/"}, server)
		if err != nil {
			return err
		}
		if _, err := store.Commit(t.Context(), site, batchOf(t, "/new/a", "oolong")); err != nil {
			return err
		}
		assert.Items(t, shelf{Store: store, t: t}.found("oolong"), "/new/a")
		return nil
	})
	assert.NoError(t, err)
	if problem != nil && (!fault.Has(problem, model.CodeLibraryUnavailable) || fault.From(problem).NextStep == "") {
		t.Errorf("%v is no fault with advice", problem)
	}
	return problem
}

func TestAFileThatCannotBeUnderstoodIsLeftAlone(t *testing.T) {
	rewritten := func(change func([]byte) []byte) func(string) {
		return func(path string) {
			content, err := os.ReadFile(path)
			assert.NoError(t, err)
			assert.NoError(t, os.WriteFile(path, change(content), 0o600))
		}
	}
	altered := func(statement string) func(string) {
		return func(path string) {
			db := rawFile(t, path)
			_, err := db.Exec(statement)
			assert.NoError(t, errors.Join(err, db.Close()))
		}
	}
	const block = 16384
	zeroed := func(content []byte) []byte { return append(content[:block], make([]byte, len(content)-block)...) }
	for name, c := range map[string]struct {
		spoil func(path string)
		want  *library.Problem
	}{
		"text":      {rewritten(func([]byte) []byte { return []byte("my notes\n") }), library.ErrDamaged},
		"one byte":  {rewritten(func([]byte) []byte { return []byte("x") }), library.ErrDamaged},
		"cut short": {rewritten(func(content []byte) []byte { return content[:len(content)/2] }), library.ErrDamaged},
		"zeroed":    {rewritten(zeroed), library.ErrDamaged},
		"foreign":   {altered(`PRAGMA application_id = 0; PRAGMA user_version = 0`), library.ErrDamaged},
		"newer":     {altered(`PRAGMA user_version = 3`), library.ErrNewer},
	} {
		path := filled(t)
		c.spoil(path)
		before, err := os.ReadFile(path)
		assert.NoError(t, err)
		l := library.New(path, gigabyte)
		problem := useWithFallback(t, l)
		assert.NoError(t, l.Close())
		after, err := os.ReadFile(path)
		assert.NoError(t, err)
		if problem != c.want || !bytes.Equal(before, after) {
			t.Errorf("%s: got %v; unchanged: %t", name, problem, bytes.Equal(before, after))
		}
	}
}

func TestAPlaceThatCannotBeWrittenFallsBackToMemory(t *testing.T) {
	for _, path := range []string{"", t.TempDir(), filepath.Join(filled(t), "below-a-file")} {
		l := library.New(path, gigabyte)
		assert.Items(t, []*library.Problem{useWithFallback(t, l)}, library.ErrUnwritable)
		assert.NoError(t, l.Close())
	}
}

func TestAReadOnlyFileCanBeReadAndIsWrittenOnceItMayBe(t *testing.T) {
	if os.Geteuid() <= 0 {
		t.Skip("root may write anything, and Windows has no modes")
	}
	path := filled(t)
	assert.NoError(t, os.Chmod(path, 0o400))
	s := open(t, path, gigabyte)
	assert.Items(t, s.found("tea"), "/old")
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, library.ErrUnwritable)
	assert.NoError(t, os.Chmod(path, 0o600))
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, nil)
}

func TestALockedFileCanBeReadAndIsWrittenOnceItIsFree(t *testing.T) {
	t.Parallel()
	s := open(t, filled(t), gigabyte)
	other, err := rawFile(t, s.path).Conn(t.Context())
	assert.NoError(t, err)
	defer other.Close()
	_, err = other.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
	assert.NoError(t, err)

	assert.Items(t, s.found("tea"), "/old")
	brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.UseSite(brief, library.Place{}, ""); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a write that was cancelled while it waited: %v", err)
	}
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, library.ErrLocked)

	_, err = other.ExecContext(t.Context(), `ROLLBACK`)
	assert.NoError(t, err)
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, nil)
}

func TestNothingIsWrittenOnceDamageIsFoundUntilTheFileIsMovedAway(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not move a file that is open")
	}
	path := filled(t)
	raw := rawFile(t, path)
	_, err := raw.Exec(`UPDATE words_data SET block = x'ffffffffffffffff' WHERE id > 10`)
	assert.NoError(t, errors.Join(err, raw.Close()))
	s := open(t, path, gigabyte)
	query, err := search.Parse("tea")
	assert.NoError(t, err)
	if _, err := search.Ask(t.Context(), s.Store, search.Request{Query: query}); !errors.Is(err, library.ErrDamaged) {
		t.Fatalf("got %v", err)
	}
	before := s.bytesOnDisk()
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, library.ErrDamaged)
	assert.Items(t, []bool{bytes.Equal(before, s.bytesOnDisk())}, true)

	assert.NoError(t, os.Rename(path, path+".old"))
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, nil)
	assert.Items(t, open(t, path, gigabyte).found("oolong OR tea"), "/new/a")
}

func TestAFileThatIsRemovedIsMadeAnew(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not remove a file that is open")
	}
	s := open(t, plainPath(t), gigabyte)
	s.put(s.site("/"), "/old", "tea")
	assert.NoError(t, os.Remove(s.path))
	assert.Items(t, []*library.Problem{useWithFallback(t, s.library)}, nil)
	assert.Items(t, open(t, s.path, gigabyte).found("oolong OR tea"), "/new/a")
}
