package follow

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// key stands for a few strings. Keys are stored, so how they are made is part of the library's format.
type key = int64

func keyOf(parts ...string) key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return key(binary.BigEndian.Uint64(sum[:]))
}

// keys are the ways to know an entry again.
type keys struct {
	// exact differs if the entry's URL, day or title does.
	exact key
	// post is the same for all that link to one page.
	post key
	// dayAndTitle knows a post that has another URL, as in a feed that links to its copy on the web.
	dayAndTitle key
}

func postKey(url string) key { return keyOf("url", feed.NameOf(url)) }

func keysOf(entry feed.Entry, p page) keys {
	day := entry.Date.Time.Format(time.DateOnly)
	k := keys{dayAndTitle: keyOf("title", day, strings.ToLower(entry.Title))}
	if entry.Inline { // it is the same entry once it has moved to an archive
		instant := entry.Date.Time.Format(time.RFC3339)
		k.exact = keyOf("inline", feed.NameOf(p.feedURL), entry.ID, instant, entry.Title, entry.FirstLine)
		k.post = k.exact
		return k
	}
	k.exact = keyOf("link", feed.NameOf(entry.URL), day, entry.Title)
	k.post = postKey(entry.URL)
	return k
}

// postsOf returns all that a page of a followed log lists, each as it would be stored if it were new.
func postsOf(p page, log library.Feed, isNews func(feed.Entry) bool) []library.Post {
	entries := slices.Concat(p.Entries, p.Undated)
	if log.ByLinks {
		entries = append(entries, p.Links...)
	}
	shown := len(entries)
	entries = append(entries, p.repeats...)

	known := make([]keys, len(entries))
	others := make([][]key, len(entries))
	owners := owners{}
	for i, entry := range entries {
		known[i] = keysOf(entry, p)
		if entry.ID != "" {
			others[i] = append(others[i], keyOf("id", p.feedURL, entry.ID))
		}
		if !entry.Inline {
			others[i] = append(others[i], known[i].post)
		}
		owners.add(known[i].exact, append(others[i], known[i].dayAndTitle))
	}

	// A post stays the same when its title or date is corrected, and when its log moves.
	// But a key that two entries of a page have does not tell which is which.
	hasMoved := feed.NameOf(p.url) != feed.NameOf(p.location)
	posts := make([]library.Post, len(entries))
	for i, entry := range entries {
		post := postOf(entry)
		post.Keys = []library.PostKey{{Hash: known[i].exact, Decides: true}}
		for rank, other := range others[i] {
			post.Keys = append(post.Keys, library.PostKey{Hash: other, Decides: rank == 0 && owners.isOne(other)})
		}
		post.TitleDecides = owners.isOne(known[i].dayAndTitle) && (hasMoved || !entry.Date.IsZero())
		if i >= shown {
			post.State = library.Repeat
		} else if !isNews(entry) {
			post.State = library.Read
		}
		posts[i] = post
	}
	return posts
}

// owners holds, for each key, the exact key of the one entry that has it, or else 0.
type owners map[key]key

func (o owners) add(exact key, others []key) {
	for _, other := range others {
		if owner, isTaken := o[other]; isTaken && owner != exact {
			o[other] = 0
		} else {
			o[other] = exact
		}
	}
}

func (o owners) isOne(k key) bool { return o[k] != 0 }

func postOf(entry feed.Entry) library.Post {
	post := library.Post{
		State:      library.Unread,
		Date:       entry.Date.Time,
		Precision:  library.WholeDay,
		Title:      entry.Title,
		URL:        entry.URL,
		FirstChar:  entry.Offset,
		Excerpt:    entry.Excerpt.Text,
		TotalChars: entry.Excerpt.TotalChars,
	}
	switch {
	case entry.Date.IsZero():
		post.Date = time.Now()
		post.Precision = library.FirstSeen
	case entry.Date.Timed:
		post.Precision = library.Exact
	}
	return post
}
