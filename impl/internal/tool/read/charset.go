package read

import (
	"fmt"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// charsetNote says why a page's charset was guessed, and what to do about it.
func charsetNote(call tool.Call, trail resource.Trail, requested text.Charset) string {
	charset := resource.SourceOf(trail.Target, trail.Response, requested).Charset()
	reason := "The page is not all UTF-8, so the rest was read as Latin-1."
	if label := charset.Unknown(); label != "" {
		reason = fmt.Sprintf("The page declares the charset %q, which gopher-mcp cannot decode.", label)
	}
	return reason + " " + call.Word(fault.PassCharset)
}
