package walk

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

const (
	// maxTries is how many links are requested in search of a feed.
	maxTries = 3
	// maxOtherLinks is how many of the rest are named.
	maxOtherLinks = 5
	// A front page that lists more files than this is the log, rather than a way to it.
	maxFrontPageFiles = 200
)

// Discover reads start if it is a feed, and otherwise the feeds that it links to. A site's front page
// may be both: it often lists the latest few posts.
func (w *Walk) Discover(ctx context.Context, start *proto.Target) {
	first, err := w.load(ctx, start, w.Options)
	if err != nil {
		w.Err = err
		return
	}
	leads := first.Leads
	switch {
	case first.Syndicated:
		w.use(ctx, first)
	case isLog(first) && !place.Of(first.location).IsHome():
		leads = indexesBelow(first)
		w.use(ctx, first)
		w.followLeads(ctx, leads)
	case first.Listing && len(first.Entries) <= maxFrontPageFiles:
		w.followLeads(ctx, leads)
		if len(w.Used) == 0 {
			w.use(ctx, first) // the dates of its files are all that there is
		}
	case isLog(first):
		w.use(ctx, first)
		w.followLeads(ctx, leads)
	default:
		w.searchFrom(ctx, first)
	}
}

// indexesBelow returns the leads that show a page to be the front of a site that shares its server.
func indexesBelow(p Page) []feed.Lead {
	return slices.DeleteFunc(slices.Clone(p.Leads), func(lead feed.Lead) bool {
		return lead.Likelihood != feed.Index || !place.Of(lead.URL).IsBelow(place.Of(p.location))
	})
}

// searchFrom looks for the log of a page that is none. If there is none, it suggests the likeliest pages.
func (w *Walk) searchFrom(ctx context.Context, p Page) {
	w.noteUndated(p)
	siteLinks := linksWithinSite(p)
	ambiguous := p.Ambiguous
	unreadable := p.Unreadable
	undatedLogs := w.followLeads(ctx, p.Leads)
	if len(w.Used) > 0 {
		return
	}

	w.Ambiguous += ambiguous
	w.Unreadable += unreadable
	untried := slices.DeleteFunc(siteLinks, func(url string) bool { return w.visited[place.Canonical(url)] })
	likeliest := slices.Concat(undatedLogs, w.OtherLinks, untried)
	w.OtherLinks = nil
	for _, url := range likeliest {
		w.suggest(url)
	}
}

func linksWithinSite(p Page) (urls []string) {
	for _, link := range p.Links {
		if len(urls) < maxTries+maxOtherLinks && place.Of(link.URL).IsPartOf(place.Of(p.location)) {
			urls = append(urls, link.URL)
		}
	}
	return urls
}

func (w *Walk) noteUndated(p Page) {
	if w.TakeUndated != nil && p.canBeLog {
		w.TakeUndated(p)
	}
}

// isLog reports whether a page has dated entries, or leads to them by year or month.
func isLog(p Page) bool {
	hasPeriod := func(archive feed.Archive) bool { return archive.Period != date.Range{} }
	return !p.Oldest.IsZero() || slices.ContainsFunc(p.Archives, hasPeriod)
}

// followLeads tries the likeliest links, and those that they lead to.
// It returns the ones that say they are logs, but have no dates.
func (w *Walk) followLeads(ctx context.Context, leads []feed.Lead) (undatedLogs []string) {
	hasIndex := w.hasPosts // with that, a link that only may be a log is not worth a request
	for tries := 0; len(leads) > 0; {
		lead := leads[0]
		leads = leads[1:]
		isSure := lead.Likelihood >= feed.Syndication
		switch {
		case w.visited[place.Canonical(lead.URL)], tries == maxTries && hasIndex && lead.Likelihood == feed.Syndication:
			continue
		case tries == maxTries, hasIndex && !isSure:
			w.suggest(lead.URL)
			continue
		}

		tries++
		p, err := w.loadLink(ctx, lead.URL)
		switch {
		case err != nil:
			w.Failures = append(w.Failures, err)
			if MayRecover(err) {
				w.suggest(lead.URL)
			}
		case p.Listing && !isSure && len(w.Used) > 0: // only a folder of files
		case isLog(p), p.Syndicated, isSure && len(p.Undated) > 0:
			w.use(ctx, p)
			hasIndex = hasIndex || isSure && w.hasPosts
		default:
			leads = append(leads, p.Leads...)
			feed.SortLeads(leads)
			if isSure {
				undatedLogs = append(undatedLogs, lead.URL)
				w.noteUndated(p)
			}
		}
	}
	return undatedLogs
}

func (w *Walk) suggest(url string) {
	if len(w.OtherLinks) < maxOtherLinks && !slices.Contains(w.OtherLinks, url) {
		w.OtherLinks = append(w.OtherLinks, url)
	}
}
