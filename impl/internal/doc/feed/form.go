package feed

import "github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"

// style is what only a whole document can tell about its lines.
type style struct {
	form form
	// datedProse is set if plain lines that start with a date open the sections, and not only headings.
	datedProse bool
	// titledAbove is set if each such line has its section's heading above it.
	titledAbove bool
	// namedFiles is set for a listing in which most files have dates in their names. The rest then have none.
	namedFiles bool
	order      date.Order
}

// form is what the dated sections of a page mean. In every form, a dated link outside them is a post.
type form int

const (
	journal        form = iota // each is an entry, and cites its links
	twtxt                      // likewise, and headings are comments
	dateBelowLink              // each dates the link above it
	linksBelowDate             // each dates its links
	datedLinks                 // they only group links that have dates of their own
)

// tally counts the ways in which a page is dated.
type tally struct {
	headings, prose sections
	datedLinks      int
	listedFiles     int // of those, the ones that are dated only by when they were changed
	isTwtxt         bool

	open  *sections // that of the current section, until it has linked to a page of the site
	empty bool      // nothing is in that section yet
}

// sections counts the dated lines of one kind, by what surrounds them.
type sections struct {
	count                     int
	belowLink, belowHeading   int
	startWithLink, linkToSite int
}

// style takes the first form that fits.
func (t *tally) style(order date.Order) style {
	s := style{order: order, namedFiles: t.listedFiles > 0 && t.listedFiles < t.datedLinks-t.listedFiles}
	dated := t.headings
	if t.isTwtxt || t.prose.count > max(1, t.headings.count, t.datedLinks) { // one alone is the day of an update
		dated = t.prose
		s.datedProse = true
		s.titledAbove = dated.belowHeading == dated.count
	}
	most := dated.count/2 + 1
	switch {
	case t.isTwtxt:
		s.form = twtxt
	case s.datedProse && dated.belowLink == dated.count:
		s.form = dateBelowLink
	case dated.startWithLink >= most, dated.linkToSite >= max(most, 2):
		s.form = linksBelowDate
	case dated.count > 0 && t.datedLinks > dated.count:
		s.form = datedLinks
	default:
		s.form = journal
	}
	return s
}

func (t *tally) count(l *line, belowLink, belowHeading bool) {
	switch {
	case l.kind == blankLine:
	case l.kind == linkLine:
		t.countLink(&l.link)
	case l.isDated():
		t.countSection(l, belowLink, belowHeading)
	default:
		t.empty = false
	}
}

func (t *tally) countSection(l *line, belowLink, belowHeading bool) {
	t.open = &t.prose
	if l.kind == headingLine {
		t.open = &t.headings
	}
	t.empty = true
	t.open.count++
	if belowLink {
		t.open.belowLink++
	}
	if belowHeading {
		t.open.belowHeading++
	}
	if l.label.HasTime() { // a tinylog's links are never its posts
		t.isTwtxt = t.isTwtxt || l.label.Tabbed
		t.open = nil
	}
}

func (t *tally) countLink(l *link) {
	if l.role == post {
		t.datedLinks++
	}
	if l.changed {
		t.listedFiles++
	}
	if t.open != nil && (l.role == post || l.role == ordinary) {
		if t.empty {
			t.open.startWithLink++
		}
		if l.own {
			t.open.linkToSite++
			t.open = nil
		}
	}
	t.empty = false
}
