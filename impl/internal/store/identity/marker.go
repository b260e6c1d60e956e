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

// Disposal is what becomes of an identity's files once the registry does not list them.
//
// A change touches the registry and two files, and a crash can fall between them. So it first
// leaves an empty marker, named for the files and their disposal, and every change settles the markers
// that it finds. A key without a marker is never touched.
type Disposal string

// The disposals, which are also the markers' suffixes.
const (
	Destroy Disposal = ".destroy"
	Retire  Disposal = ".retire" // move to RemovedFolder
)

// RemovedFolder is where retired identities go, inside the store.
const RemovedFolder = "removed"

func (s *Store) mark(stem string, disposal Disposal) error {
	return os.WriteFile(s.path(stem, string(disposal)), nil, 0o600)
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
		disposal := Disposal(filepath.Ext(file.Name()))
		if disposal != Destroy && disposal != Retire {
			continue
		}
		stem := strings.TrimSuffix(file.Name(), string(disposal))
		if !listed[stem] {
			errKey := s.dispose(stem+keySuffix, disposal)
			errCertificate := s.dispose(stem+certificateSuffix, disposal)
			if err := errors.Join(errKey, errCertificate); err != nil {
				slog.Error("the files of a removed identity remain", "error", err)
				continue
			}
		}
		_ = os.Remove(s.path(stem, string(disposal)))
	}
}

func (s *Store) dispose(name string, disposal Disposal) error {
	path := filepath.Join(s.folder, name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if disposal == Destroy {
		return os.Remove(path)
	}
	removed := filepath.Join(s.folder, RemovedFolder)
	if err := os.MkdirAll(removed, 0o700); err != nil {
		return err
	}
	return robustio.Rename(path, filepath.Join(removed, name))
}
