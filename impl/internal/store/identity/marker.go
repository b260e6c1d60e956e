package identity

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Fate is what becomes of an identity's files once the registry does not list them.
//
// A change touches the registry and two files, and a crash can fall between them. So it first
// leaves an empty marker, named for the files and their fate, and every change settles the markers
// that it finds. A key without a marker is never touched.
type Fate string

// The fates, which are also the markers' suffixes.
const (
	Destroy Fate = ".destroy"
	Retire  Fate = ".retire" // move to RemovedFolder
)

// RemovedFolder is where retired identities go, inside the store.
const RemovedFolder = "removed"

func (s *Store) mark(stem string, fate Fate) error {
	return os.WriteFile(s.path(stem, string(fate)), nil, 0o600)
}

// settle disposes of the marked files that the registry on disk does not list, and removes the markers.
// The caller holds the lock.
func (s *Store) settle() {
	records, err := s.registry.Read()
	if err != nil {
		return
	}
	listed := map[string]bool{}
	for _, record := range records.All() {
		listed[stemOf(record)] = true
	}
	files, _ := os.ReadDir(s.folder)
	for _, file := range files {
		fate := Fate(filepath.Ext(file.Name()))
		if fate != Destroy && fate != Retire {
			continue
		}
		stem := strings.TrimSuffix(file.Name(), string(fate))
		if !listed[stem] {
			errKey := s.dispose(stem+keySuffix, fate)
			errCertificate := s.dispose(stem+certificateSuffix, fate)
			if err := errors.Join(errKey, errCertificate); err != nil {
				slog.Error("the files of a removed identity remain", "error", err)
				continue
			}
		}
		_ = os.Remove(s.path(stem, string(fate)))
	}
}

func (s *Store) dispose(name string, fate Fate) error {
	path := filepath.Join(s.folder, name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if fate == Destroy {
		return os.Remove(path)
	}
	removed := filepath.Join(s.folder, RemovedFolder)
	if err := os.MkdirAll(removed, 0o700); err != nil {
		return err
	}
	return robustio.Rename(path, filepath.Join(removed, name))
}
