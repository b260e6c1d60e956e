package fetch

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// verbatim is a reply as sanitized text, with its links and lines as the server wrote them.
type verbatim struct {
	text.Text
	charset        string
	charsetAssumed bool
	fences         []int32 // in gemtext, the bytes at which fence lines start
	size           int     // of the memory that it adds to the reply
}

// decodeVerbatim decodes the reply once, however many windows are cut from it.
func (d *download) decodeVerbatim(ctx context.Context) (*verbatim, error) {
	return pipeline.View(ctx, d.response, d.charset.Label, func() (*verbatim, int, error) {
		decoded := resource.SourceOf(d.target, d.response, d.charset).TextCleanedBy(ctx, text.Strip)
		if ctx.Err() != nil { // a part of the text must not be kept
			return nil, 0, ctx.Err()
		}
		v := &verbatim{Text: text.NewText(decoded.Text), charset: decoded.Charset, charsetAssumed: decoded.Assumed}
		if d.response.Media.Type == text.Gemtext {
			v.fences = findFences(decoded.Text)
		}
		v.size = v.ExtraBytes(d.response.Body) + 4*cap(v.fences)
		return v, v.size, nil
	})
}

// window returns the text that starts at the character offset and fits, and where it lies.
func (v *verbatim) window(offset, maxChars int, room budget.Room) (string, model.TextWindow) {
	start := v.Byte(offset)
	part := room.Fit(v.String()[start:], maxChars)
	return part, v.windowEndingAt(start + len(part))
}

func (v *verbatim) windowEndingAt(end int) model.TextWindow {
	window := model.TextWindow{TotalChars: new(v.Chars())}
	if end < len(v.String()) {
		window.Truncated = true
		window.NextOffset = new(v.Char(end))
	}
	return window
}

// lastWindow stands in for the window while the room for it is measured.
func (v *verbatim) lastWindow() model.TextWindow { return v.windowEndingAt(len(v.String())) }
