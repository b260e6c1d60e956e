package follow

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

const (
	// maxTries is how many links are requested in search of a log.
	maxTries = 3
	// maxOtherLinks is how many of the rest are named.
	maxOtherLinks = 5
)

// readFrom reads the log that starts at a target, or that it links to.
func (r *reading) readFrom(ctx context.Context, start *proto.Target, from sender) {
	first, err := r.load(ctx, start, from)
	if err != nil {
		r.Err = err
		return
	}
	r.find(ctx, first)
}

// find uses a page if it is a log, and the logs that it links to. A front page often lists only the latest posts.
func (r *reading) find(ctx context.Context, p page) {
	here := feed.AddressOf(p.location)
	signposts := p.Signposts
	switch {
	case p.Listing && here.IsHome():
		r.trySignposts(ctx, signposts, false)
		if r.Used == nil {
			r.use(ctx, p) // the dates of its files are all that there is
		}
	case p.isLog():
		if !here.IsHome() { // its other links lead to the rest of its site
			signposts = slices.DeleteFunc(signposts, func(s feed.Signpost) bool {
				return s.Likelihood != feed.Index || !feed.AddressOf(s.URL).IsBelow(here)
			})
		}
		if !r.known[feed.NameOf(p.url)] {
			r.use(ctx, p)
		}
		r.trySignposts(ctx, signposts, p.hasPostPages())
	default:
		r.noteUndated(p)
		r.trySignposts(ctx, signposts, false)
		if r.Used == nil {
			r.noteDoubts(p)
			r.suggestPagesOfSite(p)
		}
	}
}

// isLog reports whether a page has dated entries, or leads to them by year or month.
func (p page) isLog() bool {
	hasPeriod := func(archive feed.Archive) bool { return archive.Period != date.Range{} }
	return p.Syndicated || !p.Oldest.IsZero() || slices.ContainsFunc(p.Archives, hasPeriod)
}

func (p page) hasPostPages() bool {
	return slices.ContainsFunc(p.Entries, func(entry feed.Entry) bool { return !entry.Inline })
}

// trySignposts requests the likeliest links, and those that they lead to.
// Once an index of posts is found, a link that only may be a log is not worth a request.
func (r *reading) trySignposts(ctx context.Context, signposts []feed.Signpost, hasIndex bool) {
	for tries := 0; len(signposts) > 0; {
		next := signposts[0]
		signposts = signposts[1:]
		name := feed.NameOf(next.URL)
		isSure := next.Likelihood >= feed.Syndication
		switch {
		case r.visited[name]:
			hasIndex = hasIndex || r.known[name] && next.Likelihood == feed.Index
			continue
		case hasIndex && next.Likelihood == feed.Syndication && (tries == maxTries || r.known != nil):
			continue
		case tries == maxTries, hasIndex && !isSure:
			r.suggest(next.URL)
			continue
		}

		tries++
		p, err := r.loadLink(ctx, next.URL)
		switch {
		case fault.IsTemporary(err):
			r.Failures = append(r.Failures, err)
			r.suggest(next.URL)
		case err != nil && r.known != nil: // a dead link is no news
		case err != nil:
			r.Failures = append(r.Failures, err)
		case r.listed[postKey(next.URL)] && len(p.Entries) <= 1: // a post, whose title only sounded like a log
		case p.Listing && r.Used != nil && (!isSure || r.outOfRange[name]): // only a folder of files
		case p.isLog(), isSure && p.Undated != nil:
			hasIndex = hasIndex || isSure && (p.hasPostPages() || p.Oldest.IsZero())
			r.use(ctx, p)
		default:
			signposts = append(signposts, p.Signposts...)
			feed.SortSignposts(signposts)
			if isSure {
				r.suggest(next.URL)
				r.noteUndated(p)
			}
		}
	}
}

func (r *reading) noteUndated(p page) {
	if p.canHaveLinks() {
		r.undated = append(r.undated, p)
	}
}

// suggestPagesOfSite is for a page on which no log was found.
func (r *reading) suggestPagesOfSite(p page) {
	here := feed.AddressOf(p.location)
	for _, link := range p.Links {
		to := feed.AddressOf(link.URL)
		leadsOn := to.SharesServer(here) && to.IsPlainPage() && !to.Contains(here) && !to.IsStanding()
		if leadsOn && !r.visited[feed.NameOf(link.URL)] {
			r.suggest(link.URL)
		}
	}
}

func (r *reading) suggest(url string) {
	if len(r.OtherLinks) < maxOtherLinks && !slices.Contains(r.OtherLinks, url) {
		r.OtherLinks = append(r.OtherLinks, url)
	}
}
