package pin

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// DefaultPort is Gemini's, which the stores assume where a record has none.
const DefaultPort = 1965

// List returns the pins of a normalized host, or all of them if it is empty, by host and port.
func (s *Store) List(host string) ([]model.TrustEntry, error) {
	pins, err := s.file.Read()
	if err != nil {
		return nil, err
	}
	var entries []model.TrustEntry
	for key, stored := range pins.All() {
		if normalized, _ := uri.NormalizeHost(stored.Host); host != "" && normalized != host {
			continue
		}
		entry := model.TrustEntry{
			Host:        stored.Host,
			Port:        cmp.Or(stored.Port, DefaultPort),
			Fingerprint: string(Canonical(stored.Fingerprint)),
			FirstSeen:   instant(stored.FirstSeen),
			LastSeen:    instant(s.visits.lastSeen(key, stored)),
			Expired:     hasExpired(stored, time.Now()),
		}
		if expires := stored.Expires.Value; expires != nil {
			entry.Expires = new(instant(*expires))
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b model.TrustEntry) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Port, b.Port))
	})
	return entries, nil
}

// instant stays within the years that the wire can write.
func instant(seconds float64) model.Instant {
	const year1, year9999 = -62135596800, 253402300799
	seconds = min(max(seconds, year1), year9999)
	return model.InstantOf(time.Unix(int64(seconds), 0))
}

// Pin trusts a fingerprint that a person vouches for. The next matching visit fills in the key and the expiry.
func (s *Store) Pin(ctx context.Context, at uri.Endpoint, fingerprint Fingerprint) error {
	return s.file.Edit(ctx, func(pins *jsonfile.Draft[model.Pin]) error {
		key, old := find(pins.Records, at)
		pins.Put(key, newPin(at, fingerprint, old))
		return pins.Save()
	})
}

// Holds reports whether an endpoint has a pin. It is an error if the pin has another fingerprint.
func (s *Store) Holds(at uri.Endpoint, fingerprint Fingerprint) (bool, error) {
	pins, err := s.file.Read()
	if err != nil {
		return false, err
	}
	_, stored := find(pins, at)
	return stored != nil, checkFingerprint(stored, fingerprint)
}

// Remove forgets an endpoint's pin if it still has that fingerprint.
func (s *Store) Remove(ctx context.Context, at uri.Endpoint, fingerprint Fingerprint) (removed bool, err error) {
	err = s.file.Edit(ctx, func(pins *jsonfile.Draft[model.Pin]) error {
		key, stored := find(pins.Records, at)
		if stored == nil {
			return nil
		}
		if err := checkFingerprint(stored, fingerprint); err != nil {
			return err
		}
		pins.Delete(key)
		removed = true
		return pins.Save()
	})
	return removed, err
}

// checkFingerprint refuses a pin that has another fingerprint. No pin at all is no error.
func checkFingerprint(stored *model.Pin, fingerprint Fingerprint) error {
	if stored != nil && Canonical(stored.Fingerprint) != fingerprint {
		return fault.New(model.CodeFingerprintMismatch, "That is not the pinned fingerprint, so the pin was kept.").
			WithHint(fault.ListPins)
	}
	return nil
}
