package feed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Followed describes the feeds that the settings allow, in the order of their URLs.
func (t *Tool) Followed(ctx context.Context, call tool.Call) ([]model.LibraryFeed, error) {
	_, feeds, err := t.followed(ctx)
	slices.SortFunc(feeds, func(a, b library.Feed) int { return strings.Compare(a.URL, b.URL) })
	var described []model.LibraryFeed
	for _, f := range feeds {
		if t.allows(f) {
			described = append(described, describe(call, f))
		}
	}
	return described, err
}

func (t *Tool) allows(f library.Feed) bool { return t.Allows(serverOf(f), f.Media) }

func serverOf(f library.Feed) string {
	parts := uri.Split(f.Pages[0])
	return parts.Scheme + ":" + parts.Authority
}

func describe(call tool.Call, f library.Feed) model.LibraryFeed {
	described := model.LibraryFeed{
		URL:       call.Budget.Quote(f.URL),
		Title:     f.Title,
		Unread:    f.Unread,
		CheckedAt: model.InstantOf(f.CheckedAt),
	}
	if !slices.Equal(f.Pages, []string{f.URL}) {
		for _, url := range f.Pages {
			described.Used = append(described.Used, call.Budget.Quote(url))
		}
	}
	return described
}

// Unfollow forgets a feed and its posts, whatever the settings now say of its server.
func (t *Tool) Unfollow(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	target, err := t.open(url)
	if err != nil {
		return nil, err
	}
	store, feeds, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	f, found := findFeed(feeds, target.URL)
	if !found || target.HasQuery {
		update := &model.LibraryUpdate{Message: "That is not followed, so nothing was removed."}
		update.NextStep = call.Word(fault.ListLibrary)
		return update, nil
	}
	if err := store.Unfollow(ctx, f); err != nil {
		return nil, err
	}
	return &model.LibraryUpdate{Message: "It is no longer followed."}, nil
}

// MarkRead marks exactly the entries that came with a mark. Doing it twice does no harm.
func (t *Tool) MarkRead(ctx context.Context, mark string) (*model.LibraryUpdate, error) {
	mark = strings.ToLower(uri.Unwrap(mark))
	if mark == "" {
		return nil, fault.Invalid("This action needs the mark of a list of unread entries.").WithHint(fault.ListUnread)
	}
	store, err := t.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	marked, left, err := store.MarkRead(ctx, mark)
	if errors.Is(err, library.ErrUnknownMark) {
		return nil, fault.Invalid("That mark is unknown or too old, so nothing was marked.").WithHint(fault.ListUnread)
	}
	if err != nil {
		return nil, err
	}
	return &model.LibraryUpdate{Message: fmt.Sprintf("Entries marked read: %d. Still unread: %d.", marked, left)}, nil
}
