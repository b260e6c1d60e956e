package feed

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// pageReader finds the entries of a page that people read: dated links, links under a date, or dated sections.
type pageReader struct {
	*builder
	layout
	url string

	section   section
	lastLink  Entry // the line before, if that was a link without a date
	onlyFiles bool  // no entry so far has a date of its own
}

// section is the part of a page under a date.
type section struct {
	open    bool
	heading line
	// words is the first line of its text.
	words string
	links int // that became entries
	// interrupted is set once anything has followed the links with which the section starts.
	interrupted bool
}

func readPage(ctx context.Context, b *builder, document *doc.Document) {
	lines := linesOf(ctx, document)
	r := pageReader{builder: b, layout: layoutOf(lines), url: document.URL, onlyFiles: true}
	for l := range lines {
		r.read(l)
	}
	r.closeSection()
	b.Title = document.Title()
	b.Listing = r.onlyFiles && !b.Oldest.IsZero()
}

func (r *pageReader) read(l *line) {
	above := r.lastLink
	r.lastLink = Entry{}
	datedProse := l.kind == proseLine && l.isDated() && r.proseOpensSections()
	switch {
	case l.kind == linkLine:
		r.readLink(l)
	case datedProse && r.datesFollowLinks():
		r.addLink(above, l.label.stamp)
	case datedProse, l.kind == headingLine && l.isDated():
		r.closeSection()
		r.section = section{open: true, heading: *l}
	case l.kind == headingLine && l.label.isDated() && (l.label.clock.present || l.label.day != 0):
		r.closeSection()
		r.Unreadable++ // it lacks a year
	case l.kind == headingLine && (l.level <= r.section.heading.level || r.section.heading.kind == proseLine):
		r.closeSection()
	case l.kind == blankLine:
		r.section.interrupted = r.section.interrupted || r.section.links > 0
	default:
		r.section.words = cmp.Or(r.section.words, l.text)
		r.section.interrupted = true
	}
}

func (r *pageReader) readLink(l *line) {
	link := &l.link
	entry := Entry{Title: link.title, URL: link.url, at: l.at}
	if link.likelihood > Unlikely {
		r.addLead(Lead{URL: link.url, Likelihood: link.likelihood})
	}
	cited := r.section.open && r.isJournal() && (!link.own || link.named)
	switch {
	case link.role == archive:
		r.addArchive(Archive{URL: link.url, Period: link.period})
		r.addOtherLink(entry)
	case link.role == navigation, cited:
		r.section.words = cmp.Or(r.section.words, link.title)
		r.addOtherLink(entry)
	case link.changed && r.namesDatePosts():
		r.add(entry, errUnreadable)
	case link.role == post:
		r.section.links++
		r.onlyFiles = r.onlyFiles && link.changed
		r.addStamped(entry, link.stamp)
	case r.section.open && r.sectionsListPosts() && (link.own || !r.section.interrupted):
		r.section.links++
		if isReadMore(link.title) {
			entry.Title = cmp.Or(r.section.title(), link.title)
		}
		r.addLink(entry, r.section.heading.label.stamp)
	default:
		r.lastLink = entry
		r.addOtherLink(entry)
	}
}

func isReadMore(title string) bool {
	c := cursor{title}
	c.take(isDecoration)
	return c.skip("read more", "read here", "read on", "read", "continue reading", "more", "link") && !hasWords(c.rest)
}

// addLink adds a link that another line dates.
func (r *pageReader) addLink(entry Entry, s stamp) {
	r.onlyFiles = false
	r.addStamped(entry, s)
}

// addStamped gives a link its day. A time beside it is left out, as in Gemini's subscription convention.
func (r *pageReader) addStamped(entry Entry, s stamp) {
	var err error
	entry.Date, err = s.wholeDay(r.orders[s.separator])
	r.add(entry, err)
}

// closeSection makes the section itself an entry, unless its links were.
func (r *pageReader) closeSection() {
	s := r.section
	r.section = section{}
	if !s.open || s.links > 0 && !r.isJournal() {
		return
	}
	heading := s.heading.label
	date, err := heading.instant(r.orders[heading.separator])
	r.onlyFiles = false
	r.add(Entry{
		Date:   date,
		Title:  cmp.Or(s.title(), heading.written),
		URL:    r.url,
		ID:     heading.written,
		Inline: true,
		at:     s.heading.at,
	}, err)
}

func (s section) title() string { return cmp.Or(s.heading.label.title, titleAfterDate(" "+s.words)) }
