package follow

import (
	"context"
	"errors"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
)

// ErrNotRequested is for a post that is on the web or no text, or whose URL might do something.
var ErrNotRequested = errors.New("not requested")

// HasExcerpt reports whether an entry needs no request for its excerpt.
func (e *Entry) HasExcerpt() bool { return e.Excerpt != feed.Excerpt{} }

// AddExcerpts reads the posts of the entries that have no excerpt yet. For each that still has none, it says why.
// The Outcome has only the news about certificates.
func (v *Visit) AddExcerpts(ctx context.Context, entries []Entry) ([]error, Outcome, error) {
	urls := make([]string, len(entries))
	for i, entry := range entries {
		urls[i] = entry.URL
	}
	failures := make([]error, len(entries))
	posts := make([]Outcome, len(entries))
	err := byHost(urls, nil, func(i int) {
		if !entries[i].HasExcerpt() {
			failures[i] = v.addExcerpt(ctx, &entries[i], &posts[i])
		}
	})

	var all Outcome
	for _, post := range posts {
		all.PinNotices = append(all.PinNotices, post.PinNotices...)
	}
	return failures, all, err
}

func (v *Visit) addExcerpt(ctx context.Context, entry *Entry, outcome *Outcome) error {
	if entry.Offset > 0 || !feed.AddressOf(entry.URL).IsPlainPage() {
		return ErrNotRequested
	}
	target, err := v.openLink(entry.URL)
	if err != nil {
		return err
	}
	post, err := v.fetch(ctx, target, anonymously)
	defer post.Release()
	outcome.noteFetch(post)
	if err == nil {
		entry.Excerpt = feed.ExcerptOf(post.Document, entry.Title)
	}
	return err
}
