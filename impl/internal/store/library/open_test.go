package library_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestALibraryExistsOnceThereIsAFileOrAStoreInMemory(t *testing.T) {
	file := plainPath(t)
	for _, path := range []string{file, library.InMemory, ""} {
		l := library.New(path, gigabyte)
		assert.DeepEqual(t, l.Exists(), false)
		assert.NoError(t, l.Use(t.Context(), func(*library.Store, error) error { return nil }))
		assert.DeepEqual(t, l.Exists(), true)
		assert.NoError(t, l.Close())
	}
	assert.DeepEqual(t, library.New(file, gigabyte).Exists(), true)
}

func TestAClosedLibraryOpensNothing(t *testing.T) {
	l := library.New(plainPath(t), gigabyte)
	assert.NoError(t, l.Close())
	_, err := l.Open(t.Context())
	assert.Items(t, []bool{errors.Is(err, context.Canceled), l.Exists()}, true, false)
}

func TestWorkIsRunAgainOnlyForAProblemOfTheFile(t *testing.T) {
	runs := func(s shelf, failure error) (inMemory []bool) {
		err := s.library.Use(t.Context(), func(store *library.Store, _ error) error {
			inMemory = append(inMemory, store.InMemory())
			return failure
		})
		assert.DeepEqual(t, err, failure)
		return inMemory
	}
	file := open(t, plainPath(t), gigabyte)
	assert.Items(t, runs(file, library.ErrSiteGone), false)
	assert.Items(t, runs(file, library.ErrFull), false, true)
	assert.Items(t, runs(inMemory(t), library.ErrMemoryFull), true)
}

func TestADatabaseOfAnotherProgramIsNoLibrary(t *testing.T) {
	for _, statement := range []string{
		`PRAGMA application_id = 7`,
		`PRAGMA user_version = 2`,
		`PRAGMA application_id = 7; PRAGMA user_version = 2`,
		`PRAGMA application_id = 0x736d6f6c`,
	} {
		path := plainPath(t)
		assert.Must(rawFile(t, path).Exec(statement))
		if _, err := library.New(path, gigabyte).Open(t.Context()); !errors.Is(err, library.ErrDamaged) {
			t.Errorf("%s: got %v", statement, err)
		}
	}
}

func TestAFileThatChangesItsFormatWhileItIsOpenIsNotUsedAsItWas(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	s.saved("/")
	s.Exec(t, `PRAGMA user_version = 3`)
	_, err := s.Sites(t.Context())
	assert.DeepEqual(t, errors.Is(err, library.ErrNewer), true)

	s.Exec(t, `PRAGMA user_version = 1`)
	_, err = s.Sites(t.Context())
	assert.DeepEqual(t, library.IsProblem(err), true)

	s.Exec(t, `PRAGMA user_version = 2`)
	s.Store = assert.Must(s.library.Open(t.Context()))
	assert.Items(t, s.directories(), "/")
}

func TestAnOlderLibraryThatIsCopiedOverAnOpenOneIsUpgraded(t *testing.T) {
	older := format1(t)
	raw := rawFile(t, older)
	assert.Must(raw.Exec(`PRAGMA journal_mode = delete`))
	s := open(t, plainPath(t), gigabyte)
	assert.NoError(t, os.WriteFile(s.path, assert.Must(os.ReadFile(older)), 0o600))
	_, err := s.Sites(t.Context())
	assert.DeepEqual(t, library.IsProblem(err), true)

	s.Store = assert.Must(s.library.Open(t.Context()))
	assert.Items(t, s.found("lodz"), capsule+"/log/tea")
}

func TestAStoreLastsUntilItsFileIsReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not replace a file that is open")
	}
	s := open(t, plainPath(t), gigabyte)
	s.saved("/backed-up/")
	backup := filepath.Join(t.TempDir(), "backup.db")
	assert.NoError(t, s.BackUp(t.Context(), backup))
	s.saved("/later/")
	assert.DeepEqual(t, assert.Must(os.Stat(backup)).Mode().Perm(), 0o600)
	assert.DeepEqual(t, errors.Is(s.BackUp(t.Context(), backup), fs.ErrExist), true)
	assert.DeepEqual(t, assert.Must(s.library.Open(t.Context())) == s.Store, true)

	assert.NoError(t, os.Rename(backup, s.path))
	former := s.Store
	s.Store = assert.Must(s.library.Open(t.Context()))
	assert.Items(t, s.directories(), "/backed-up/")
	_, err := former.Sites(t.Context())
	assert.DeepEqual(t, library.IsProblem(err), true)
}

