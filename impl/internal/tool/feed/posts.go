package feed

import (
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
)

// postsOf returns all that a page of a followed feed lists, each as it would be if it were new.
func postsOf(p walk.Page, followed library.Feed) []library.Post {
	entries := slices.Concat(p.Entries, p.Undated)
	if followed.ByLinks {
		entries = append(entries, p.Links...)
	}
	shown := len(entries)
	entries = append(entries, p.Repeats...)

	now := time.Now()
	posts := make([]library.Post, len(entries))
	holders := map[int64]int64{} // the exact key of the first entry with each key
	shared := map[int64]bool{}
	for i, entry := range entries {
		post := postOf(entry, p, now)
		switch {
		case i >= shown:
			post.State = library.Repeat
		case p.IsArchive && entry.Date.Time.Before(followed.HistoryEnds):
			post.State = library.Read
		}
		for _, key := range post.Keys {
			holder, held := holders[key.Hash]
			shared[key.Hash] = shared[key.Hash] || held && holder != post.Keys[0].Hash
			holders[key.Hash] = post.Keys[0].Hash
		}
		posts[i] = post
	}

	// A URL or a date that two entries of a page have does not tell which is which.
	for _, post := range posts {
		for i, key := range post.Keys {
			post.Keys[i].Decides = key.Decides && !shared[key.Hash]
		}
	}
	return posts
}

func postOf(entry feed.Entry, p walk.Page, now time.Time) library.Post {
	post := library.Post{
		Keys:      keysOf(entry, p),
		State:     library.Unread,
		Date:      entry.Date.Time,
		Precision: library.WholeDay,
		Title:     entry.Title,
		URL:       entry.URL,
		FirstChar: entry.Offset,
	}
	switch {
	case entry.Date.IsZero():
		post.Date = now
		post.Precision = library.FirstSeen
	case entry.Date.Timed:
		post.Precision = library.Exact
	}
	return post
}

// keysOf lets a post stay the same when its title or date is corrected: it is known by its ID, or else by its URL.
func keysOf(entry feed.Entry, p walk.Page) []library.PostKey {
	n := walk.NamesOf(entry, p)
	keys := []library.PostKey{{Hash: int64(n.Exact), Decides: true}}
	if entry.ID != "" {
		keys = append(keys, library.PostKey{Hash: int64(walk.KeyOf("id", p.FeedURL, entry.ID)), Decides: true})
	}
	if !entry.Inline {
		keys = append(keys, library.PostKey{Hash: int64(n.Post), Decides: entry.ID == ""})
	}
	return keys
}

func entryOfPost(post library.ListedPost) model.Entry {
	entry := entryOf(feed.Entry{
		Date:   date.Date{Time: post.Date, Timed: post.Precision == library.Exact},
		Title:  post.Title,
		URL:    post.URL,
		Offset: post.FirstChar,
	}, post.FeedURL)
	if post.Precision == library.FirstSeen {
		entry.Undated = new(true)
	}
	if post.State == library.Read {
		entry.Read = new(true)
	}
	return entry
}
