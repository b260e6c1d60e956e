package read

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// window fills a result with as much of a document as fits. The method for each format
// returns the byte at which to go on, or 0 at the end.
type window struct {
	result   *model.Page
	document *doc.Document
	budget   budget.Budget

	room      budget.Room
	charsLeft int
	maxItems  int // zero is no limit
	items     int
}

// measure finds the room that the result leaves, once all but its content is there.
func (w *window) measure() { w.room = w.budget.RoomAfter(w.result) }

// take sets aside room for an item that shows words. The first always gets it, so that every window makes progress.
func (w *window) take(item any, words string) bool {
	w.charsLeft -= utf8.RuneCountInString(words)
	w.items++
	tooMany := w.maxItems > 0 && w.items > w.maxItems
	fits := w.charsLeft >= 0 && !tooMany && w.room.Take(item)
	return fits || w.items == 1
}

func (w *window) text(span doc.Span) (next int) {
	w.measure()
	all := w.document.Text.String()[span.Start:span.End]
	part := w.budget.FirstLines(w.room.Fit(all, w.charsLeft))
	if len(part) < len(all) {
		part = w.endWell(all, part, span.Start)
	}
	w.result.Text = &part
	if len(part) == len(all) {
		return 0
	}
	return span.Start + len(part)
}

// endWell moves the end of part, which is the start of all, to the end of a line where it can.
func (w *window) endWell(all, part string, start int) string {
	lastLine := strings.LastIndexByte(part, '\n') + 1
	if lastLine > len(part)/2 {
		return part[:lastLine]
	}
	// Half a link would look like a whole one to somewhere else.
	for link := range w.document.Links(doc.Span{Start: start + lastLine, End: start + len(part)}) {
		if lastLine > 0 {
			return part[:lastLine]
		}
		linkEnd := min(len(link.Line)+len("\n"), len(all))
		return w.room.Fit(all[:linkEnd], 0)
	}
	return part
}

func (w *window) links(span doc.Span, filter *match.Phrase) (next int) {
	w.measure()
	var lines strings.Builder
	for link := range w.document.Links(span) {
		if filter != nil && !filter.IsIn(link.Line) {
			continue
		}
		line := link.Line + "\n"
		if w.items == 0 && w.room.Fit(line, 0) != line {
			line = w.room.Fit(line, 0) + "…"
			w.result.Warnings = append(w.result.Warnings, model.WarningItemShortened)
		}
		if !w.take(line, line) {
			next = link.At
			break
		}
		lines.WriteString(line)
	}
	w.result.Text = new(lines.String())
	return next
}

func (w *window) outline(span doc.Span, filter *match.Phrase) (next int) {
	w.measure()
	w.result.Headings = []model.Heading{}
	for found := range w.document.Headings(span) {
		if filter != nil && !filter.IsIn(found.Text) {
			continue
		}
		heading := model.Heading{
			Offset: w.document.Text.Char(found.At),
			Level:  found.Level,
			Text:   doc.Label(found.Text),
		}
		if !w.take(&heading, heading.Text) {
			return found.At
		}
		w.result.Headings = append(w.result.Headings, heading)
	}
	return 0
}

// missedSection answers a wrong guess at a section with the first headings.
func (w *window) missedSection() {
	const (
		choose  = "No heading matches the section. Choose one of these headings, or find a phrase."
		hasMore = choose + " The outline format lists the rest."
		hasNone = "The page has no headings, so it has no sections. Find a phrase, or read it from the start."
	)
	aboutPage := w.result.Note
	say := func(note string) { w.result.Note = strings.TrimSpace(note + " " + aboutPage) }
	say(hasMore) // the longest, so that the headings leave room for it
	w.maxItems = 40
	next := w.outline(w.document.Whole(), nil)
	switch {
	case len(w.result.Headings) == 0:
		say(hasNone)
	case next == 0:
		say(choose)
	}
}
