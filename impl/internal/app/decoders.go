package app

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/archive"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/pdf"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/picture"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Decoders returns every format that can be read. A line here gives one to every tool.
func Decoders() doc.Decoders {
	return doc.Decoders{
		text.PlainText:         plain.Decode,
		text.Gemtext:           gemtext.Decode,
		gophermap.MediaType:    gophermap.Decode,
		text.HTML:              html.Decode,
		text.XHTML:             html.Decode,
		"image/*":              picture.Decode,
		"application/pdf":      pdf.Decode,
		"application/gzip":     archive.DecodeGzip,
		"application/x-bzip2":  archive.DecodeBzip2,
		"application/x-xz":     archive.DecodeXZ,
		"application/x-tar":    archive.DecodeTar,
		"application/zip":      archive.DecodeZip,
		"application/epub+zip": archive.DecodeZip,
		"application/gpub+zip": archive.DecodeZip,
	}
}
