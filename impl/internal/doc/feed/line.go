package feed

import (
	"context"
	"iter"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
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

	label label // of prose or a heading
	level int   // of a heading
	link  link
}

// isDated reports whether prose or a heading could open an entry.
func (l *line) isDated() bool { return l.label.isWhole() }

// lineReader reads a page from its start to its end.
type lineReader struct {
	here     place
	links    upcoming[doc.Link]
	headings upcoming[doc.Heading]

	preformatted bool
	year         int // of the last heading that names one
	examined     int // see maxExamined
}

// upcoming is the next item of a sequence.
type upcoming[T any] struct {
	item   T
	exists bool
	next   func() (T, bool)
	stop   func()
}

func upcomingOf[T any](items iter.Seq[T]) (u upcoming[T]) {
	u.next, u.stop = iter.Pull(items)
	u.advance()
	return u
}

// advance returns the item that it leaves behind.
func (u *upcoming[T]) advance() T {
	passed := u.item
	u.item, u.exists = u.next()
	return passed
}

// linesOf yields the lines of a page until ctx ends. The line is reused.
func linesOf(ctx context.Context, document *doc.Document) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		r := lineReader{
			here:     placeOf(document.URL),
			links:    upcomingOf(document.Links(document.Whole())),
			headings: upcomingOf(document.Headings(document.Whole())),
		}
		defer r.links.stop()
		defer r.headings.stop()

		var held, current line // one is held back, since it may be the caption of the next
		for at, written := range text.Lines(document.Text.String()) {
			if ctx.Err() != nil {
				return
			}
			current = r.read(at, written)
			if caption, ok := captionOf(&current, &held); ok {
				current.link.stamp = caption.stamp
				current.link.role = post
			} else if !yield(&held) {
				return
			}
			held = current
		}
		yield(&held)
	}
}

// captionOf reads a line that only says the next link's label again, with a date. HTML lists come out so.
func captionOf(l, above *line) (label, bool) {
	lacksDate := l.kind == linkLine && (l.link.role == ordinary || l.link.named)
	if !lacksDate || above.text == "" || l.link.title == "" {
		return label{}, false
	}
	caption := splitLabel(above.text)
	return caption, caption.isWhole() && strings.HasPrefix(strings.TrimPrefix(caption.title, "* "), l.link.title)
}

func (r *lineReader) read(at int, written string) line {
	if r.links.exists && r.links.item.At == at {
		return line{kind: linkLine, at: at, link: r.classify(r.links.advance())}
	}
	l := line{kind: proseLine, at: at, text: text.Prefix(written, maxLabel)}
	if r.headings.exists && r.headings.item.At == at {
		heading := r.headings.advance()
		l.kind = headingLine
		l.level = heading.Level
		l.text = text.Prefix(heading.Text, maxLabel)
	}
	if strings.HasPrefix(written, doc.Fence) {
		r.preformatted = !r.preformatted
	}
	switch {
	case r.preformatted || !hasWords(l.text):
		return line{at: at}
	case l.kind == headingLine:
		l.label = splitHeading(l.text)
	default:
		l.label = splitLeading(l.text)
	}
	r.noteYear(&l)
	return l
}

// splitHeading takes no date from "Last updated 2026-03-14" or "Journal, 2026-01-01 to 2026-03-14".
func splitHeading(heading string) label {
	l := splitLabel(heading)
	if !l.trailing {
		return l
	}
	_, isSpan := spanOfLabel(l)
	if isSpan || hasAny(wordsOf(l.title), "updated", "modified", "changed", "since", "generated") {
		return label{}
	}
	return l
}

// noteYear remembers a heading such as "2026", and gives its year to a heading below it such as "March 14".
func (r *lineReader) noteYear(l *line) {
	const shortLine = 40
	switch {
	case l.isDated():
	case l.label.day != 0 && l.kind == headingLine:
		l.label.year = r.year
	case len(l.text) <= shortLine:
		if year := strings.TrimFunc(l.text, isDecoration); len(year) == len("2026") && hasFourDigits(year) {
			r.year = number(year)
		}
	}
}
