package feed

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// maxExamined is how many undated links of a page are read for signs of an archive or a log.
const maxExamined = 5000

// role is what a link is to the page that has it.
type role int

const (
	ordinary   role = iota // it may be a post, if a heading dates it
	post                   // it has a date, or what looks like one
	archive                // to older entries
	navigation             // to the site's other parts
)

// link is a link of a page, and all that its label and URL say.
type link struct {
	date.Label
	url  string
	role role
	// own is set for text on the page's server.
	own bool
	// changed is set if its date is only that on which a listed file was changed, and named if it is from its URL.
	changed, named bool
	// sortsByDate is set if its file is named by a date such as 03-04-2026, so that a list of files goes by that text.
	sortsByDate bool

	period     date.Range // of an archive
	likelihood Likelihood
}

// classify reads a link of the page.
func (r *lineReader) classify(source doc.Link) link {
	to := place.Of(text.Prefix(source.URL, maxURL))
	written := text.Prefix(source.Label, maxLabel)
	l := link{url: source.URL, own: to.SharesServer(r.here) && to.IsText()}

	modified, listed := listedFile(written, to)
	if listed || written == "" {
		written = to.Name()
	}
	l.Label = date.Split(written)
	l.Stamp = l.InYear(r.year)

	switch {
	case l.IsWhole() && l.own && l.takeSpan(to):
	case l.IsWhole() && !l.Trailing:
		l.role = post
	case l.own && r.findPlaceInSite(&l, written, to):
	case l.IsWhole():
		l.role = post
	case l.own && l.takeDateOfURL(to):
	case listed:
		l.Stamp = modified
		l.role = post
		l.changed = true
	default:
		l.takeDateWithin(written)
	}
	if l.role == post && l.own && l.IsNumeric() {
		l.settleOrder(to, modified)
	}
	l.settleTitle(written, to)
	return l
}

// takeDateWithin is the last resort. A link that only looks dated is a post without a date, and so is counted.
func (l *link) takeDateWithin(written string) {
	_, found := date.Find(written)
	if !found && (!l.IsDated() || l.LacksYear()) {
		return
	}
	l.role = post
	l.Stamp = date.Stamp{}
	if middle := date.SplitMiddle(written); l.own && middle.IsDated() {
		l.Label = middle
	}
}

// settleOrder compares a date such as 03/04/2026 with that of the URL, or the one on which the file was changed.
func (l *link) settleOrder(to place.Place, modified date.Stamp) {
	inURL, dated := dateOfURL(to)
	l.sortsByDate = dated && inURL.IsNumeric()
	for _, other := range []date.Stamp{inURL, modified} {
		if confirmed, ok := l.ConfirmedBy(other); ok {
			l.Stamp = confirmed
			return
		}
	}
	if _, err := inURL.Date(nil); err == nil {
		l.takeDateOfURL(to)
	}
}

// settleTitle falls back on the whole label. A title that is the rest of a file's name loses the extension.
func (l *link) settleTitle(written string, to place.Place) {
	if written == to.Name() && l.IsDated() && to.Extension() != "" {
		l.Title = l.Title[:max(strings.LastIndexByte(l.Title, '.'), 0)]
	}
	if l.named && !l.IsDated() {
		l.Title = date.TitleAfter(" " + l.Title) // a generator may leave the dash of a date that it lacks
	}
	if l.Title == "" || !l.IsWhole() {
		l.Title = written
	}
}

// listedFile reads a label that a server wrote for a file: its name, and when it was changed.
func listedFile(written string, to place.Place) (modified date.Stamp, listed bool) {
	name, _, hasColumns := strings.Cut(written, "  ")
	name = strings.TrimRight(name, "/.…")
	startsWithName := hasColumns && strings.HasPrefix(to.Name(), name)
	if !startsWithName && !strings.HasPrefix(written, to.Name()) {
		return date.Stamp{}, false
	}
	end := date.SplitTrailing(written)
	return end.Stamp, end.IsDated() && (startsWithName || end.Title == to.Name())
}

// takeSpan reports whether l leads to a stretch of a journal, rather than to a post about some days.
func (l *link) takeSpan(to place.Place) bool {
	period, ok := l.Span()
	if !ok || likeliestOf(words.Of(to.Stem())) == Unlikely {
		return false
	}
	l.role = archive
	l.period = period
	return true
}

func (l *link) takeDateOfURL(to place.Place) bool {
	found, ok := dateOfURL(to)
	if ok {
		l.Stamp = found
		l.role = post
		l.named = true
	}
	return ok
}

func dateOfURL(to place.Place) (date.Stamp, bool) {
	if found, ok := date.Find(to.Name()); ok {
		return found, true
	}
	if found, ok := date.Find(to.Path); ok {
		return found, true
	}
	short := date.SplitLeading(to.Name()) // 14.03.26.txt
	return short.Stamp, short.IsWhole()
}

// findPlaceInSite reports whether a link on the same server is an archive or navigation, and so no post.
// A date after such a label says when it was updated.
func (r *lineReader) findPlaceInSite(l *link, written string, to place.Place) bool {
	if _, dated := dateOfURL(to); dated || r.examined == maxExamined {
		return false
	}
	r.examined++
	if l.IsWhole() {
		written = ""
		if !strings.Contains(l.Title, " ") { // any more is a post's title
			written = l.Title
		}
	}
	l.likelihood = likelihoodOf(words.Of(written), words.Of(to.Stem()), to)
	if to.Contains(r.here) && to.Query == "" && to.Fragment == "" {
		l.role = navigation
		l.likelihood = min(l.likelihood, Mentioned)
		return true
	}
	if period, ok := archivePeriod(written, to); ok && (!l.IsWhole() || to.Extension() == "") {
		l.role = archive
		l.period = period
		return true
	}
	if l.likelihood >= Syndication || to.IsStanding() && !l.IsWhole() {
		l.role = navigation
		return true
	}
	return false
}
