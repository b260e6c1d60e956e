package feed

import (
	"cmp"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

type lineKind int

const (
	blankLine lineKind = iota // or one without words
	proseLine
	headingLine
	linkLine
)

// line is one line of a page, with the date that it has.
type line struct {
	kind lineKind
	span doc.Span
	text string

	label date.Label // of prose or a heading
	level int        // of a heading
	link  link
}

// isDated reports whether prose or a heading could open a section.
func (l *line) isDated() bool { return l.label.IsWhole() }

// lineReader reads the lines of a page, from its start to its end.
type lineReader struct {
	document *doc.Document
	here     Address

	preformatted bool
	year         int // of the last heading that names one
	examined     int // see maxExamined
}

func (r *lineReader) read(l *line, at int, written string) {
	*l = line{span: doc.Span{Start: at, End: at + len(written)}}
	for source := range r.document.Links(l.span) {
		l.kind = linkLine
		r.readLink(&l.link, source)
		return
	}
	if strings.HasPrefix(written, doc.Fence) {
		r.preformatted = !r.preformatted
	}
	l.text = text.Prefix(written, maxLabel)
	if r.preformatted || !words.AreIn(l.text) {
		return
	}
	l.kind = proseLine
	for heading := range r.document.Headings(l.span) {
		l.kind = headingLine
		l.level = heading.Level
		l.text = text.Prefix(heading.Text, maxLabel)
		l.label = splitHeading(l.text)
	}
	if l.kind == proseLine {
		l.label = date.SplitLeading(l.text)
	}
	r.noteYear(l)
}

// splitHeading takes no date from "Last updated 2026-03-14" or "Journal, 2026-01-01 to 2026-03-14".
func splitHeading(heading string) date.Label {
	l := date.Split(heading)
	if !l.Trailing {
		return l
	}
	if _, isSpan := l.Span(); isSpan || l.IsOfUpdate() {
		return date.Label{}
	}
	return l
}

// noteYear remembers a heading such as "2026" or "March 2026",
// and gives its year to a heading below it such as "March 14".
func (r *lineReader) noteYear(l *line) {
	const shortLine = 40
	switch {
	case l.isDated():
	case l.label.LacksYear() && l.kind == headingLine:
		l.label.Stamp = l.label.InYear(r.year)
	case len(l.text) <= shortLine:
		year := strings.TrimFunc(l.text, words.IsDecoration)
		if month, rest, _ := strings.Cut(year, " "); date.Months[month] != 0 {
			year = rest
		}
		r.year = cmp.Or(date.Year(year), r.year)
	}
}
