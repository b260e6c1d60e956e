// Package doctest gives tests a document whose bytes are exactly those that they wrote.
package doctest

import (
	"encoding/base64"
	"encoding/binary"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Page returns a document without headings. It takes every line that looks like a link for one.
func Page(url, all string) *doc.Document {
	var steps []byte // from each link to the next, as a stored layout has them
	last := 0
	for at, line := range text.Lines(all) {
		if strings.HasPrefix(line, doc.LinkMarker+" ") || strings.HasPrefix(line, doc.PromptMarker+" ") {
			steps = binary.AppendUvarint(steps, uint64(at-last))
			last = at
		}
	}
	page, err := doc.Restore(url, all, `{"links":"`+base64.StdEncoding.EncodeToString(steps)+`"}`)
	if err != nil {
		panic(err)
	}
	return page
}
