package feed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var (
	errNoURL = fault.Invalid("This action needs the URL of a site or a feed.")
	errQuery = fault.Invalid("A URL with a query cannot be followed, since what is asked with one is never stored.").
			Then("Follow the page that links to it, or ask for its posts by URL each time.")
)

// Follow finds the log at url and stores it. What it has now counts as read.
func (t *Tool) Follow(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	start, err := t.openToFollow(url)
	if err != nil {
		return nil, err
	}
	store, logs, err := t.Follower.Followed(ctx)
	if err != nil {
		return nil, err
	}
	if log, isFollowed := logs.ByName()[feed.NameOf(start.URL)]; isFollowed {
		return t.followAgain(ctx, call, store, log)
	}

	log, outcome, err := t.newRound(call).Follow(ctx, store, start)
	if err != nil {
		return nil, err
	}
	update := &model.LibraryUpdate{Feed: new(describe(call, log))}
	update.Message = fmt.Sprintf("The log is now followed. Its present entries count as read: %d.", outcome.Entries)
	if log.ByLinks {
		update.Message = "It is followed. It has no dates, so from now on each new link on it counts as an entry."
	}
	if outcome.Failures != nil {
		update.Message += " " + failureNote(outcome)
	}
	if store.InMemory() {
		update.Message += " The library is in memory, so this lasts only as long as the process."
		update.NextStep = "To keep it, set GOPHER_MCP_LIBRARY_PATH to a file."
	}
	return update, nil
}

// followAgain only checks the log.
func (t *Tool) followAgain(
	ctx context.Context, call tool.Call, store *library.Store, log library.Feed,
) (*model.LibraryUpdate, error) {
	if _, err := t.newRound(call).Check(ctx, store, follow.Followed{log}, time.Time{}); err != nil {
		return nil, err
	}
	_, logs, err := t.Follower.Followed(ctx)
	log = logs.ByName()[feed.NameOf(log.URL)]
	const message = "That is followed already. Nothing was marked read."
	return &model.LibraryUpdate{Message: message, Feed: new(describe(call, log))}, err
}

func (t *Tool) open(url string) (*proto.Target, error) {
	if strings.TrimSpace(url) == "" {
		return nil, errNoURL
	}
	return t.Follower.Loader.Open(url, nil)
}

func (t *Tool) openToFollow(url string) (*proto.Target, error) {
	start, err := t.open(url)
	if err == nil && start.HasQuery {
		return nil, errQuery
	}
	return start, err
}

// Followed describes the logs that the settings allow, in the order of their URLs.
func (t *Tool) Followed(ctx context.Context, call tool.Call) (described []model.LibraryFeed, err error) {
	_, logs, err := t.Follower.Followed(ctx)
	for _, log := range t.Follower.Allowed(logs) {
		described = append(described, describe(call, log))
	}
	slices.SortFunc(described, func(a, b model.LibraryFeed) int { return strings.Compare(a.URL, b.URL) })
	return described, err
}

func describe(call tool.Call, log library.Feed) model.LibraryFeed {
	described := model.LibraryFeed{
		URL:       call.Budget.Quote(log.URL),
		Title:     log.Title,
		Unread:    log.Unread,
		CheckedAt: model.InstantOf(log.CheckedAt),
	}
	if !slices.Equal(log.Pages, []string{log.URL}) {
		described.Used = quoteAll(log.Pages, call.Budget)
	}
	return described
}

// Unfollow forgets a log and its posts, whatever the settings now say of its server.
func (t *Tool) Unfollow(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	target, err := t.open(url)
	if err != nil {
		return nil, err
	}
	store, logs, err := t.Follower.Followed(ctx)
	if err != nil {
		return nil, err
	}
	log, isFollowed := logs.ByName()[feed.NameOf(target.URL)]
	if !isFollowed || target.HasQuery {
		const message = "That is not followed, so nothing was removed."
		return &model.LibraryUpdate{Message: message, NextStep: call.Word(fault.ListLibrary)}, nil
	}
	if err := store.Unfollow(ctx, log); err != nil {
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
	store, err := t.Follower.Library.Open(ctx)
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
