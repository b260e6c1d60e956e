package feed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

var (
	errNoURL = fault.Invalid("This action needs the URL of a site or a feed.")
	errQuery = fault.Invalid("A URL with a query cannot be followed, since what is asked with one is never stored.").
			Then("Follow the page that links to it, or ask for its posts by URL each time.")
	errNotPublic = fault.Invalid("It answered with %v. Only a page that anyone can read can be followed.", errNoPage).
			WithHint(fault.ReadToSeeWhatItIs)
	errNoLog = fault.Invalid("It has neither dated entries nor links, so there is nothing to follow.").
			Then("Give the URL of the site, of its log's index, or of its Atom or RSS feed.")
)

// Follow finds the log at url and stores it. What it has now counts as read. Following it again looks for
// its feeds again, and leaves unread what is.
func (t *Tool) Follow(ctx context.Context, call tool.Call, url string) (*model.LibraryUpdate, error) {
	start, err := t.open(url)
	if err != nil {
		return nil, err
	}
	if start.HasQuery || start.Prompt != "" {
		return nil, errQuery
	}
	store, known, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	earlier, again := findFeed(known, start.URL)
	if again && place.Canonical(earlier.URL) != place.Canonical(start.URL) {
		return followUpdate(call, earlier, "That is followed already, as a part of its site."), nil
	}

	found, err := t.survey(ctx, call, start)
	if err != nil {
		return nil, err
	}
	if again {
		found.URL = earlier.URL
	}
	if err := store.Follow(ctx, found.Feed, found.posts(earlier)); err != nil {
		return nil, err
	}
	if again {
		_, known, err = t.followed(ctx)
		now, _ := findFeed(known, start.URL)
		return followUpdate(call, now, "That is followed already. Nothing was marked read."), err
	}
	update := followUpdate(call, found.Feed, found.message(call))
	if store.InMemory() {
		update.Message += " The library is in memory, so this lasts only as long as the process."
		update.NextStep = "To keep it, set GOPHER_MCP_LIBRARY_PATH to a file."
	}
	return update, nil
}

func (t *Tool) open(url string) (*proto.Target, error) {
	if strings.TrimSpace(url) == "" {
		return nil, errNoURL
	}
	return t.Loader.Open(url, nil)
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

// survey is a log as it is today, with all the archives that there was time for.
type survey struct {
	library.Feed
	outcome outcome
	pages   []page
}

func (t *Tool) survey(ctx context.Context, call tool.Call, start *proto.Target) (*survey, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()

	s := &survey{Feed: library.Feed{URL: start.URL, CheckedAt: time.Now()}}
	var undated []page
	w := t.newWalk(call, start.URL, false)
	w.options.Anonymous = true
	w.takeUndated = func(p page) { undated = append(undated, p) }
	w.take = func(p page) error {
		p.Links = nil
		s.pages = append(s.pages, p)
		return nil
	}
	w.discover(requests, start)
	s.outcome = w.outcome
	s.Pages = w.used
	s.CaughtUpTo = w.caughtUpTo()
	if w.unreadPages != nil {
		s.HistoryEnds = s.CaughtUpTo
	}

	switch failed := slices.IndexFunc(w.failures, mayRecover); {
	case errors.Is(w.err, errNoPage):
		return nil, errNotPublic
	case w.err != nil:
		return nil, faultOf(w.err, call.Word)
	case w.used != nil:
	case failed >= 0: // the log may be there
		return nil, faultOf(w.failures[failed], call.Word)
	case undated == nil:
		return nil, errNoLog
	default:
		s.ByLinks = true
		s.pages = undated
		for _, p := range undated {
			s.Pages = append(s.Pages, p.url)
		}
	}
	s.Title = s.pages[0].Title
	s.Media = s.pages[0].media
	return s, nil
}

// posts counts them all as read, but for the news on pages that were followed earlier.
func (s *survey) posts(earlier library.Feed) (all []library.Post) {
	followed := library.Feed{ByLinks: s.ByLinks, HistoryEnds: earlier.HistoryEnds}
	for _, p := range s.pages {
		wasFollowed := slices.Contains(earlier.Pages, p.feedURL) && (earlier.ByLinks || !s.ByLinks)
		for _, post := range postsOf(p, followed) {
			if post.State == library.Unread && !wasFollowed {
				post.State = library.Read
			}
			all = append(all, post)
		}
	}
	return all
}

func (s *survey) message(call tool.Call) string {
	if s.ByLinks {
		return "It is followed. It has no dates, so from now on each new link on it counts as an entry."
	}
	entries := 0
	for _, p := range s.pages {
		entries += len(p.Entries) + len(p.Undated)
	}
	sentences := []string{fmt.Sprintf("It is followed. Entries that it has now, which count as read: %d.", entries)}
	if len(s.outcome.failures) > 0 {
		sentences = append(sentences, s.outcome.failureNote(call.Word))
	}
	return strings.Join(sentences, " ")
}

func followUpdate(call tool.Call, f library.Feed, message string) *model.LibraryUpdate {
	return &model.LibraryUpdate{Message: message, Feed: new(describe(call, f))}
}
