package gemtext

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// Document is sanitized gemtext, indexed so that a window costs only its own size.
type Document struct {
	text   content.Text
	fences []int32 // the bytes at which fence lines start
}

// Index finds the preformatted blocks of text.
func Index(text content.Text) Document {
	d := Document{text: text}
	if strings.Contains(text.String(), Fence) {
		for start, line := range content.Lines(text.String()) {
			if strings.HasPrefix(line, Fence) {
				d.fences = append(d.fences, int32(start))
			}
		}
	}
	return d
}

// Size returns the bytes that the index adds to the text.
func (d Document) Size() int { return 4 * len(d.fences) }

// Window is a run of whole lines or, if Partial, one piece of a line.
type Window struct {
	model.GemtextDocument
	model.TextWindow
	Partial bool
}

// Window parses the lines from the character offset on that fit in maxChars and room.
func (d Document) Window(base uri.Reference, offset, maxChars int, room window.Room) Window {
	text, at := d.text.String(), d.text.Byte(offset)
	if at > 0 && strings.HasPrefix(text[at-1:], "\r\n") {
		at++
	}
	fencesBefore, _ := slices.BinarySearch(d.fences, int32(at))
	preformatted := fencesBefore%2 == 1
	midLine := at > 0 && text[at-1] != '\n' && text[at-1] != '\r'
	reach := at + len(room.Fit(text[at:], maxChars))
	visible := text[:min(reach+len("\r\n"), len(text))]

	const usualLines = 2000
	lines := make([]model.GemtextLine, 0, min(strings.Count(visible[at:], "\n")+1, usualLines))
	w := Window{GemtextDocument: model.GemtextDocument{Lines: lines, Links: []model.GemtextLink{}}}
	for at < len(text) {
		raw, rest := content.CutLine(visible[at:])
		next, first := len(visible)-len(rest), len(w.Lines) == 0
		if next > reach && !first {
			break
		}
		// The tail of a line is never parsed: it could pass for a link that the server did not write.
		line := model.GemtextLine{Type: model.LineTypeText, Content: raw}
		if preformatted {
			line.Type = model.LineTypePreformat
		} else if !midLine {
			line = parse(raw, base)
		}
		if fits := at+len(raw) <= reach && take(&room, &line); !fits {
			if !first {
				break
			}
			if piece := pieceOf(raw, maxChars, room); piece != raw {
				w.Lines, w.Partial = []model.GemtextLine{{Type: model.LineTypeText, Content: piece}}, true
				at += len(piece)
				break
			}
		}
		w.Lines = append(w.Lines, line)
		if line.Link != nil {
			w.Links = append(w.Links, *line.Link)
		}
		if !midLine && strings.HasPrefix(raw, Fence) {
			preformatted = !preformatted
		}
		at, midLine = next, false
	}
	w.TextWindow = window.EndingAt(d.text, at)
	return w
}

func take(room *window.Room, line *model.GemtextLine) bool {
	if line.Link != nil {
		return room.Take(line, line.Link)
	}
	return room.Take(line)
}

// pieceOf returns what fits of a line, leaving something for the next window unless there is only one character.
func pieceOf(line string, maxChars int, room window.Room) string {
	room -= window.Room(window.Size(model.GemtextLine{Type: model.LineTypeText}))
	if line == "" {
		return line
	}
	if most := content.Prefix(line, len(line)-1); most != "" {
		return room.Fit(most, maxChars)
	}
	return line
}
