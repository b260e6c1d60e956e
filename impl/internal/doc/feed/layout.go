package feed

import "iter"

// layout is how a page as a whole is written. One line alone often cannot tell.
type layout struct {
	datedLinks    int
	listedFiles   int // of those, the ones that are dated only by when they were changed
	datedHeadings sections
	datedProse    sections
	twtxt         bool
}

// sections counts the lines of one kind that start with a date, by what surrounds them.
type sections struct {
	count        int
	afterLink    int // a link without a date comes before it in its paragraph
	lowerCase    int // the words after the date start in lower case
	afterHeading int // a heading without a date is the last thing before it
	beforeLink   int // a link is the first thing in the section
	withOwnLink  int // the section links to a page of the same site
}

func layoutOf(lines iter.Seq[*line]) layout {
	var page layout
	var open *sections // that of the section that is being read, until it has been counted
	empty := false     // nothing is in that section yet
	afterLink := false
	afterHeading := false
	for l := range lines {
		switch {
		case l.kind == blankLine:
		case l.kind == linkLine:
			page.countDatedLink(l.link)
			if open != nil && open.countLink(l.link, empty) {
				open = nil
			}
			empty = false
		case l.isDated():
			open = page.countSection(l, afterLink, afterHeading)
			empty = true
		default:
			empty = false
		}
		if l.kind != blankLine {
			afterHeading = l.kind == headingLine && !l.isDated()
		}
		if !l.isPlainProse() {
			afterLink = l.kind == linkLine && l.link.role == ordinary
		}
	}
	return page
}

func (p *layout) countDatedLink(l link) {
	if l.role == post {
		p.datedLinks++
	}
	if l.changed {
		p.listedFiles++
	}
}

// namesDatePosts reports whether nearly all files have dates of their own, so that the rest are probably no posts.
func (p layout) namesDatePosts() bool { return 5*p.listedFiles < p.datedLinks }

// countSection returns the counts that the section's links add to. One with a time of day is a tinylog's,
// whose links are never posts.
func (p *layout) countSection(l *line, afterLink, afterHeading bool) *sections {
	p.twtxt = p.twtxt || l.label.Tabbed && l.label.HasTime()
	kind := &p.datedProse
	if l.kind == headingLine {
		kind = &p.datedHeadings
	}
	kind.count++
	if afterLink {
		kind.afterLink++
	}
	if afterHeading {
		kind.afterHeading++
	}
	if startsInLowerCase(l.label.Title) {
		kind.lowerCase++
	}
	if l.label.HasTime() {
		return nil
	}
	return kind
}

// countLink reports whether the link settles what its section is.
func (s *sections) countLink(l link, first bool) bool {
	if l.role != ordinary && l.role != post {
		return false
	}
	if first {
		s.beforeLink++
	}
	if l.own {
		s.withOwnLink++
	}
	return l.own
}

// proseOpensSections reports whether dates at the start of plain lines are the log's own. One alone is not enough:
// it is as likely to be the day of the last update.
func (p layout) proseOpensSections() bool {
	return p.twtxt || p.datedProse.count > max(1, p.datedHeadings.count, p.datedLinks)
}

// datesEntry reports whether a line is prose that starts with an entry's date,
// and not with one that the wrapping of a sentence has put there.
func (p layout) datesEntry(l *line) bool {
	isWrapped := l.runsOn && 3*p.datedProse.lowerCase <= p.datedProse.count
	return l.kind == proseLine && l.isDated() && p.proseOpensSections() && !isWrapped
}

// datesFollowLinks reports whether each link is dated by a line below it.
func (p layout) datesFollowLinks() bool {
	s := p.datedProse
	return p.proseOpensSections() && s.afterLink == s.count && s.beforeLink < s.count
}

// headingsAreTitles reports whether each entry has a heading, and its date on the line below that.
func (p layout) headingsAreTitles() bool { return p.datedProse.afterHeading == p.datedProse.count }

func (p layout) sections() sections {
	if p.proseOpensSections() {
		return p.datedProse
	}
	return p.datedHeadings
}

// sectionsListPosts reports whether the entries are the links under each date, rather than the text there.
func (p layout) sectionsListPosts() bool {
	s := p.sections()
	return 2*s.beforeLink >= s.count || s.withOwnLink > 1 && 3*s.withOwnLink >= 2*s.count
}

// isJournal reports whether the entries are written on the page itself.
func (p layout) isJournal() bool { return !p.sectionsListPosts() && p.sections().count >= p.datedLinks }
