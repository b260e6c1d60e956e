package identity

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Entry is what the registry knows of an identity. It holds no key.
type Entry struct {
	Scope
	Fingerprint pin.Fingerprint
	NotBefore   string
	NotAfter    string

	key  string // in the registry
	stem string // its files' name, without the suffix
}

func entryOf(key string, record model.Identity) Entry {
	host, _ := uri.NormalizeHost(record.Host)
	endpoint := uri.Endpoint{Host: cmp.Or(host, record.Host), Port: cmp.Or(record.Port, uri.Gemini.DefaultPort)}
	path := "/" + strings.TrimPrefix(record.Path, "/")
	return Entry{
		Scope:       Scope{Endpoint: endpoint, Path: path},
		Fingerprint: pin.NormalizeFingerprint(record.Fingerprint),
		NotBefore:   record.NotBefore,
		NotAfter:    record.NotAfter,
		key:         key,
		stem:        stemOf(record),
	}
}

// stemOf names a record's files, always inside the store.
func stemOf(record model.Identity) string {
	stem := record.KeyID.Get()
	for part := range strings.SplitSeq(record.Subject, ",") {
		if name, ok := strings.CutPrefix(strings.TrimSpace(part), "CN="); ok {
			stem = cmp.Or(stem, name)
		}
	}
	if !filepath.IsLocal(stem) || stem != filepath.Base(stem) {
		return "unknown"
	}
	return stem
}

// Expired reports whether the certificate's end has passed.
// A date that cannot be read counts as not expired, so that nobody destroys a key over it.
func (e Entry) Expired() bool {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
		if end, err := time.Parse(layout, e.NotAfter); err == nil {
			return !end.After(time.Now())
		}
	}
	return false
}

// narrowest returns the entry with the longest scope that covers target, or nil.
func narrowest(records jsonfile.Records[model.Identity], target Scope) (best *Entry) {
	for key, record := range records.All() {
		entry := entryOf(key, record)
		if !entry.Covers(target) {
			continue
		}
		if best == nil || len(entry.Path) > len(best.Path) {
			best = &entry
		}
	}
	return best
}
