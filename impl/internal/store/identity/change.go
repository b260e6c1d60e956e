package identity

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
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

type draft = jsonfile.Draft[model.Identity]

// CheckVacant refuses a scope that a usable identity already covers.
func (s *Store) CheckVacant(scope Scope) error {
	entry, err := s.Covering(scope)
	if entry != nil && s.hasFiles(*entry) {
		return fault.New(model.CodeCertificateExists, "The identity for %s already covers this URL, and is never replaced.", entry.URL()).
			Then("Use that identity, or remove it first if the user wants a new one.")
	}
	return err
}

// Add stores a certificate and its key for a vacant scope.
func (s *Store) Add(ctx context.Context, scope Scope, pair tls.Certificate) (Entry, error) {
	certificate, key, err := EncodePEM(pair)
	if err != nil {
		return Entry{}, err
	}
	// Python 0.5 drops key_id and finds the files by the subject's CN, so the two must agree.
	leaf := pair.Leaf
	stem := leaf.Subject.CommonName
	if !isRandomName(stem) || !s.isGone(stem, keySuffix) || !s.isGone(stem, certificateSuffix) {
		stem = randomName()
	}
	record := model.Identity{
		Fingerprint: pin.FingerprintOf(leaf.Raw).Prefixed(), Subject: "CN=" + stem, Issuer: leaf.Issuer.String(),
		NotBefore: model.InstantOf(leaf.NotBefore).String(), NotAfter: model.InstantOf(leaf.NotAfter).String(),
		Host: scope.Host, Port: scope.Port, Path: scope.Path, KeyID: model.NullableOf(stem),
	}
	return entryOf(scope.key(), record), s.change(ctx, func(registry *draft) error {
		if err := s.CheckVacant(scope); err != nil {
			return err
		}
		err := s.mark(stem, Destroy)
		if err == nil {
			err = errors.Join(jsonfile.Create(s.path(stem, keySuffix), key), jsonfile.Create(s.path(stem, certificateSuffix), certificate))
		}
		// An entry that lost one of its files may be replaced, but what is left of it is kept.
		if old := narrowest(registry.Records, scope); err == nil && old != nil && len(old.Path) == len(scope.Path) {
			registry.Delete(old.key)
			err = s.mark(old.stem, Retire)
		}
		if err != nil {
			return s.registry.Unavailable("cannot be written", err)
		}
		registry.Put(scope.key(), record)
		return registry.Save()
	})
}

// Remove takes an entry out of the registry, unless it has been replaced meanwhile,
// and reports whether its key is still in place afterwards.
func (s *Store) Remove(ctx context.Context, entry Entry, fate Fate) (keyRemains bool, err error) {
	err = s.change(ctx, func(registry *draft) error {
		if record, _ := registry.Get(entry.key); pin.Canonical(record.Fingerprint) != entry.Fingerprint {
			return fault.New(model.CodeFingerprintMismatch, "The identity changed while its removal was being confirmed, so nothing was removed.")
		}
		if err := s.mark(entry.stem, fate); err != nil {
			return s.registry.Unavailable("cannot be written", err)
		}
		registry.Delete(entry.key)
		return registry.Save()
	})
	return !s.isGone(entry.stem, keySuffix), err
}

func (s *Store) change(ctx context.Context, apply func(*draft) error) error {
	return s.registry.Edit(ctx, func(registry *draft) error {
		s.settle()
		defer s.settle()
		return apply(registry)
	})
}

func (s *Store) mark(stem string, fate Fate) error {
	return os.WriteFile(s.path(stem, string(fate)), nil, 0o600)
}

// settle carries out each marker by the registry as it is on disk. The caller holds the lock.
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
			if err := errors.Join(s.dispose(stem+keySuffix, fate), s.dispose(stem+certificateSuffix, fate)); err != nil {
				slog.Error("the files of a removed identity remain", "error", err)
				continue
			}
		}
		_ = os.Remove(s.path(stem, string(fate)))
	}
}

func (s *Store) dispose(name string, fate Fate) error {
	path, removed := filepath.Join(s.folder, name), filepath.Join(s.folder, RemovedFolder)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if fate == Destroy {
		return os.Remove(path)
	}
	if err := os.MkdirAll(removed, 0o700); err != nil {
		return err
	}
	return os.Rename(path, filepath.Join(removed, name))
}

const nameBytes = 16

func randomName() string {
	var name [nameBytes]byte
	_, _ = rand.Read(name[:]) // it never fails
	return hex.EncodeToString(name[:])
}

func isRandomName(name string) bool {
	decoded, err := hex.DecodeString(name)
	return err == nil && len(decoded) == nameBytes
}
