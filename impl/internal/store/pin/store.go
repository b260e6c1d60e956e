// Package pin pins each server's certificate on first use, in tofu.json.
package pin

import (
	"context"
	"crypto/x509"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Store is safe to share between goroutines and between processes.
type Store struct {
	file          *jsonfile.File[model.Pin]
	rejectExpired bool
	visits        visits
}

// Open touches nothing on disk.
func Open(path string, rejectExpired bool) *Store {
	return &Store{file: jsonfile.Open(path, "pin store", isComplete), rejectExpired: rejectExpired}
}

func isComplete(stored model.Pin) bool { return stored.Host != "" && stored.Fingerprint != "" }

// Check refuses a chain that may not be trusted. It runs inside the handshake and writes
// nothing, because the server has not yet proved that it holds the key.
func (s *Store) Check(at uri.Endpoint, chain []*x509.Certificate) error {
	pins, err := s.file.Read()
	if err != nil {
		return err
	}
	_, stored := find(pins, at)
	_, err = s.judge(at, stored, chain)
	return err
}

// Accept records the chain of a finished handshake, and returns what the caller should know about it.
// It judges again, since another process may have pinned the host meanwhile.
func (s *Store) Accept(ctx context.Context, at uri.Endpoint, chain []*x509.Certificate) (notice string, err error) {
	pins, err := s.file.Read()
	if err != nil {
		return "", err
	}
	key, stored := find(pins, at)
	found, err := s.judge(at, stored, chain)
	if err != nil {
		return "", err
	}
	switch found {
	case matchesPin:
		s.noteVisit(key, *stored)
	case matchesBarePin: // the pin already covers this visit, so a busy store does not delay or fail it
		brief, stop := context.WithTimeout(ctx, briefWait)
		defer stop()
		_, _ = s.record(brief, at, chain)
	default:
		found, err = s.record(ctx, at, chain)
		if err != nil {
			return "", err
		}
	}
	notice = found.notice()
	if expiry := chain[0].NotAfter; time.Now().After(expiry) {
		notice += " The certificate expired on " + expiry.UTC().Format(time.DateOnly) + "."
	}
	return strings.TrimSpace(notice), nil
}

// record pins a chain, if it may still be trusted once the file is locked.
func (s *Store) record(ctx context.Context, at uri.Endpoint, chain []*x509.Certificate) (found verdict, err error) {
	leaf := chain[0]
	vouched := isVouchedFor(at.Host, chain)
	err = s.file.Edit(ctx, func(pins *jsonfile.Draft[model.Pin]) (err error) {
		key, old := find(pins.Records, at)
		found, err = s.judge(at, old, chain)
		if err != nil || found == matchesPin {
			return err
		}
		updated := newPin(at, FingerprintOf(leaf.Raw), old)
		updated.Expires = model.NullableOf(sinceEpoch(leaf.NotAfter))
		updated.PublicKey = string(FingerprintOf(leaf.RawSubjectPublicKeyInfo))
		updated.CAVerified = &vouched
		pins.Put(key, updated)
		return pins.Save()
	})
	return found, err
}

// newPin returns a bare pin. It keeps the first visit of the one that it replaces, if any.
func newPin(at uri.Endpoint, fingerprint Fingerprint, old *model.Pin) model.Pin {
	now := sinceEpoch(time.Now())
	firstSeen := now
	if old != nil {
		firstSeen = old.FirstSeen
	}
	return model.Pin{
		Host:        at.Host,
		Port:        at.Port,
		Fingerprint: string(fingerprint),
		FirstSeen:   firstSeen,
		LastSeen:    now,
		Expires:     model.NullableOf(0.0),
	}
}

// find returns an endpoint's key, and its pin if it has one.
func find(pins jsonfile.Records[model.Pin], at uri.Endpoint) (string, *model.Pin) {
	port := ":" + strconv.Itoa(at.Port)
	unicodeHost, _ := idna.ToUnicode(at.Host) // the Python server keys a host as it was typed
	for _, key := range []string{at.Host + port, unicodeHost + port} {
		if stored, ok := pins.Get(key); ok {
			return key, &stored
		}
	}
	return at.Host + port, nil
}
