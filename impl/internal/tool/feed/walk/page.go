package walk

import (
	"context"
	"errors"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// Page is one document of a log.
type Page struct {
	*feed.Feed
	// URL is the one that was asked for.
	URL string
	// FeedURL is URL or, for an archive, that of the feed that links to it.
	FeedURL   string
	Media     string
	IsArchive bool
	// Repeats are the entries that an earlier page of the log had. They are not in Entries.
	Repeats []feed.Entry

	location string // where URL led
	canBeLog bool   // its format has links or entries
}

// ErrNoPage is for a reply that is neither a page nor a failure.
var ErrNoPage = errors.New("a prompt, a redirect or a demand for an identity")

// load reads one page. A binary is a page with nothing in it.
func (w *Walk) load(ctx context.Context, target *proto.Target, options resource.Options) (Page, error) {
	p := Page{Feed: new(feed.Feed), URL: target.URL}
	w.visited[place.Canonical(p.URL)] = true
	ctx, release := w.loader.Memory.Lease(ctx)
	defer release()
	loaded, err := w.loader.Load(ctx, target, options)
	w.noteTrail(loaded.Trail)
	switch {
	case doc.IsUnreadable(err):
		return p, nil
	case err != nil:
		return p, err
	case loaded.Document == nil:
		return p, ErrNoPage
	}

	if err := memory.Reserve(ctx, feed.WorkingBytes(loaded.Document)); err != nil {
		return p, err
	}
	if p.Feed, err = feed.Parse(ctx, loaded.Document, w.Kept, w.habits); err != nil {
		return p, err
	}
	w.habits = p.Habits
	if incomplete := loaded.Response.Incomplete; incomplete != nil {
		if !p.Syndicated { // its last line may be cut anywhere
			return p, incomplete.Fault
		}
		p.BrokenOff = true
	}
	p.location = loaded.Target.URL
	p.Media = loaded.Response.Media.Type
	p.canBeLog = p.Syndicated || loaded.Response.Media.IsText() && p.Media != text.PlainText
	w.visited[place.Canonical(p.location)] = true
	if target.HasSecret() {
		w.nameByQuery(&p, target)
	}
	p.FeedURL = p.URL
	return p, nil
}

// nameByQuery reveals a query where the result would be wrong without it. A reply that is a feed
// shows that the query picks the feed, and is no answer to a prompt.
func (w *Walk) nameByQuery(p *Page, target *proto.Target) {
	isHere := func(entry feed.Entry) bool { return entry.Inline && entry.URL == p.URL }
	if len(p.Entries) == 0 || !w.ShowsQuery && !slices.ContainsFunc(p.Entries, isHere) {
		return
	}
	target.RevealQuery()
	for i, entry := range p.Entries {
		if isHere(entry) {
			p.Entries[i].URL = target.URL
		}
	}
	p.URL = target.URL
	w.URL = target.URL
}

// loadLink reads a page that the walk has chosen. That is never done as the user.
func (w *Walk) loadLink(ctx context.Context, url string) (Page, error) {
	w.visited[place.Canonical(url)] = true
	target, err := w.loader.Open(url, nil)
	if err != nil {
		return Page{}, err
	}
	target.RevealQuery() // the site wrote it
	options := w.Options
	options.Anonymous = true
	return w.load(ctx, target, options)
}

func (w *Walk) noteTrail(trail resource.Trail) {
	if notices := tool.PinNotices(trail); notices != "" {
		w.PinNotices = append(w.PinNotices, notices)
	}
	if response := trail.Response; response.Cached && (w.CachedAt.IsZero() || response.Received.Before(w.CachedAt)) {
		w.CachedAt = response.Received
	}
}
