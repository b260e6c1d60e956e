// Package identity keeps Gemini client certificates, each for one scope.
package identity

import (
	"cmp"
	"crypto/tls"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

// Store is a folder of certificates and keys, indexed by registry.json.
type Store struct {
	folder   string
	registry *jsonfile.File[model.Identity]
}

// Open touches nothing on disk.
func Open(folder string) *Store {
	var path string
	if folder != "" {
		path = filepath.Join(folder, "registry.json")
	}
	return &Store{folder: folder, registry: jsonfile.Open(path, "identity store", isComplete)}
}

func isComplete(record model.Identity) bool { return record.Host != "" && record.Fingerprint != "" }

// Identity is an entry with its certificate and key.
type Identity struct {
	Entry
	Certificate tls.Certificate
}

// For returns the identity to send to target, or nil.
// If the files of the narrowest one are gone, a wider one does not stand in for it.
func (s *Store) For(target Scope) (*Identity, error) {
	entry, err := s.Covering(target)
	if entry == nil || !s.hasFiles(*entry) {
		return nil, err
	}
	certificate, err := tls.LoadX509KeyPair(s.path(entry.stem, certificateSuffix), s.path(entry.stem, keySuffix))
	if err != nil {
		const problem = "holds an identity for this URL whose certificate or key cannot be loaded"
		return nil, s.registry.Unavailable(problem, err)
	}
	return &Identity{Entry: *entry, Certificate: certificate}, nil
}

// Covering returns the narrowest entry that covers target, or nil. Its files may be gone.
func (s *Store) Covering(target Scope) (*Entry, error) {
	records, err := s.registry.Read()
	return narrowest(records, target), err
}

// List returns the entries of a normalized host, or all of them if it is empty, by host, port and path.
func (s *Store) List(host string) (entries []Entry, err error) {
	records, err := s.registry.Read()
	for key, record := range records.All() {
		entry := entryOf(key, record)
		if host == "" || entry.Host == host {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Port, b.Port), cmp.Compare(a.Path, b.Path))
	})
	return entries, err
}

const (
	certificateSuffix = ".crt"
	keySuffix         = ".key"
)

func (s *Store) path(stem, suffix string) string { return filepath.Join(s.folder, stem+suffix) }

// hasFiles is false only when a file is known to be gone; one that cannot be read is an error later.
func (s *Store) hasFiles(entry Entry) bool {
	return !s.isGone(entry.stem, certificateSuffix) && !s.isGone(entry.stem, keySuffix)
}

func (s *Store) isGone(stem, suffix string) bool {
	_, err := os.Stat(s.path(stem, suffix))
	return errors.Is(err, fs.ErrNotExist)
}
