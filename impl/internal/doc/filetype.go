package doc

import (
	"cmp"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// typeOf returns the media type of a file that has no label to trust.
func typeOf(name, body string) string {
	const endOfFile = "\x1a" // DOS and CP/M pad a text with it
	start := []byte(strings.TrimRight(body[:min(len(body), text.SniffBytes)], endOfFile))
	return cmp.Or(text.Sniff(start), TextTypeByName(name), sniffText(start), text.Unknown)
}

// TextTypeByName returns the type of a text whose name ends in a known extension, or "".
func TextTypeByName(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".gmi", ".gemini":
		return text.Gemtext
	case ".html", ".htm":
		return text.HTML
	case ".xhtml":
		return text.XHTML
	case ".txt", ".md":
		return text.PlainText
	}
	return ""
}

// sniffText returns "" for what is not text.
func sniffText(start []byte) string {
	found := mimetype.Detect(start)
	for kind := found; kind != nil; kind = kind.Parent() {
		if kind.Is(text.PlainText) {
			if media := text.ParseMedia(found.String()); media.IsText() {
				return media.Type
			}
			return text.PlainText
		}
	}
	return ""
}
