package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// pageReader finds the entries of a page that people read: dated links, and what its dated sections mean.
type pageReader struct {
	*builder
	document *doc.Document

	section     section
	lastLink    Entry // the paragraph's last link, if that has no date
	lastHeading Entry // the last line that is not blank, if that is a heading without a date

	datedSignposts map[string]string // their URLs, by label
}

// section is the part of a page under a date.
type section struct {
	open  bool
	label date.Label
	level int // of its heading; 0 for prose
	// start is the byte at which it starts, and body that at which its text does.
	start, body int
	firstLine   string
	posts       int // among its links
	// interrupted is set once anything has followed the links with which it starts.
	interrupted bool
}

func readPage(ctx context.Context, b *builder, document *doc.Document, part string) {
	r := pageReader{builder: b, document: document, datedSignposts: map[string]string{}}
	lines := lineReader{document: document, here: AddressOf(document.URL)}
	b.Title = document.Title()
	b.Listing = true // until an entry has a date of its own
	var counts tally
	var l line
	for at, written := range text.Lines(part) {
		if ctx.Err() != nil {
			return
		}
		lines.read(&l, at, written)
		counts.count(&l, r.lastLink.URL != "", r.lastHeading.Title != "")
		r.read(&l)
		r.remember(&l)
	}
	r.closeSection(len(part))
	r.pointToIndex(lines.here)
	b.shown = counts.style(b.shown.order)
	if b.StrayDates == 1 { // the day of the last update
		b.StrayDates = 0
	}
}

func (r *pageReader) read(l *line) {
	r.shown.order.Learn(l.label.Stamp)
	form := r.assumed.form
	switch {
	case l.kind == linkLine:
		r.readLink(&l.link, l.span)
	case l.kind == blankLine:
		r.section.interrupted = r.section.interrupted || r.section.posts > 0
	case l.kind == headingLine && form == twtxt:
		r.readComment(l)
	case l.kind == proseLine && l.isDated() && form == dateBelowLink:
		r.addPost(r.lastLink, l.label.Stamp)
	case l.isDated() && (l.kind == headingLine || r.assumed.datedProse):
		r.openSection(l)
	case l.kind == headingLine && l.label.LacksYear():
		r.closeSection(l.span.Start)
		r.Unreadable++
	case l.kind == headingLine && (l.level <= r.section.level || r.section.level == 0):
		r.closeSection(l.span.Start)
	case l.isDated() && !r.section.open:
		r.StrayDates++
	default:
		r.section.firstLine = cmp.Or(r.section.firstLine, l.text)
		r.section.interrupted = true
	}
}

// remember keeps what a later line may date.
func (r *pageReader) remember(l *line) {
	switch {
	case l.kind == linkLine && l.link.role == ordinary:
		r.lastLink = Entry{Title: l.link.Title, URL: l.link.url, span: l.span}
	case l.kind != proseLine || l.isDated():
		r.lastLink.URL = ""
	}
	switch {
	case l.kind == headingLine && !l.isDated():
		r.lastHeading = Entry{Title: l.text, span: l.span}
	case l.kind != blankLine:
		r.lastHeading.Title = ""
	}
}

// readComment takes twtxt's link to its older lines: # prev = HASH URL
func (r *pageReader) readComment(l *line) {
	r.closeSection(l.span.Start)
	name, value, _ := strings.Cut(l.text, "=")
	if fields := strings.Fields(value); strings.EqualFold(strings.TrimSpace(name), "prev") && len(fields) > 0 {
		r.addArchive(doc.Source{URL: r.document.URL}.Base().Resolve(fields[len(fields)-1]), date.Range{})
	}
}

