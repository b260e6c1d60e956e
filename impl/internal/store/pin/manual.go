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

// Entry is one pin.
type Entry struct {
	uri.Endpoint
	Fingerprint Fingerprint
	FirstSeen   time.Time
	LastSeen    time.Time
	Expires     *time.Time // nil until a visit has shown it
	Expired     bool
}

// List returns the pins of a normalized host, or all of them if it is empty, by host and port.
func (s *Store) List(host string) ([]Entry, error) {
	pins, err := s.file.Read()
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for key, stored := range pins.All() {
		normalized, _ := uri.NormalizeHost(stored.Host)
		if host == "" || normalized == host {
			entries = append(entries, s.entryOf(key, stored))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Port, b.Port))
	})
	return entries, nil
}

func (s *Store) entryOf(key string, stored model.Pin) Entry {
	entry := Entry{
		Endpoint:    uri.Endpoint{Host: stored.Host, Port: cmp.Or(stored.Port, uri.Gemini.DefaultPort)},
		Fingerprint: NormalizeFingerprint(stored.Fingerprint),
		FirstSeen:   timeOf(stored.FirstSeen),
		LastSeen:    timeOf(s.visits.lastSeen(key, stored)),
		Expired:     hasExpired(stored, time.Now()),
	}
	if expires := stored.Expires.Value; expires != nil {
		entry.Expires = new(timeOf(*expires))
	}
	return entry
}

// timeOf is the inverse of sinceEpoch, in whole seconds and within the years that RFC 3339 can write.
func timeOf(seconds float64) time.Time {
	const year1, year9999 = -62135596800, 253402300799
	seconds = min(max(seconds, year1), year9999)
	return time.Unix(int64(seconds), 0)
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
	if stored != nil && NormalizeFingerprint(stored.Fingerprint) != fingerprint {
		return fault.New(model.CodeFingerprintMismatch, "That is not the pinned fingerprint, so the pin was kept.").
			WithHint(fault.ListPins)
	}
	return nil
}
