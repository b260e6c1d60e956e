package follow

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// reading is one pass over one log. Set what it wants, call readFrom or reread once, and then look at its Outcome.
type reading struct {
	round *Round
	// wanted is the range whose archives are read, and kept that whose entries an overlong page keeps.
	wanted, kept date.Range
	// enough, if set, spares the archives that are older than so many entries.
	enough int
	// showsQuery makes the first URL's query part of its name.
	showsQuery bool
	// take gets each page of the log. An error ends the reading.
	take func(page) error

	Outcome
	// undated are the pages that could be logs, but have no dates.
	undated []page

	known      map[string]bool // the pages that an earlier reading found, by name
	visited    map[string]bool // by name
	outOfRange map[string]bool // the archives that are, by name
	listed     map[key]bool    // the posts of the pages so far
	times      []time.Time     // of the entries in range
	order      date.Order
}

// page is one document of a log.
type page struct {
	*feed.Feed
	// url is the one that was asked for, and location where it led.
	url, location string
	// feedURL is url or, for an archive, that of the page that its chain starts from.
	feedURL string
	media   string
	// repeats are the entries that an earlier page had. They are not in Entries.
	repeats []feed.Entry
}

// newReading returns one that has read nothing yet. url names it in its Outcome.
func (round *Round) newReading(url string) *reading {
	return &reading{
		round:      round,
		Outcome:    Outcome{URL: url},
		visited:    map[string]bool{},
		outOfRange: map[string]bool{},
		listed:     map[key]bool{},
	}
}

// load reads one page. A binary is a page with nothing in it.
func (r *reading) load(ctx context.Context, target *proto.Target, from sender) (page, error) {
	p := page{Feed: new(feed.Feed), url: target.URL, feedURL: target.URL}
	r.visited[feed.NameOf(p.url)] = true
	f, err := r.round.fetch(ctx, target, from)
	defer f.Release()
	r.noteFetch(f)
	if doc.IsUnreadable(err) {
		return p, nil
	}
	if err == nil {
		err = f.Reserve(ctx, feed.WorkingBytes(f.Document))
	}
	if err == nil {
		p.Feed, err = feed.Parse(ctx, f.Document, r.kept, r.order)
	}
	if err != nil {
		return p, err
	}

	if f.offline == nil && f.Response.Incomplete != nil {
		if !p.Syndicated { // its last line may be cut anywhere
			return p, f.Response.Incomplete.Fault
		}
		p.BrokenOff = true
	}
	r.order = p.Order
	p.location = f.Document.URL
	p.media = f.media
	r.visited[feed.NameOf(p.location)] = true
	if target.HasSecret() {
		r.nameByQuery(&p, target)
	}
	return p, nil
}

// nameByQuery reveals a query where the result would be wrong without it. A reply that is a feed
// shows that the query picks the feed, and is no answer to a prompt.
func (r *reading) nameByQuery(p *page, target *proto.Target) {
	isHere := func(entry feed.Entry) bool { return entry.Inline && entry.URL == p.url }
	if len(p.Entries) == 0 || !r.showsQuery && !slices.ContainsFunc(p.Entries, isHere) {
		return
	}
	target.RevealQuery()
	for i, entry := range p.Entries {
		if isHere(entry) {
			p.Entries[i].URL = target.URL
		}
	}
	p.url = target.URL
	p.feedURL = target.URL
	r.URL = target.URL
}

// loadLink reads a page that we have chosen.
func (r *reading) loadLink(ctx context.Context, url string) (page, error) {
	r.visited[feed.NameOf(url)] = true
	target, err := r.round.openLink(url)
	if err != nil {
		return page{}, err
	}
	return r.load(ctx, target, anonymously)
}

func (round *Round) openLink(url string) (*proto.Target, error) {
	target, err := round.Loader.Open(url, nil)
	if err == nil {
		target.RevealQuery() // the site wrote it
	}
	return target, err
}

// canHaveLinks is false for plain text and binaries.
func (p page) canHaveLinks() bool {
	return text.Media{Type: p.media}.IsText() && p.media != text.PlainText
}

// use reads a page as a part of the log, and then its archives. A feed that only repeats the others is not used.
func (r *reading) use(ctx context.Context, p page) {
	isMirror := r.accept(p) == 0 && p.Syndicated && r.Used != nil && !r.known[feed.NameOf(p.url)]
	if !isMirror {
		r.Used = append(r.Used, p.url)
		r.readArchives(ctx, p)
	}
}

// accept hands a page on without the posts that an earlier page had, and returns how many entries were new.
func (r *reading) accept(p page) int {
	var fresh []feed.Entry
	var keys []key
	for _, entry := range p.Entries {
		known := keysOf(entry, p)
		if r.listed[known.post] || p.Syndicated && r.listed[known.dayAndTitle] {
			p.repeats = append(p.repeats, entry)
			continue
		}
		fresh = append(fresh, entry)
		keys = append(keys, known.post, known.dayAndTitle)
		if r.wanted.Holds(entry.Date) {
			r.times = append(r.times, entry.Date.Time)
		}
	}
	for _, k := range keys {
		r.listed[k] = true
	}

	p.Entries = fresh
	r.Entries += len(fresh) + len(p.Undated)
	r.IsLog = r.IsLog || r.Entries > 0
	r.noteDoubts(p)
	if err := r.take(p); err != nil {
		r.Err = err
	}
	return len(fresh)
}

// caughtUpTo returns the date of the newest entry in range, or now if that is earlier or there is none.
func (r *reading) caughtUpTo() time.Time {
	if len(r.times) == 0 {
		return time.Now()
	}
	newest := slices.MaxFunc(r.times, time.Time.Compare)
	return slices.MinFunc([]time.Time{newest, time.Now()}, time.Time.Compare)
}