func TestADamagedLibraryIsWrittenAgainOnceABackupIsCopiedOverIt(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	s.put(s.saved("/"), "/", "tea")
	backup := assert.Must(os.ReadFile(s.path))
	s.Exec(t, `UPDATE words_data SET block = x'ffffffffffffffff' WHERE id > 10`)
	assert.NoError(t, os.Chtimes(s.path, march(1), march(1)))
	err := s.Search(t.Context(), library.Scope{}, func(index library.Index) error {
		_, err := index.Count(t.Context(), matching("tea"))
		return err
	})
	assert.DeepEqual(t, errors.Is(err, library.ErrDamaged), true)
	assert.DeepEqual(t, useWithFallback(t, s.library), library.ErrDamaged)

	assert.NoError(t, os.WriteFile(s.path, backup, 0o600))
	assert.DeepEqual(t, useWithFallback(t, s.library), nil)
}

func TestAReadOnlyFileIsOpenedAgainOnceItMayBeWritten(t *testing.T) {
	path := plainPath(t)
	assert.NoError(t, open(t, path, gigabyte).library.Close())
	assert.NoError(t, os.Chmod(path, 0o400))
	s := open(t, path, gigabyte)
	assert.DeepEqual(t, assert.Must(s.library.Open(t.Context())) == s.Store, true)
	assert.NoError(t, os.Chmod(path, 0o600))
	assert.DeepEqual(t, assert.Must(s.library.Open(t.Context())) == s.Store, false)
}

func TestABackupThatFailsLeavesNoFile(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	path := plainPath(t)
	assert.DeepEqual(t, errors.Is(inMemory(t).BackUp(cancelled, path), context.Canceled), true)
	_, err := os.Stat(path)
	assert.DeepEqual(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestTheFoldersAreForTheirOwnerAloneAndNameNoHost(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	s := open(t, newPath(t), gigabyte)
	assert.Must(s.HoldHost(t.Context(), "home.example")).Release()
	for _, folder := range []string{filepath.Dir(s.path), s.path + "-locks"} {
		assert.DeepEqual(t, assert.Must(os.Stat(folder)).Mode().Perm(), 0o700)
	}
	for _, lock := range assert.Must(os.ReadDir(s.path + "-locks")) {
		assert.DeepEqual(t, strings.Contains(lock.Name(), "home"), false)
	}
}

func TestACopyWhoseSizeIsDamagedIsStillRead(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/", "tea")
	for _, size := range []int{-1, math.MaxInt} {
		s.Exec(t, `UPDATE pages SET bytes = ?`, size)
		page, _, err := s.Copy(t.Context(), server+"/")
		assert.NoError(t, err)
		assert.DeepEqual(t, page.Document.Text.String(), "tea")
	}
}

func TestACopyThatCannotBeReadIsDamage(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/no-text", "a", "/not-deflated", "b", "/not-utf8", "c", "/no-layout", "d")
	s.Exec(t, `DELETE FROM texts WHERE url LIKE '%/no-text'`)
	s.Exec(t, `UPDATE texts SET deflated = x'ff' WHERE url LIKE '%/not-deflated'`)
	s.Exec(t, `UPDATE texts SET deflated = x'010100feffff' WHERE url LIKE '%/not-utf8'`)
	s.Exec(t, `UPDATE texts SET layout = '?' WHERE url LIKE '%/no-layout'`)
	for _, path := range s.stored() {
		if _, _, err := s.Copy(t.Context(), server+path); !errors.Is(err, library.ErrDamaged) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	s.Exec(t, `UPDATE sites SET exclude = '?'`)
	_, err := s.Sites(t.Context())
	assert.DeepEqual(t, errors.Is(err, library.ErrDamaged), true)
}
