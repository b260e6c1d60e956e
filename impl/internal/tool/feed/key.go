package feed

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
)

// key stands for a few strings. Keys are stored, so how they are made is part of the library's format.
type key int64

func keyOf(parts ...string) key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return key(binary.BigEndian.Uint64(sum[:]))
}

// names are the ways to know an entry again.
type names struct {
	// exact differs if the entry's URL, day or title does.
	exact key
	// post is the same for all that link to one page.
	post key
	// dayAndTitle knows a post in Atom or RSS, which may link to its copy on the web.
	dayAndTitle key
}

func namesOf(entry feed.Entry, p page) names {
	day := entry.Date.Time.Format(time.DateOnly)
	n := names{dayAndTitle: keyOf("title", day, strings.ToLower(entry.Title))}
	if entry.Inline { // it is the same entry once it has moved to an archive
		instant := entry.Date.Time.Format(time.RFC3339)
		n.exact = keyOf("inline", place.Canonical(p.feedURL), entry.ID, instant, entry.Title, entry.Opening)
		n.post = n.exact
		return n
	}
	url := place.Canonical(entry.URL)
	n.exact = keyOf("link", url, day, entry.Title)
	n.post = keyOf("url", url)
	return n
}
