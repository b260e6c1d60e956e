package follow

import (
	"context"
	"errors"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// ErrNotRequested is for a post that is on the web or no text, or whose URL might do something.
var ErrNotRequested = errors.New("not requested")

// HasExcerpt reports whether an entry needs no request for its excerpt.
func (e *Entry) HasExcerpt() bool { return e.Excerpt != feed.Excerpt{} }

// AddExcerpts reads the posts of the entries that have no excerpt yet. For each that still has none, it says why.
func (round *Round) AddExcerpts(ctx context.Context, entries []Entry) ([]error, []resource.PinNotice, error) {
	urls := make([]string, len(entries))
	for i, entry := range entries {
		urls[i] = entry.URL
	}
	failures := make([]error, len(entries))
	notices := make([][]resource.PinNotice, len(entries))
	err := byHost(urls, nil, func(i int) {
		if !entries[i].HasExcerpt() {
			notices[i], failures[i] = round.addExcerpt(ctx, &entries[i])
		}
	})
	return failures, slices.Concat(notices...), err
}

func (round *Round) addExcerpt(ctx context.Context, entry *Entry) ([]resource.PinNotice, error) {
	if entry.Offset > 0 || !feed.AddressOf(entry.URL).IsPlainPage() {
		return nil, ErrNotRequested
	}
	target, err := round.openLink(entry.URL)
	if err != nil {
		return nil, err
	}
	post, err := round.fetch(ctx, target, anonymously)
	defer post.Release()
	if err == nil {
		entry.Excerpt = feed.ExcerptOf(post.Document, entry.Title)
	}
	return post.PinNotices, err
}
