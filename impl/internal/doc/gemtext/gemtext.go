// Package gemtext decodes text/gemini.
package gemtext

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Decode makes the links absolute. On Spartan, a line that starts with =: is a link too.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	decoded := source.TextUntil(ctx)
	base := source.Base()
	hasPrompts := uri.Split(source.URL).Scheme == "spartan"
	b := doc.NewBuilder(ctx, decoded, source.Allowance)
	preformatted := false
	for _, line := range text.Lines(decoded.Text) {
		if b.Done() {
			break
		}
		if strings.HasPrefix(line, doc.Fence) {
			preformatted = !preformatted
		}
		if preformatted {
			b.Line(line)
		} else {
			addLine(b, line, base, hasPrompts)
		}
	}
	return b.Finish()
}

func addLine(b *doc.Builder, line string, base doc.Base, hasPrompts bool) {
	if level, words := doc.ParseHeading(line); level > 0 && words != "" {
		b.Heading(line)
		return
	}
	if b.LinkLine(line, doc.LinkMarker, base) {
		return
	}
	if hasPrompts && b.LinkLine(line, doc.PromptMarker, base) {
		return
	}
	b.Line(line)
}
