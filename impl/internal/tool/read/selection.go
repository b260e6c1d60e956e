package read

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// selection is the part of a document that a call asks for.
// Every offset in and out counts characters of the whole document.
type selection struct {
	format   model.Format
	find     *match.Phrase // nil if not given
	section  *match.Phrase // likewise
	words    search.Query  // of find, for when it has no exact match
	offset   int
	maxChars int
}

func parseSelection(args model.ReadArguments) (s selection, err error) {
	s = selection{format: args.Format, offset: args.Offset, maxChars: args.MaxChars}
	if args.Section != "" {
		if s.section, err = match.ParsePhrase("section", strings.TrimLeft(args.Section, "# ")); err != nil {
			return s, err
		}
	}
	if args.Find != "" {
		if s.find, err = match.ParsePhrase("find", args.Find); err != nil {
			return s, err
		}
		s.words, err = search.Parse(args.Find)
	}
	return s, err
}

func (s selection) narrows() bool {
	return s.find != nil || s.section != nil || s.format != model.FormatText
}

// fill puts the selected part of a document in result, which is not to be used if ctx has ended.
func (s selection) fill(ctx context.Context, result *model.Page, document *doc.Document, limit budget.Budget) {
	w := &window{result: result, document: document, budget: limit, charsLeft: s.maxChars}
	span := document.Whole()
	if s.section != nil {
		var found bool
		if span, found = sectionOf(ctx, document, s.section); !found {
			w.missedSection()
			return
		}
	}

	rest := span
	rest.Start = min(max(span.Start, document.Text.Byte(s.offset)), span.End)
	var next int
	switch {
	case s.format == model.FormatOutline:
		next = w.outline(rest, s.find)
	case s.format == model.FormatLinks:
		next = w.links(rest, s.find)
	case s.find != nil:
		next = w.matches(ctx, s.find, span, rest.Start)
		if *result.TotalMatches == 0 {
			w.near(ctx, s.words, span)
		}
	default:
		next = w.text(rest)
	}
	result.NextOffset = document.Text.Char(next)
}

// sectionOf returns the part under the best heading, up to the next heading of its level or above.
func sectionOf(ctx context.Context, document *doc.Document, name *match.Phrase) (span doc.Span, found bool) {
	opening, found := bestHeading(ctx, document, name)
	if !found {
		return span, false
	}
	end := document.Whole().End
	for heading := range document.Headings(doc.Span{Start: opening.At + 1, End: end}) {
		if heading.Level <= opening.Level {
			return doc.Span{Start: opening.At, End: heading.At}, true
		}
	}
	return doc.Span{Start: opening.At, End: end}, true
}

// bestHeading returns the first heading that is the name, or else the first that holds it.
func bestHeading(ctx context.Context, document *doc.Document, name *match.Phrase) (best doc.Heading, found bool) {
	for heading := range document.Headings(document.Whole()) {
		if ctx.Err() != nil {
			break
		}
		if !name.IsIn(heading.Text) {
			continue
		}
		if name.Is(heading.Text) {
			return heading, true
		}
		if !found {
			best = heading
			found = true
		}
	}
	return best, found
}
