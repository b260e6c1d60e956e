// Package follow finds the log behind a URL, lists its posts, and remembers which of a followed log's are unread.
package follow

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Follower reads and follows logs.
type Follower struct {
	Loader  *resource.Loader
	Library *library.Library
	Sites   Sites
}

// Sites is what a Follower needs of the sites in the library.
type Sites interface {
	// Allows reports whether today's settings would let a page of that type be fetched from a server.
	Allows(server, media string) bool
	SavedCopy(ctx context.Context, pass *memory.Pass, target *proto.Target) (library.Page, bool)
	// Keep stores a page that was just read, if a saved site holds it.
	Keep(ctx context.Context, loaded resource.Loaded, failure error) []library.Page
}

var errNoLog = fault.Invalid("It has neither dated entries nor links, so there is nothing to follow.").
	Then("Give the URL of the site, of its log's index, or of its Atom or RSS feed.")

// Followed is the logs that the user follows, starting with the one that was checked longest ago.
type Followed []library.Feed

// Followed returns every one, whatever the settings now say of its server.
func (f *Follower) Followed(ctx context.Context) (*library.Store, Followed, error) {
	store, err := f.Library.Open(ctx)
	if err != nil {
		return nil, nil, err
	}
	logs, err := store.Feeds(ctx)
	return store, logs, err
}

// ByName indexes the logs by the feed.NameOf the URLs that were followed, and of the pages that were found from them.
func (logs Followed) ByName() map[string]library.Feed {
	named := map[string]library.Feed{}
	for _, log := range logs {
		for _, url := range log.Pages {
			named[feed.NameOf(url)] = log
		}
	}
	for _, log := range logs {
		named[feed.NameOf(log.URL)] = log
	}
	return named
}

// Allowed returns the logs that the settings do not rule out.
func (f *Follower) Allowed(logs Followed) Followed {
	return slices.DeleteFunc(slices.Clone(logs), func(log library.Feed) bool {
		return !f.Sites.Allows(uri.Split(log.Pages[0]).Server(), log.Media)
	})
}

// Follow finds the log at start, and stores it. What it has now counts as read.
func (round *Round) Follow(
	ctx context.Context, store *library.Store, start *proto.Target,
) (library.Feed, Outcome, error) {
	var pages []page
	r := round.newReading(start.URL)
	r.take = func(p page) error {
		p.Links = nil
		pages = append(pages, p)
		return nil
	}
	r.readFrom(ctx, start, anonymously)

	log := library.Feed{URL: start.URL, CheckedAt: time.Now(), CaughtUpTo: r.caughtUpTo()}
	switch failed := slices.IndexFunc(r.Failures, fault.IsTemporary); {
	case r.Err != nil:
		return log, r.Outcome, r.Err
	case pages != nil:
		log.Pages = r.Used
	case failed >= 0: // the log may be there
		return log, r.Outcome, r.Failures[failed]
	case r.undated == nil:
		return log, r.Outcome, errNoLog
	default:
		log.ByLinks = true
		pages = r.undated
		for _, p := range pages {
			log.Pages = append(log.Pages, p.url)
		}
	}
	log.Title = pages[0].Title
	log.Media = pages[0].media

	var history []library.Post
	for _, p := range pages {
		history = append(history, postsOf(p, log, func(feed.Entry) bool { return false })...)
	}
	return log, r.Outcome, store.Follow(ctx, log, history)
}