func (r *pageReader) readLink(l *link, span doc.Span) {
	entry := Entry{Title: l.Title, URL: l.url, span: span}
	r.noteSignpost(l)
	s := &r.section
	isCited := r.sectionIsEntry() && (!l.own || l.named)
	switch {
	case l.role == archive:
		r.addArchive(l.url, l.period)
		r.addOtherLink(entry)
	case l.role == navigation, isCited:
		s.firstLine = cmp.Or(s.firstLine, l.Title)
		r.addOtherLink(entry)
	case l.changed && r.assumed.namedFiles:
		r.add(entry, date.Stamp{})
	case l.changed:
		r.add(entry, l.WithoutTime())
	case l.role == post:
		r.addPost(entry, l.Stamp)
	case s.open && r.assumed.form == linksBelowDate && (l.own || !s.interrupted):
		if isReadMore(l.Title) {
			entry.Title = cmp.Or(s.title(), l.Title)
		}
		r.addPost(entry, s.label.Stamp)
	default:
		r.addOtherLink(entry)
	}
}

// noteSignpost takes "Gemlog (2026-03-14)" for one. If that label comes again, it is the title of posts.
func (r *pageReader) noteSignpost(l *link) {
	first, isRepeated := r.datedSignposts[l.Title]
	switch {
	case l.likelihood == Unlikely:
	case l.role != post:
		r.addSignpost(l.url, l.likelihood)
	case isRepeated:
		r.Signposts = slices.DeleteFunc(r.Signposts, func(s Signpost) bool { return s.URL == first })
	default:
		r.datedSignposts[l.Title] = l.url
		r.addSignpost(l.url, l.likelihood)
	}
}

func isReadMore(title string) bool {
	switch strings.ToLower(strings.TrimFunc(title, words.IsDecoration)) {
	case "read more", "read here", "read on", "read", "continue reading", "more", "link":
		return true
	}
	return false
}

// addPost keeps only the day of a link, as Gemini's subscription convention does.
func (r *pageReader) addPost(entry Entry, stamp date.Stamp) {
	r.section.posts++
	r.Listing = false
	r.add(entry, stamp.WithoutTime())
}

func (r *pageReader) openSection(l *line) {
	s := section{open: true, label: l.label, level: l.level, start: l.span.Start, body: l.span.End}
	if l.kind == proseLine {
		s.body = l.span.Start + strings.LastIndex(l.text, l.label.Title)
	}
	isTitledAbove := r.assumed.titledAbove && r.lastHeading.Title != "" // the style may be only that of the page's start
	if l.kind == proseLine && l.label.Title == "" && isTitledAbove {
		s.label.Title = r.lastHeading.Title
		s.start = r.lastHeading.span.Start
	}
	r.closeSection(s.start)
	r.section = s
}

// sectionIsEntry reports whether the open section is an entry whatever it links to. One with a time of day is.
func (r *pageReader) sectionIsEntry() bool {
	form := r.assumed.form
	return r.section.open && (form == journal || form != linksBelowDate && r.section.label.HasTime())
}

// closeSection makes the section an entry, unless its links were.
func (r *pageReader) closeSection(end int) {
	if s := &r.section; r.sectionIsEntry() || s.open && s.posts == 0 {
		const longestFirstLine = 80
		r.Listing = false
		r.add(Entry{
			Title:     cmp.Or(s.title(), s.label.Written),
			URL:       r.document.URL,
			ID:        s.label.Written,
			Inline:    true,
			FirstLine: text.Prefix(s.firstLine, longestFirstLine),
			span:      doc.Span{Start: s.start, End: end},
			body:      r.document.Text.String()[s.body:end],
		}, s.label.Stamp)
	}
	r.section = section{}
}

func (s *section) title() string { return cmp.Or(s.label.Title, date.TitleAfter(" "+s.firstLine)) }

// pointToIndex takes a link to the directory of the newest post for that of the log's index, whatever it is called.
func (r *pageReader) pointToIndex(here Address) {
	r.trim()
	if len(r.Entries) == 0 || r.Listing {
		return
	}
	newest := AddressOf(r.Entries[0].URL)
	for _, link := range r.Links {
		if to := AddressOf(link.URL); to.IsBelow(here) && newest.IsBelow(to) && to.Query == "" {
			r.addSignpost(link.URL, Index)
			return
		}
	}
}
