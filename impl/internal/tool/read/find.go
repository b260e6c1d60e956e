package read

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

const (
	maxPassages   = 10
	passageMargin = 240
)

// passages shows the matches that start at or after the byte from.
func (w *window) passages(matches *match.Matches, from int) (next int) {
	w.result.TotalMatches = new(matches.Count())
	w.measure()
	w.result.Matches = []model.Passage{}
	w.maxItems = maxPassages
	// A match can span any amount of white space, so even one passage has to be fitted.
	roomForOne := w.room.Less(&model.Passage{Offset: w.result.TotalChars})
	all := w.document.Text
	for found := range matches.Passages(from, min(passageMargin, w.charsLeft/3)) {
		passage := model.Passage{
			Offset: all.Char(found.Start),
			Text:   roomForOne.Fit(all.String()[found.Start:found.End], 8*passageMargin),
		}
		if !w.take(&passage, passage.Text) {
			return found.Match
		}
		w.result.Matches = append(w.result.Matches, passage)
	}
	return 0
}
