package doc

import (
	"archive/tar"
	"cmp"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// typeOf returns the media type of a file that has no label to trust.
func typeOf(name, body string) string {
	// A tar starts with the name and bytes of its first member, which the sniffer may take for a signature.
	if first, _ := tar.NewReader(strings.NewReader(body)).Next(); first != nil {
		return "application/x-tar"
	}
	const endOfFile = "\x1a" // DOS and CP/M pad a text with it
	start := []byte(strings.TrimRight(body[:min(len(body), text.SniffBytes)], endOfFile))
	return cmp.Or(text.Sniff(start), TextTypeByName(name), sniffText(start), text.Unknown)
}

// sniffText returns "" for what is not text.
func sniffText(start []byte) string {
	if !text.IsProse(start) {
		return ""
	}
	if media := text.ParseMedia(mimetype.Detect(start).String()); media.IsText() {
		return media.Type
	}
	return text.PlainText
}

// formatName returns what people call a binary format, such as RAR, or "". Many old ones have no signature.
func formatName(mediaType, fileName string) string {
	extension := ""
	if known := mimetype.Lookup(mediaType); known != nil {
		extension = known.Extension()
	}
	if extension == "" && kindOfName(fileName) == binaryName {
		extension = path.Ext(fileName)
	}
	return strings.ToUpper(strings.TrimPrefix(extension, "."))
}

const zipType = "application/zip"

// isZipInside reports whether a format is a zip archive by another name. Many an EPUB is sniffed as a jar.
func isZipInside(mediaType string) bool {
	for format := mimetype.Lookup(mediaType); format != nil; format = format.Parent() {
		if format.Is(zipType) {
			return true
		}
	}
	return false
}
