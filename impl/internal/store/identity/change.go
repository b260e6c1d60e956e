package identity

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
)

type draft = jsonfile.Draft[model.Identity]

// CheckVacant refuses a scope that a usable identity already covers.
func (s *Store) CheckVacant(scope Scope) error {
	entry, err := s.Covering(scope)
	if entry != nil && s.hasFiles(*entry) {
		const message = "The identity for %s already covers this URL, and is never replaced."
		return fault.New(model.CodeCertificateExists, message, entry.URL()).WithHint(fault.UseOrRemoveIdentity)
	}
	return err
}

// Add stores a certificate and its key for a vacant scope.
func (s *Store) Add(ctx context.Context, scope Scope, pair tls.Certificate) (Entry, error) {
	certificate, key, err := EncodePEM(pair)
	if err != nil {
		return Entry{}, err
	}
	stem := s.freeStem(pair.Leaf)
	record := newRecord(scope, pair.Leaf, stem)
	err = s.change(ctx, func(registry *draft) error {
		if err := s.CheckVacant(scope); err != nil {
			return err
		}
		if err := s.createFiles(stem, certificate, key); err != nil {
			return s.registry.Unavailable("cannot be written", err)
		}
		if err := s.retireBroken(registry, scope); err != nil {
			return s.registry.Unavailable("cannot be written", err)
		}
		registry.Put(scope.key(), record)
		return registry.Save()
	})
	return entryOf(scope.key(), record), err
}

// freeStem returns a name for a certificate's files: its own, if that is random and not in use.
func (s *Store) freeStem(leaf *x509.Certificate) string {
	name := leaf.Subject.CommonName
	if isRandomName(name) && s.isGone(name, keySuffix) && s.isGone(name, certificateSuffix) {
		return name
	}
	return randomName()
}

func newRecord(scope Scope, leaf *x509.Certificate, stem string) model.Identity {
	return model.Identity{
		Fingerprint: pin.FingerprintOf(leaf.Raw).Prefixed(),
		Subject:     "CN=" + stem, // Python 0.5 drops key_id and finds the files by this name
		Issuer:      leaf.Issuer.String(),
		NotBefore:   model.InstantOf(leaf.NotBefore).String(),
		NotAfter:    model.InstantOf(leaf.NotAfter).String(),
		Host:        scope.Host,
		Port:        scope.Port,
		Path:        scope.Path,
		KeyID:       model.NullableOf(stem),
	}
}

// createFiles writes an identity's files, marked so that they go again unless the registry comes to list them.
func (s *Store) createFiles(stem string, certificate, key []byte) error {
	if err := s.mark(stem, Destroy); err != nil {
		return err
	}
	errKey := jsonfile.Create(s.path(stem, keySuffix), key)
	errCertificate := jsonfile.Create(s.path(stem, certificateSuffix), certificate)
	return errors.Join(errKey, errCertificate)
}

// retireBroken takes out the entry of a vacant scope, which has lost one of its files. The other file is kept.
func (s *Store) retireBroken(registry *draft, scope Scope) error {
	old := narrowest(registry.Records, scope)
	if old == nil || len(old.Path) != len(scope.Path) {
		return nil
	}
	registry.Delete(old.key)
	return s.mark(old.stem, Retire)
}

// Remove takes an entry out of the registry, unless it has been replaced meanwhile,
// and reports whether its key is still in place afterwards.
func (s *Store) Remove(ctx context.Context, entry Entry, disposal Disposal) (keyRemains bool, err error) {
	err = s.change(ctx, func(registry *draft) error {
		record, _ := registry.Get(entry.key)
		if pin.NormalizeFingerprint(record.Fingerprint) != entry.Fingerprint {
			const message = "The identity changed while its removal was being confirmed, so nothing was removed."
			return fault.New(model.CodeFingerprintMismatch, message)
		}
		if err := s.mark(entry.stem, disposal); err != nil {
			return s.registry.Unavailable("cannot be written", err)
		}
		registry.Delete(entry.key)
		return registry.Save()
	})
	return !s.isGone(entry.stem, keySuffix), err
}

// change edits the registry. It first finishes what a crash interrupted, and last what apply began.
func (s *Store) change(ctx context.Context, apply func(*draft) error) error {
	return s.registry.Edit(ctx, func(registry *draft) error {
		s.settle()
		defer s.settle()
		return apply(registry)
	})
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
