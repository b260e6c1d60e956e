package feed

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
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
	label
	url  string
	role role
	// own is set for text on the page's server.
	own bool
	// changed is set if its date is only that on which a listed file was changed, and named if it is from its URL.
	changed, named bool

	period     Range // of an archive
	likelihood Likelihood
}

// classify reads a link of the page.
func (r *lineReader) classify(source doc.Link) link {
	to := placeOf(text.Prefix(source.URL, maxURL))
	written := text.Prefix(source.Label, maxLabel)
	l := link{url: source.URL, own: to.sharesServer(r.here) && to.isText()}

	modified, listed := listedFile(written, to)
	if listed || written == "" {
		written = to.name()
	}
	l.label = splitLabel(written)
	if l.year == 0 && l.day != 0 {
		l.year = r.year
	}

	switch {
	case l.isWhole() && l.own && l.takeSpan(to):
	case l.isWhole() && !l.trailing:
		l.role = post
	case l.own && r.findPlaceInSite(&l, written, to):
	case l.isWhole():
		l.role = post
	case l.own && l.takeDateOfURL(to):
	case listed:
		l.stamp = modified
		l.role = post
		l.changed = true
	case l.isDated() && (l.year != 0 || l.day == 0), looksDated(written), l.own && hasShortDate(to.name()):
		l.stamp = stamp{}
		l.role = post
	}
	if l.role == post && l.own && l.separator != 0 {
		l.takeDateOfURL(to) // which may settle the order of day and month
	}
	l.settleTitle(written, to)
	return l
}

// settleTitle falls back on the whole label. A title that is the rest of a file's name loses the extension.
func (l *link) settleTitle(written string, to place) {
	if written == to.name() && l.isDated() && to.extension() != "" {
		l.title = l.title[:max(strings.LastIndexByte(l.title, '.'), 0)]
	}
	if l.named && !l.isDated() {
		l.title = titleAfterDate(" " + l.title) // a generator may leave the dash of a date that it lacks
	}
	if l.title == "" || !l.isWhole() {
		l.title = written
	}
}

// listedFile reads a label that a server wrote for a file: its name, and when it was changed.
func listedFile(written string, to place) (modified stamp, listed bool) {
	name, _, hasColumns := strings.Cut(written, "  ")
	name = strings.TrimRight(name, "/.…")
	startsWithName := hasColumns && strings.HasPrefix(to.name(), name)
	if !startsWithName && !strings.HasPrefix(written, to.name()) {
		return stamp{}, false
	}
	end := splitTrailing(written)
	return end.stamp, end.isDated() && (startsWithName || end.title == to.name())
}

// takeSpan reports whether l leads to a stretch of a journal, rather than to a post about some days.
func (l *link) takeSpan(to place) bool {
	period, ok := spanOfLabel(l.label)
	if !ok || likeliestOf(wordsOf(to.stem())) == Unlikely {
		return false
	}
	l.role = archive
	l.period = period
	return true
}

func (l *link) takeDateOfURL(to place) bool {
	found, ok := findStamp(to.name())
	if !ok {
		found, ok = findStamp(to.path)
	}
	if _, err := found.wholeDay(0); !ok || err != nil && l.role == post {
		return false
	}
	l.stamp = found
	l.role = post
	l.named = true
	return true
}

// findPlaceInSite reports whether a link on the same server is an archive or navigation, and so no post.
// A date after such a label says when it was updated.
func (r *lineReader) findPlaceInSite(l *link, written string, to place) bool {
	if _, dated := findStamp(to.path); dated || r.examined == maxExamined {
		return false
	}
	r.examined++
	if l.isWhole() {
		written = ""
		if !strings.Contains(l.title, " ") { // any more is a post's title
			written = l.title
		}
	}
	l.likelihood = likelihoodOf(wordsOf(written), wordsOf(to.stem()), to)
	if to.contains(r.here) && to.query == "" && to.fragment == "" {
		l.role = navigation
		l.likelihood = min(l.likelihood, Mentioned)
		return true
	}
	if period, ok := archivePeriod(written, to); ok && (!l.isWhole() || to.extension() == "") {
		l.role = archive
		l.period = period
		return true
	}
	if l.likelihood >= Syndication || isStandingPage(to) && !l.isWhole() {
		l.role = navigation
		return true
	}
	return false
}

func isStandingPage(to place) bool {
	switch to.stem() {
	case "about", "contact", "home", "license", "links", "search", "tags", "guestbook", "robots", "caps", "index":
		return true
	}
	return false
}

// hasShortDate knows 14.03.26.txt, in which any of the three could be the year.
func hasShortDate(name string) bool {
	l := splitLeading(name)
	return l.isDated() && l.stamp == stamp{}
}

// looksDated reports whether a title has a date in its middle, where it may or may not be the post's.
func looksDated(written string) bool {
	_, found := findStamp(written)
	return found
}
