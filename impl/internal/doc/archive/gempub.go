package archive

import (
	"context"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// gempubListing adds to the list of members what a gempub says about itself. Any other archive says nothing.
func gempubListing(ctx context.Context, archive *doc.Archive, allowance *doc.Allowance) listing {
	const maxMetadata = 64 << 10
	page := listing{archive: archive, start: "index.gmi"}
	member, ok := archive.Member("metadata.txt")
	if !ok || member.Size > maxMetadata {
		return page
	}
	metadata, err := archive.Open(ctx, member, allowance)
	if err != nil {
		return page // the member says why, if it is read
	}
	for _, line := range text.Lines(metadata.Text().Text) {
		key, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "title":
			page.title = value
		case "author":
			page.remarks = []string{"By " + doc.Label(value)}
		case "index":
			page.start = path.Clean("/" + value)[len("/"):]
		}
	}
	return page
}
