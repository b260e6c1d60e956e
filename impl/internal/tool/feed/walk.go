package feed

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// walk reads the log behind one URL: its feeds, and their archives.
type walk struct {
	loader  *resource.Loader
	options resource.Options
	// wanted is the range whose archives are read, and kept that whose entries an overlong page keeps.
	wanted, kept date.Range
	// enough, if set, spares the archives that are older than so many entries.
	enough int
	// showsQuery makes the first URL's query part of its name.
	showsQuery bool
	// take gets each page of the log. An error ends the walk.
	take func(page) error
	// takeUndated, if set, gets the pages that could be logs, but have no dates.
	takeUndated func(page)

	outcome
	visited  map[string]bool // by canonical URL
	listed   map[key]bool    // the posts of the pages so far
	times    []time.Time     // of the entries in range
	habits   date.Habits
	hasPosts bool // some entry has a page of its own
}

// outcome is what a walk has to report.
type outcome struct {
	url   string
	title string
	err   error // why url itself gave nothing

	used        []string // the feeds that were read
	unreadPages []string // archives in the range
	spared      bool     // some of those were not needed
	otherLinks  []string
	failures    []error // of the pages that the walk chose

	dated                 int
	ambiguous, unreadable int
	brokenOff             bool
	// mayBeEmpty is set where finding no dated entry is no problem.
	mayBeEmpty bool

	cachedAt   time.Time // of the oldest cached page
	pinNotices []string
}

// page is one document of a log.
type page struct {
	*feed.Feed
	// url is the one that was asked for, and location where it led.
	url, location string
	// feedURL is url or, for an archive, that of the feed that links to it.
	feedURL   string
	media     string
	canBeLog  bool         // its format has links or entries
	repeats   []feed.Entry // those that an earlier page of the log had, which are not in Entries
	isArchive bool
}

var errNoPage = errors.New("a prompt, a redirect or a demand for an identity")

func (t *Tool) newWalk(call tool.Call, url string, refresh bool) *walk {
	w := &walk{loader: t.Loader, visited: map[string]bool{}, listed: map[key]bool{}}
	w.url = url
	w.options.StartBy = call.StartBy()
	if refresh {
		w.options.Cache = pipeline.Refresh
	}
	return w
}

// load reads one page. A binary is a page with nothing in it.
func (w *walk) load(ctx context.Context, target *proto.Target, options resource.Options) (page, error) {
	p := page{Feed: new(feed.Feed), url: target.URL}
	w.visited[place.Canonical(p.url)] = true
	ctx, release := w.loader.Memory.Lease(ctx)
	defer release()
	loaded, err := w.loader.Load(ctx, target, options)
	w.noteTrail(loaded.Trail)
	switch _, unreadable := errors.AsType[*doc.Unreadable](err); {
	case unreadable:
		return p, nil
	case err != nil:
		return p, err
	case loaded.Document == nil:
		return p, errNoPage
	}

	if err := memory.Reserve(ctx, feed.WorkingBytes(loaded.Document)); err != nil {
		return p, err
	}
	if p.Feed, err = feed.Parse(ctx, loaded.Document, w.kept, w.habits); err != nil {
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
	p.media = loaded.Response.Media.Type
	p.canBeLog = p.Syndicated || loaded.Response.Media.IsText() && p.media != text.PlainText
	w.visited[place.Canonical(p.location)] = true
	if target.HasSecret() {
		w.nameByQuery(&p, target)
	}
	p.feedURL = p.url
	return p, nil
}

// nameByQuery reveals a query where the result would be wrong without it. A reply that is a feed
// shows that the query picks the feed, and is no answer to a prompt.
func (w *walk) nameByQuery(p *page, target *proto.Target) {
	isHere := func(entry feed.Entry) bool { return entry.Inline && entry.URL == p.url }
	if len(p.Entries) == 0 || !w.showsQuery && !slices.ContainsFunc(p.Entries, isHere) {
		return
	}
	target.RevealQuery()
	for i, entry := range p.Entries {
		if isHere(entry) {
			p.Entries[i].URL = target.URL
		}
	}
	p.url = target.URL
	w.url = target.URL
}

// loadLink reads a page that the walk has chosen. That is never done as the user.
func (w *walk) loadLink(ctx context.Context, url string) (page, error) {
	w.visited[place.Canonical(url)] = true
	target, err := w.loader.Open(url, nil)
	if err != nil {
		return page{}, err
	}
	target.RevealQuery() // the site wrote it
	options := w.options
	options.Anonymous = true
	return w.load(ctx, target, options)
}

func (w *walk) noteTrail(trail resource.Trail) {
	if notices := tool.PinNotices(trail); notices != "" {
		w.pinNotices = append(w.pinNotices, notices)
	}
	if response := trail.Response; response.Cached && (w.cachedAt.IsZero() || response.Received.Before(w.cachedAt)) {
		w.cachedAt = response.Received
	}
}

// accept hands a page on without the posts that an earlier page had, and returns how many entries were new.
func (w *walk) accept(p page) int {
	w.dated += len(p.Entries)
	w.ambiguous += p.Ambiguous
	w.unreadable += p.Unreadable
	w.brokenOff = w.brokenOff || p.BrokenOff

	var keys []key
	p.Entries = slices.DeleteFunc(p.Entries, func(entry feed.Entry) bool {
		names := namesOf(entry, p)
		if w.listed[names.post] || p.Syndicated && w.listed[names.dayAndTitle] {
			p.repeats = append(p.repeats, entry)
			return true
		}
		keys = append(keys, names.post, names.dayAndTitle)
		return false
	})
	for _, k := range keys {
		w.listed[k] = true
	}
	for _, entry := range p.Entries {
		w.hasPosts = w.hasPosts || !entry.Inline
		if w.wanted.Holds(entry.Date) {
			w.times = append(w.times, entry.Date.Time)
		}
	}
	if err := w.take(p); err != nil {
		w.err = err
	}
	return len(p.Entries)
}

// use reads a page as one of the log's feeds, and then its archives.
func (w *walk) use(ctx context.Context, p page) {
	if w.title == "" {
		w.title = p.Title
	}
	archives := archivesOf(p, date.Range{})
	isMirror := w.accept(p) == 0 && p.Syndicated && len(w.used) > 0
	if !isMirror {
		w.used = append(w.used, p.url)
		w.readArchives(ctx, archives, origin{url: p.url, isListing: p.Listing})
	}
}
