// Package plain decodes text that has no markup.
package plain

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// ListingType is our media type for a Nex directory: plain text in which the lines that start with => are links.
const ListingType = "text/x-nex-listing"

// Decode keeps the text as it is, apart from its line ends.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	decoded := source.TextUntil(ctx)
	hasLinks := source.Media.Type == ListingType
	base := source.Base()
	b := doc.NewBuilder(ctx, decoded, source.Allowance)
	for _, line := range text.Lines(decoded.Text) {
		if b.Done() {
			break
		}
		if !hasLinks || !b.LinkLine(line, doc.LinkMarker, base) {
			b.Prose(line)
		}
	}
	return b.Finish()
}
