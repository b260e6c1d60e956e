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
	complete := func(pin model.Pin) bool { return pin.Host != "" && pin.Fingerprint != "" }
	return &Store{file: jsonfile.Open(path, "pin store", complete), rejectExpired: rejectExpired}
}

// Check refuses a chain that may not be trusted. It runs inside the handshake and writes
// nothing, because the server has not yet proved that it holds the key.
func (s *Store) Check(at uri.Endpoint, chain []*x509.Certificate) error {
	_, _, _, err := s.consult(at, chain)
	return err
}

// Accept records the chain of a finished handshake, and returns what the caller should know about it.
// It judges again, since another process may have pinned the host meanwhile.
func (s *Store) Accept(ctx context.Context, at uri.Endpoint, chain []*x509.Certificate) (notice string, err error) {
	key, pin, verdict, err := s.consult(at, chain)
	switch {
	case err != nil:
		return "", err
	case verdict == matches:
		s.noteVisit(key, *pin)
	case verdict == incomplete: // the pin already vouches for this visit, so a busy store does not delay or fail it
		brief, stop := context.WithTimeout(ctx, briefWait)
		defer stop()
		_, _ = s.record(brief, at, chain)
	default:
		if verdict, err = s.record(ctx, at, chain); err != nil {
			return "", err
		}
	}
	notice = notices[verdict]
	if leaf := chain[0]; time.Now().After(leaf.NotAfter) {
		notice = strings.TrimSpace(notice + " The certificate expired on " + leaf.NotAfter.UTC().Format(time.DateOnly) + ".")
	}
	return notice, nil
}

func (s *Store) consult(at uri.Endpoint, chain []*x509.Certificate) (key string, pin *model.Pin, verdict standing, err error) {
	pins, err := s.file.Read()
	if err != nil {
		return "", nil, 0, err
	}
	key, pin = find(pins, at)
	verdict, err = s.judge(at, pin, chain)
	return key, pin, verdict, err
}

func (s *Store) record(ctx context.Context, at uri.Endpoint, chain []*x509.Certificate) (verdict standing, err error) {
	leaf, vouched := chain[0], verifies(at.Host, chain)
	err = s.file.Edit(ctx, func(pins *jsonfile.Draft[model.Pin]) (err error) {
		key, old := find(pins.Records, at)
		if verdict, err = s.judge(at, old, chain); err != nil || verdict == matches {
			return err
		}
		pin := newPin(at, FingerprintOf(leaf.Raw), old)
		pin.Expires = model.NullableOf(sinceEpoch(leaf.NotAfter))
		pin.PublicKey, pin.CAVerified = string(FingerprintOf(leaf.RawSubjectPublicKeyInfo)), &vouched
		pins.Put(key, pin)
		return pins.Save()
	})
	return verdict, err
}

func newPin(at uri.Endpoint, fingerprint Fingerprint, old *model.Pin) model.Pin {
	now := sinceEpoch(time.Now())
	pin := model.Pin{Host: at.Host, Port: at.Port, Fingerprint: string(fingerprint), FirstSeen: now, LastSeen: now, Expires: model.NullableOf(0.0)}
	if old != nil {
		pin.FirstSeen = old.FirstSeen
	}
	return pin
}

// find returns an endpoint's key, and its pin if it has one.
func find(pins jsonfile.Records[model.Pin], at uri.Endpoint) (string, *model.Pin) {
	port := ":" + strconv.Itoa(at.Port)
	unicodeHost, _ := idna.ToUnicode(at.Host) // stores exist that are keyed this way
	for _, key := range []string{at.Host + port, unicodeHost + port} {
		if pin, ok := pins.Get(key); ok {
			return key, &pin
		}
	}
	return at.Host + port, nil
}
