package walk

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
)

// Key stands for a few strings. Keys are stored, so how they are made is part of the library's format.
type Key int64

// KeyOf hashes the parts.
func KeyOf(parts ...string) Key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return Key(binary.BigEndian.Uint64(sum[:]))
}

// Names are the ways to know an entry again.
type Names struct {
	// Exact differs if the entry's URL, day or title does.
	Exact Key
	// Post is the same for all that link to one page.
	Post Key
	// DayAndTitle knows a post in Atom or RSS, which may link to its copy on the web.
	DayAndTitle Key
}

// NamesOf names an entry of a page.
func NamesOf(entry feed.Entry, p Page) Names {
	day := entry.Date.Time.Format(time.DateOnly)
	n := Names{DayAndTitle: KeyOf("title", day, strings.ToLower(entry.Title))}
	if entry.Inline { // it is the same entry once it has moved to an archive
		instant := entry.Date.Time.Format(time.RFC3339)
		n.Exact = KeyOf("inline", place.Canonical(p.FeedURL), entry.ID, instant, entry.Title, entry.Opening)
		n.Post = n.Exact
		return n
	}
	url := place.Canonical(entry.URL)
	n.Exact = KeyOf("link", url, day, entry.Title)
	n.Post = KeyOf("url", url)
	return n
}
