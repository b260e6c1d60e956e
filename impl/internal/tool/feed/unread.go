package feed

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// unread checks the followed feeds, and lists what is unread. It marks nothing, so a lost reply loses no post.
func (t *Tool) unread(ctx context.Context, call tool.Call, wanted selection) (*model.Feed, error) {
	store, feeds, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	if len(feeds) == 0 {
		return &model.Feed{NextStep: call.Word(fault.FollowFirst)}, nil
	}

	// A later offset goes on in the list that the first call made.
	r := newReport(call, nil)
	if wanted.offset == 0 || wanted.refresh || call.ForPerson {
		if r, err = t.checkAll(ctx, call, store, feeds, wanted); err != nil {
			return nil, err
		}
	}

	posts, total, err := store.Posts(ctx, t.queryFor(feeds, wanted))
	if err != nil {
		return nil, err
	}
	entries := make([]model.Entry, len(posts))
	for i, post := range posts {
		entries[i] = entryOfPost(post)
	}
	isUnread := func(post library.ListedPost) bool { return post.State == library.Unread }
	if slices.ContainsFunc(posts, isUnread) {
		r.Mark = strings.Repeat("0", library.MarkLength) // keeps its room
		if !call.ForPerson {                             // whose command marks them itself
			r.advise(call.Word(fault.MarkRead))
		}
	}
	r.fill(entries, total, wanted)

	var shown []int64
	for _, post := range posts[:len(r.Entries)] {
		if isUnread(post) {
			shown = append(shown, post.Keys[0].Hash)
		}
	}
	if r.Mark != "" {
		r.Mark, err = store.NewMark(ctx, shown)
	}
	return r.Feed, err
}

func (t *Tool) queryFor(feeds []library.Feed, wanted selection) library.PostQuery {
	query := library.PostQuery{
		IncludeRead: !wanted.Since.IsZero(),
		Since:       wanted.Since,
		Until:       wanted.Until,
		Offset:      wanted.offset,
		Limit:       wanted.end() - wanted.offset,
	}
	for _, f := range feeds {
		if t.allows(f) {
			query.Feeds = append(query.Feeds, f.ID)
		}
	}
	return query
}
