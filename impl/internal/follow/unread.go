package follow

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// Unread lists the stored posts of logs that are unread. If the range has a start, it lists the read ones too.
func Unread(ctx context.Context, store *library.Store, logs Followed, wanted Selection) (List, error) {
	query := library.PostQuery{
		IncludeRead: !wanted.Since.IsZero(),
		Since:       wanted.Since,
		Until:       wanted.Until,
		Offset:      wanted.Offset,
		Limit:       wanted.End() - wanted.Offset,
	}
	for _, log := range logs {
		query.Feeds = append(query.Feeds, log.ID)
	}
	posts, total, err := store.Posts(ctx, query)

	list := List{Total: total}
	for _, post := range posts {
		list.Entries = append(list.Entries, Entry{
			Entry: feed.Entry{
				Date:    date.Date{Time: post.Date, Timed: post.Precision == library.Exact},
				Title:   post.Title,
				URL:     post.URL,
				Offset:  post.FirstChar,
				Excerpt: feed.Excerpt{Text: post.Excerpt, TotalChars: post.TotalChars},
			},
			FeedURL:   post.FeedURL,
			IsRead:    post.State == library.Read,
			FirstSeen: post.Precision == library.FirstSeen,
			key:       post.Keys[0].Hash,
		})
	}
	return list, err
}

// NewMark returns a name for exactly the unread ones among some entries, or "" if there are none.
func NewMark(ctx context.Context, store *library.Store, entries []Entry) (string, error) {
	var unread []key
	for _, entry := range entries {
		if !entry.IsRead {
			unread = append(unread, entry.key)
		}
	}
	if unread == nil {
		return "", nil
	}
	return store.NewMark(ctx, unread)
}
