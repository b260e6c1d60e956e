package window

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Text returns the window of text that starts at the character offset, and where it lies.
func Text(text content.Text, offset, maxChars int, room Room) (string, model.TextWindow) {
	start := text.Byte(offset)
	window := room.Fit(text.String()[start:], maxChars)
	return window, EndingAt(text, start+len(window))
}

// EndingAt describes a window of text that stops before the given byte.
func EndingAt(text content.Text, end int) model.TextWindow {
	position := model.TextWindow{TotalChars: new(text.Chars()), Truncated: end < len(text.String())}
	if position.Truncated {
		position.NextOffset = new(text.Char(end))
	}
	return position
}
