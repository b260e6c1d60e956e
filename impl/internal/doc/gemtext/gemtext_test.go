package gemtext

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// No offset, however it was come by, may turn part of a line into a link.
func FuzzWindow(f *testing.F) {
	f.Add("a => b\r\n=> c d\r```\n=> e\n```\n# f", uint16(2), uint8(5))
	f.Add("=> long-target label\n", uint16(0), uint8(9))
	f.Fuzz(func(t *testing.T, raw string, offset uint16, maxChars uint8) {
		text, base, room := content.NewText(content.Sanitize(raw)), uri.Split("gemini://h/"), window.Budget(0).Beside(nil)
		document := Index(text)
		whole, part := document.Window(base, 0, 0, room), document.Window(base, int(offset), int(maxChars), room)
		for _, link := range part.Links {
			if !slices.ContainsFunc(whole.Links, func(real model.GemtextLink) bool { return real.URL == link.URL }) {
				t.Errorf("%q is not a link of the page", link.URL)
			}
		}
		if part.Truncated && *part.NextOffset <= int(offset) || whole.Truncated {
			t.Error("a window makes no progress")
		}
		for _, line := range part.Lines {
			if strings.ContainsAny(line.Content, "\r\n") {
				t.Errorf("%q is more than a line", line.Content)
			}
		}
	})
}
