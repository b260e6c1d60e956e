package feed

import (
	"cmp"
	"context"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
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
	at   int
	text string

	label date.Label // of prose or a heading
	level int        // of a heading
	link  link
	// runsOn marks prose that may only go on with the sentence of the line above.
	runsOn bool
}

// isDated reports whether prose or a heading could open an entry.
func (l *line) isDated() bool { return l.label.IsWhole() }

func (l *line) isPlainProse() bool { return l.kind == proseLine && !l.isDated() }

// lineReader reads a page from its start to its end.
type lineReader struct {
	document *doc.Document
	here     place.Place

	preformatted bool
	year         int // of the last heading that names one
	examined     int // see maxExamined
}

// linesOf yields the lines of a page until ctx ends. The line is reused.
func linesOf(ctx context.Context, document *doc.Document) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		r := lineReader{document: document, here: place.Of(document.URL)}
		var held, current line // one is held back, since it may be the caption of the next
		for at, written := range text.Lines(document.Text.String()) {
			if ctx.Err() != nil {
				return
			}
			current = r.read(at, written)
			current.runsOn = held.isPlainProse() && startsInLowerCase(current.label.Title)
			if caption, ok := captionOf(&current, &held); ok {
				current.link.Stamp = caption.Stamp
				current.link.role = post
			} else if !yield(&held) {
				return
			}
			held = current
		}
		yield(&held)
	}
}

func startsInLowerCase(title string) bool {
	first, _ := utf8.DecodeRuneInString(title)
	return unicode.IsLower(first)
}

// captionOf reads a line that only says the next link's label again, with a date. HTML lists come out so.
func captionOf(l, above *line) (date.Label, bool) {
	lacksDate := l.kind == linkLine && (l.link.role == ordinary || l.link.named)
	if !lacksDate || above.text == "" || l.link.Title == "" {
		return date.Label{}, false
	}
	caption := date.Split(above.text)
	return caption, caption.IsWhole() && strings.HasPrefix(strings.TrimPrefix(caption.Title, "* "), l.link.Title)
}

func (r *lineReader) read(at int, written string) line {
	start := doc.Span{Start: at, End: at + 1}
	for source := range r.document.Links(start) {
		return line{kind: linkLine, at: at, link: r.classify(source)}
	}
	l := line{kind: proseLine, at: at, text: text.Prefix(written, maxLabel)}
	for heading := range r.document.Headings(start) {
		l.kind = headingLine
		l.level = heading.Level
		l.text = text.Prefix(heading.Text, maxLabel)
	}
	if strings.HasPrefix(written, doc.Fence) {
		r.preformatted = !r.preformatted
	}
	switch {
	case r.preformatted || !words.AreIn(l.text):
		return line{at: at}
	case l.kind == headingLine:
		l.label = splitHeading(l.text)
	default:
		l.label = date.SplitLeading(l.text)
	}
	r.noteYear(&l)
	return l
}

// splitHeading takes no date from "Last updated 2026-03-14" or "Journal, 2026-01-01 to 2026-03-14".
func splitHeading(heading string) date.Label {
	l := date.Split(heading)
	if !l.Trailing {
		return l
	}
	_, isSpan := l.Span()
	if isSpan || words.Include(words.Of(l.Title), "updated", "modified", "changed", "since", "generated") {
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
		if month, rest, _ := strings.Cut(year, " "); date.Month(month) != 0 {
			year = rest
		}
		r.year = cmp.Or(date.Year(year), r.year)
	}
}
