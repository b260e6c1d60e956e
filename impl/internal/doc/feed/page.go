package feed

import (
	"cmp"
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// pageReader finds the entries of a page that people read: dated links, links under a date, or dated sections.
type pageReader struct {
	*builder
	layout
	url string

	section  section
	lastLink Entry // the paragraph's last link, if that has no date
	above    line  // the last line that is not blank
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
	r := pageReader{builder: b, layout: layoutOf(lines), url: document.URL}
	b.Listing = true // until an entry has a date of its own
	for l := range lines {
		r.read(l)
		if l.kind != blankLine {
			r.above = *l
		}
	}
	r.closeSection()
	b.Title = document.Title()
}

func (r *pageReader) read(l *line) {
	r.evidence.Note(l.label.Stamp)
	r.evidence.Note(l.link.Stamp)
	lastLink := r.lastLink
	if !l.isPlainProse() {
		r.lastLink = Entry{}
	}

	datedProse := r.datesEntry(l)
	switch {
	case l.kind == linkLine:
		r.readLink(l)
	case l.kind == headingLine && r.twtxt: // a comment
	case datedProse && r.datesFollowLinks() && lastLink.URL != "":
		r.addLink(lastLink, l.label.Stamp)
	case datedProse, l.kind == headingLine && l.isDated():
		r.openSection(*l)
	case l.kind == headingLine && l.label.LacksYear():
		r.closeSection()
		r.Unreadable++
	case l.kind == headingLine && (l.level <= r.section.heading.level || r.section.heading.kind == proseLine):
		r.closeSection()
	case l.kind == blankLine:
		r.section.interrupted = r.section.interrupted || r.section.links > 0
	default:
		r.section.words = cmp.Or(r.section.words, l.text)
		r.section.interrupted = true
	}
}

// openSection takes a heading for the title of a bare date below it, if the page's other dates have one too.
func (r *pageReader) openSection(heading line) {
	r.closeSection()
	if heading.kind == proseLine && heading.label.Title == "" && r.above.kind == headingLine && r.headingsAreTitles() {
		heading.label.Title = r.above.text
		heading.at = r.above.at
	}
	r.section = section{open: true, heading: heading}
}

func (r *pageReader) readLink(l *line) {
	link := &l.link
	entry := Entry{Title: link.Title, URL: link.url, at: l.at}
	if link.likelihood > Unlikely {
		r.addLead(Lead{URL: link.url, Likelihood: link.likelihood})
	}
	cited := r.section.open && r.isJournal() && (!link.own || link.named)
	switch {
	case link.role == archive:
		r.addArchive(Archive{URL: link.url, Period: link.period})
		r.addOtherLink(entry)
	case link.role == navigation, cited:
		r.section.words = cmp.Or(r.section.words, link.Title)
		r.addOtherLink(entry)
	case link.changed && r.namesDatePosts():
		r.add(entry, date.Stamp{})
	case link.role == post:
		r.section.links++
		r.Listing = r.Listing && link.changed
		r.evidence.MayBeSortedByName = r.evidence.MayBeSortedByName || link.sortsByDate
		r.add(entry, link.WithoutTime()) // as in Gemini's subscription convention
	case r.section.open && r.sectionsListPosts() && (link.own || !r.section.interrupted):
		r.section.links++
		if isReadMore(link.Title) {
			entry.Title = cmp.Or(r.section.title(), link.Title)
		}
		r.addLink(entry, r.section.heading.label.Stamp)
	default:
		r.lastLink = entry
		r.addOtherLink(entry)
	}
}

func isReadMore(title string) bool {
	switch strings.ToLower(strings.TrimFunc(title, words.IsDecoration)) {
	case "read more", "read here", "read on", "read", "continue reading", "more", "link":
		return true
	}
	return false
}

// addLink adds a link that another line dates.
func (r *pageReader) addLink(entry Entry, s date.Stamp) {
	r.Listing = false
	r.add(entry, s.WithoutTime())
}

// closeSection makes the section itself an entry, unless its links were.
func (r *pageReader) closeSection() {
	s := r.section
	r.section = section{}
	if !s.open || s.links > 0 && !r.isJournal() {
		return
	}
	heading := s.heading.label
	r.Listing = false
	r.add(Entry{
		Title:   cmp.Or(s.title(), heading.Written),
		URL:     r.url,
		ID:      heading.Written,
		Inline:  true,
		Opening: text.Prefix(s.words, maxOpening),
		at:      s.heading.at,
	}, heading.Stamp)
}

func (s section) title() string { return cmp.Or(s.heading.label.Title, date.TitleAfter(" "+s.words)) }
