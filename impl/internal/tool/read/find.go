package read

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	maxPassages   = 10
	maxNear       = 3
	passageMargin = 240
)

// matches counts the matches in span, and shows those that start at or after the byte from.
// A match that an earlier passage shows gets none of its own.
func (w *window) matches(ctx context.Context, phrase *match.Phrase, span doc.Span, from int) (next int) {
	type found struct{ match, passage doc.Span }
	var first []found
	total := 0
	unshown := span
	for place := range phrase.Matches(ctx, w.document, span) {
		total++
		if place.Start < from || place.End <= unshown.Start || len(first) > maxPassages {
			continue
		}
		unshown.Start = min(unshown.Start, place.Start)
		passage := match.Widen(w.document, place, unshown, w.margin(), w.margin())
		first = append(first, found{place, passage})
		unshown.Start = passage.End
	}

	w.result.TotalMatches = &total
	w.measure()
	w.result.Matches = []model.Passage{}
	w.maxItems = maxPassages
	for _, f := range first {
		if !w.add(&w.result.Matches, f.passage) {
			return f.match.Start
		}
	}
	return 0
}

// near shows the passages in span that come closest to a phrase that is not there.
func (w *window) near(ctx context.Context, words search.Query, span doc.Span) {
	passages := words.Near(ctx, w.document, span, 2*w.margin(), maxNear)
	if len(passages) == 0 {
		return
	}
	w.result.Near = []model.Passage{{}} // so that its name is measured
	w.measure()
	w.result.Near = nil
	for _, passage := range passages {
		if !w.add(&w.result.Near, passage) {
			return
		}
	}
}

// margin is how many characters a passage takes on each side of a match.
func (w *window) margin() int { return min(passageMargin, w.charsLeft/3) }

// add appends a passage to a list of the result, and reports whether there was room for it.
func (w *window) add(list *[]model.Passage, span doc.Span) bool {
	all := w.document.Text
	passage := model.Passage{Offset: all.Char(span.Start), Text: all.String()[span.Start:span.End]}
	passage.Text = text.Prefix(passage.Text, 8*passageMargin) // a match can span any amount of white space
	if len(*list) == 0 {
		passage.Text = w.room.Less(&model.Passage{Offset: passage.Offset}).Fit(passage.Text, 0)
	}
	if !w.take(&passage, passage.Text) {
		return false
	}
	*list = append(*list, passage)
	return true
}
