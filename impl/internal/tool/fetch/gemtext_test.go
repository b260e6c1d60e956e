package fetch

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// No offset, however it was come by, may turn part of a line into a link.
func FuzzWindow(f *testing.F) {
	f.Add("a => b\r\n=> c d\r```\n=> e\n```\n# f", uint16(2), uint8(5))
	f.Add("=> long-target label\n", uint16(0), uint8(9))
	f.Fuzz(func(t *testing.T, raw string, offset uint16, maxChars uint8) {
		body := &verbatim{Text: text.NewText(text.Sanitize(raw))}
		body.fences = findFences(body.String())
		base := uri.Split("gemini://h/")
		room := budget.Budget(0).RoomAfter(nil)
		whole := body.gemtextWindow(base, 0, 0, room)
		part := body.gemtextWindow(base, int(offset), int(maxChars), room)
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
