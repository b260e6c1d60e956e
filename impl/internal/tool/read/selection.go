package read

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	phrase "github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const (
	maxPassages   = 10
	passageMargin = 240
	// A wrong guess at a section gets a short answer; the outline has the rest.
	maxHeadingsOnMiss = 40
)

// selection is the part of a page that a call asks for. Every offset in and out counts characters of the whole page.
type selection struct {
	format           model.Format
	find, section    phrase.Phrase
	offset, maxChars int
}

func parseSelection(args model.ReadArguments) (s selection, err error) {
	s = selection{format: args.Format, offset: args.Offset, maxChars: args.MaxChars}
	if args.Section != "" {
		if s.section, err = phrase.Parse("section", strings.TrimLeft(args.Section, "# ")); err != nil {
			return s, err
		}
	}
	if args.Find != "" {
		s.find, err = phrase.Parse("find", args.Find)
	}
	return s, err
}

func (s selection) narrows() bool {
	return s.find != nil || s.section != nil || s.format != model.FormatText
}

func (s selection) fill(result *model.Page, p *page.Page, budget window.Budget) {
	span, found := s.span(p)
	if !found {
		result.Note = "No heading matches section. Choose one of these headings, or use find."
		first := space{items: maxHeadingsOnMiss, chars: s.maxChars, room: budget.Beside(result)}
		if outline(result, p, p.Whole(), nil, first) > 0 {
			result.Note += " The outline format lists the rest."
		} else if len(result.Headings) == 0 {
			result.Note = "The page has no headings, so it has no sections. Use find, or read it from the start."
		}
		return
	}

	rest := page.Span{Start: min(max(span.Start, p.Text.Byte(s.offset)), span.End), End: span.End}
	var next int
	switch {
	case s.format == model.FormatOutline:
		next = outline(result, p, rest, s.find, s.space(budget, result))
	case s.format == model.FormatLinks:
		next = links(result, p, rest, s.find, s.space(budget, result))
	case s.find != nil:
		matches := s.find.Search(p, span)
		result.TotalMatches = new(matches.Count())
		next = passages(result, p, matches.Passages(rest.Start, min(passageMargin, s.maxChars/3)), s.space(budget, result))
	default:
		next = text(result, p, rest, s.space(budget, result))
	}
	result.NextOffset = p.Text.Char(next)
}

// span returns the whole page, or the section under the best heading: one that is the phrase, else the first that holds it.
func (s selection) span(p *page.Page) (span page.Span, found bool) {
	if s.section == nil {
		return p.Whole(), true
	}
	var best *page.Heading
	for heading := range p.Headings(p.Whole()) {
		if !s.section.IsIn(heading.Text) {
			continue
		}
		exact := s.section.Is(heading.Text)
		if exact || best == nil {
			best = &heading
		}
		if exact {
			break
		}
	}
	if best == nil {
		return span, false
	}
	span = page.Span{Start: best.At, End: p.Whole().End}
	for heading := range p.Headings(page.Span{Start: best.At + 1, End: span.End}) {
		if heading.Level <= best.Level {
			return page.Span{Start: best.At, End: heading.At}, true
		}
	}
	return span, true
}

// space is what a result may still take.
type space struct {
	items, chars int // no limit on items if it is 0
	room         window.Room
	taken        int
}

func (s selection) space(budget window.Budget, result *model.Page) space {
	return space{chars: s.maxChars, room: budget.Beside(result)}
}

// take sets aside space for an item that holds text. The first always gets it, so that every window makes progress.
func (s *space) take(item any, text string) bool {
	s.chars -= utf8.RuneCountInString(text)
	s.taken++
	fits := s.chars >= 0 && (s.items == 0 || s.taken <= s.items) && s.room.Take(item)
	return fits || s.taken == 1
}

// Each of these fills in one format, and returns the byte at which to go on, or 0 at the end.

func text(result *model.Page, p *page.Page, span page.Span, s space) (next int) {
	all := p.Text.String()[span.Start:span.End]
	part := s.room.Fit(all, s.chars)
	if len(part) < len(all) {
		lastLine := strings.LastIndexByte(part, '\n') + 1
		if lastLine > len(part)/2 {
			part = part[:lastLine]
		}
		// Half a link would look like a whole one to somewhere else.
		for link := range p.Links(page.Span{Start: span.Start + lastLine, End: span.Start + len(part)}) {
			if part = all[:lastLine]; part == "" {
				part = s.room.Fit(all[:min(len(link.Line)+len("\n"), len(all))], 0)
			}
		}
	}
	if len(part) < len(all) {
		next = span.Start + len(part)
	}
	result.Text = &part
	return next
}

func links(result *model.Page, p *page.Page, span page.Span, filter phrase.Phrase, s space) (next int) {
	var lines strings.Builder
	for link := range p.Links(span) {
		if filter != nil && !filter.IsIn(link.Line) {
			continue
		}
		line := link.Line + "\n"
		if s.taken == 0 && s.room.Fit(line, 0) != line {
			line = s.room.Fit(line, 0) + "…"
			result.Warnings = append(result.Warnings, model.WarningItemShortened)
		}
		if !s.take(line, line) {
			next = link.At
			break
		}
		lines.WriteString(line)
	}
	result.Text = new(lines.String())
	return next
}

func outline(result *model.Page, p *page.Page, span page.Span, filter phrase.Phrase, s space) (next int) {
	result.Headings = []model.Heading{}
	for found := range p.Headings(span) {
		if filter != nil && !filter.IsIn(found.Text) {
			continue
		}
		heading := model.Heading{Offset: p.Text.Char(found.At), Level: found.Level, Text: page.Label(found.Text)}
		if !s.take(heading, heading.Text) {
			return found.At
		}
		result.Headings = append(result.Headings, heading)
	}
	return 0
}

func passages(result *model.Page, p *page.Page, found iter.Seq[phrase.Passage], s space) (next int) {
	result.Matches, s.items = []model.Passage{}, maxPassages
	longest := s.room - window.Room(window.Size(model.Passage{Offset: result.TotalChars}))
	for span := range found {
		// A match can span any amount of white space, so even one passage has to be fitted.
		passage := model.Passage{Offset: p.Text.Char(span.Start), Text: longest.Fit(p.Text.String()[span.Start:span.End], 8*passageMargin)}
		if !s.take(passage, passage.Text) {
			return span.Match
		}
		result.Matches = append(result.Matches, passage)
	}
	return 0
}
