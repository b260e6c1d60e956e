package feed

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// maxExamined is how many links of a page are read for signs of an archive or a log.
const maxExamined = 5000

// role is what a link is to the page that has it.
type role int

const (
	ordinary   role = iota // it is a post if another line dates it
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

	period     date.Range // of an archive
	likelihood Likelihood
}

// readLink gives a link the first role that fits. A dated link is a post.
func (r *lineReader) readLink(l *link, source doc.Link) {
	to := AddressOf(text.Prefix(source.URL, maxURL))
	l.url = source.URL
	l.own = to.IsText() && to.SharesServer(r.here)
	written := text.Prefix(source.Label, maxLabel)
	changed, isListed := listedFile(written, to)
	if isListed || written == "" {
		written = to.name()
	}
	l.Label = date.Split(written)
	l.Stamp = l.InYear(r.year)

	l.role = post
	switch {
	case l.own && l.IsWhole() && l.takeSpan(to):
	case l.own && (!l.IsWhole() || l.IsAmbiguous()) && l.takeDateOfURL(to):
	case l.IsWhole() && !l.Trailing:
	case l.own && r.takeRoleInSite(l, written, to):
	case l.IsWhole():
	case isListed:
		l.Stamp = changed
		l.changed = true
	default:
		l.takeDateWithin(written)
	}
	l.settleTitle(written, to)
}

// listedFile reads a label that a server wrote for a file: its name, and when it was changed.
func listedFile(written string, to Address) (changed date.Stamp, isListed bool) {
	name, _, hasColumns := strings.Cut(written, "  ")
	startsWithName := hasColumns && strings.HasPrefix(to.name(), strings.TrimRight(name, "/.…"))
	if !startsWithName && !strings.HasPrefix(written, to.name()) {
		return date.Stamp{}, false
	}
	end := date.SplitTrailing(written)
	return end.Stamp, end.IsDated() && (startsWithName || end.Title == to.name())
}

// takeSpan reports whether l leads to a stretch of a journal, rather than to a post about some days.
func (l *link) takeSpan(to Address) bool {
	period, ok := l.Span()
	if !ok || likeliestOf(words.Of(to.stem())) == Unlikely {
		return false
	}
	l.role = archive
	l.period = period
	return true
}

func (l *link) takeDateOfURL(to Address) bool {
	found := date.Find(to.name())
	if !found.IsWhole() {
		found = date.Find(to.Path)
	}
	if !found.IsWhole() {
		found = date.SplitLeading(to.name()).Stamp // 14.03.26.txt
	}
	if !found.IsWhole() || l.IsWhole() && found.IsAmbiguous() {
		return false
	}
	l.Stamp = found
	l.named = true
	return true
}

// takeRoleInSite reports whether a link on the same server is an archive or navigation.
// One with a date after its label stays a post, unless that is the date of an update, but it may lead to a log too.
func (r *lineReader) takeRoleInSite(l *link, written string, to Address) bool {
	if r.examined == maxExamined {
		return false
	}
	r.examined++
	if l.IsWhole() {
		written = l.Title
		if strings.Contains(written, " ") { // more than one word is a post's title
			written = ""
		}
	}
	l.likelihood = likelihoodOf(words.Of(written), words.Of(to.stem()), to)
	isLog := l.likelihood >= Syndication
	period, isArchive := archivePeriod(written, to, r.here)
	switch {
	case to.Contains(r.here) && to.Query == "" && to.Fragment == "":
		l.role = navigation
		l.likelihood = min(l.likelihood, Mentioned)
	case isArchive && !l.IsWhole():
		l.role = archive
		l.period = period
	case !l.IsWhole() && (isLog || to.IsStanding()), isLog && l.IsOfUpdate():
		l.role = navigation
	case l.IsWhole() && !isLog:
		l.likelihood = Unlikely
	}
	return l.role != post
}

// takeDateWithin is the last resort. A link that only looks dated is a post without a date, and so is counted.
func (l *link) takeDateWithin(written string) {
	within := date.Find(written)
	if !within.IsWhole() && (!l.IsDated() || l.LacksYear()) {
		l.role = ordinary
	}
	l.Label = date.Label{Stamp: within, Title: written}
}

// settleTitle falls back on the whole label. A title that is the rest of a file's name loses the extension.
func (l *link) settleTitle(written string, to Address) {
	if written == to.name() && l.IsDated() && to.extension() != "" {
		l.Title = l.Title[:max(strings.LastIndexByte(l.Title, '.'), 0)]
	}
	if l.named && !l.IsDated() {
		l.Title = date.TitleAfter(" " + l.Title) // a generator may leave the dash of a date that it lacks
	}
	if l.Title == "" || !l.IsWhole() {
		l.Title = written
	}
}
