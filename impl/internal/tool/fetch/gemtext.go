package fetch

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// findFences indexes the preformatted blocks, so that a window costs only its own size.
func findFences(gemtext string) (starts []int32) {
	if !strings.Contains(gemtext, doc.Fence) {
		return nil
	}
	for start, line := range text.Lines(gemtext) {
		if strings.HasPrefix(line, doc.Fence) {
			starts = append(starts, int32(start))
		}
	}
	return starts
}

// gemtextWindow is a run of whole lines or, if partial, one piece of a line.
type gemtextWindow struct {
	model.GemtextDocument
	model.TextWindow
	partial bool
}

// gemtextWindow parses the lines from the character offset on that fit in maxChars and room.
func (v *verbatim) gemtextWindow(base uri.Reference, offset, maxChars int, room budget.Room) gemtextWindow {
	all := v.String()
	at := v.Byte(offset)
	if at > 0 && strings.HasPrefix(all[at-1:], "\r\n") {
		at++
	}
	fencesBefore, _ := slices.BinarySearch(v.fences, int32(at))
	parser := lineParser{
		base:         base,
		preformatted: fencesBefore%2 == 1,
		midLine:      at > 0 && all[at-1] != '\n' && all[at-1] != '\r',
	}
	reach := at + len(room.Fit(all[at:], maxChars))
	visible := all[:min(reach+len("\r\n"), len(all))] // a line's end is not sought beyond it

	const usualLines = 2000
	var w gemtextWindow
	w.Lines = make([]model.GemtextLine, 0, min(strings.Count(visible[at:], "\n")+1, usualLines))
	w.Links = []model.GemtextLink{}
	for at < len(all) {
		raw, rest := text.CutLine(visible[at:])
		next := len(visible) - len(rest)
		isFirst := len(w.Lines) == 0
		if next > reach && !isFirst {
			break
		}
		line := parser.parse(raw)
		fits := at+len(raw) <= reach && takeLine(&room, &line)
		if !fits && !isFirst {
			break
		}
		if !fits {
			if piece := pieceOf(raw, maxChars, room); piece != raw {
				w.add(model.GemtextLine{Type: model.LineTypeText, Content: piece})
				w.partial = true
				at += len(piece)
				break
			}
		}
		w.add(line)
		at = next
	}
	w.TextWindow = v.windowEndingAt(at)
	return w
}

func (w *gemtextWindow) add(line model.GemtextLine) {
	w.Lines = append(w.Lines, line)
	if line.Link != nil {
		w.Links = append(w.Links, *line.Link)
	}
}

func takeLine(room *budget.Room, line *model.GemtextLine) bool {
	if line.Link != nil {
		return room.Take(line, line.Link)
	}
	return room.Take(line)
}

// pieceOf returns what fits of a line, leaving something for the next window unless there is only one character.
func pieceOf(line string, maxChars int, room budget.Room) string {
	allButLast := text.Prefix(line, max(len(line)-1, 0))
	if allButLast == "" {
		return line
	}
	return room.Less(&model.GemtextLine{Type: model.LineTypeText}).Fit(allButLast, maxChars)
}
