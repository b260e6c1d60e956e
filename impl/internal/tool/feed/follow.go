package feed

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
)

var (
	errNoURL = fault.Invalid("This action needs the URL of a site or a feed.")
	errQuery = fault.Invalid("A URL with a query cannot be followed, since what is asked with one is never stored.").
			Then("Follow the page that links to it, or ask for its posts by URL each time.")
	errNotPublic = fault.Invalid("It answered with %v. Only a public page can be followed.", walk.ErrNoPage).
			WithHint(fault.ReadToSeeWhatItIs)
	errNoLog = fault.Invalid("It has neither dated entries nor links, so there is nothing to follow.").
			Then("Give the URL of the site, of its log's index, or of its Atom or RSS feed.")
)

// Follow finds the log at url and stores it. What it has now counts as read.
func (t *Tool) Follow(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	start, err := t.openToFollow(url)
	if err != nil {
		return nil, err
	}
	store, known, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	if earlier, again := findFeed(known, start.URL); again {
		return t.followAgain(ctx, call, store, earlier, start.URL)
	}
	return t.followNew(ctx, call, store, start)
}

func (t *Tool) followNew(
	ctx context.Context, call tool.Call, store *library.Store, start *proto.Target,
) (*model.LibraryUpdate, error) {
	found, err := t.survey(ctx, call, start)
	if err != nil {
		return nil, err
	}
	if err := store.Follow(ctx, found.Feed, found.history()); err != nil {
		return nil, err
	}
	update := followUpdate(call, found.Feed, found.message(call))
	if store.InMemory() {
		update.Message += " The library is in memory, so this lasts only as long as the process."
		update.NextStep = "To keep it, set GOPHER_MCP_LIBRARY_PATH to a file."
	}
	return update, nil
}

// followAgain looks for the feeds of a followed log anew, unless url is only one of them.
func (t *Tool) followAgain(
	ctx context.Context, call tool.Call, store *library.Store, earlier library.Feed, url string,
) (*model.LibraryUpdate, error) {
	if place.Canonical(earlier.URL) != place.Canonical(url) {
		return followUpdate(call, earlier, "That is followed already, as a part of its site."), nil
	}
	start, err := t.open(earlier.URL) // as it was spelled, since posts are known by the URLs of their feeds
	if err != nil {
		return nil, err
	}
	found, err := t.survey(ctx, call, start)
	if err != nil {
		return nil, err
	}
	found.ID = earlier.ID
	if err := store.Follow(ctx, found.Feed, found.postsSince(earlier)); err != nil {
		return nil, err
	}
	feeds, err := store.Feeds(ctx)
	now, _ := findFeed(feeds, earlier.URL)
	return followUpdate(call, now, "That is followed already. Nothing was marked read."), err
}

func (t *Tool) open(url string) (*proto.Target, error) {
	if strings.TrimSpace(url) == "" {
		return nil, errNoURL
	}
	return t.Loader.Open(url, nil)
}

func (t *Tool) openToFollow(url string) (*proto.Target, error) {
	start, err := t.open(url)
	if err == nil && (start.HasQuery || start.Prompt != "") {
		return nil, errQuery
	}
	return start, err
}

func (t *Tool) followed(ctx context.Context) (*library.Store, []library.Feed, error) {
	store, err := t.Library.Open(ctx)
	if err != nil {
		return nil, nil, err
	}
	feeds, err := store.Feeds(ctx)
	return store, feeds, err
}

// findFeed goes by the URL that was followed, or else by those that were found from it.
func findFeed(feeds []library.Feed, url string) (library.Feed, bool) {
	name := place.Canonical(url)
	isSame := func(other string) bool { return place.Canonical(other) == name }
	at := slices.IndexFunc(feeds, func(f library.Feed) bool { return isSame(f.URL) })
	if at < 0 {
		at = slices.IndexFunc(feeds, func(f library.Feed) bool { return slices.ContainsFunc(f.Pages, isSame) })
	}
	if at < 0 {
		return library.Feed{}, false
	}
	return feeds[at], true
}

func followUpdate(call tool.Call, f library.Feed, message string) *model.LibraryUpdate {
	return &model.LibraryUpdate{Message: message, Feed: new(describe(call, f))}
}
