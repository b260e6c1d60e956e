package app

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/picture"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Decoders returns every format that can be read. A line here gives one to every tool.
func Decoders() doc.Decoders {
	return doc.Decoders{
		text.PlainText:          plain.Decode,
		text.Gemtext:            gemtext.Decode,
		gophermap.MediaType:     gophermap.Decode,
		text.HTML:               html.Decode,
		"application/xhtml+xml": html.Decode,
		"image/*":               picture.Decode,
	}
}
