package doc

import (
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// nameKind is what a file's extension says of it.
type nameKind int

const (
	unknownName nameKind = iota
	bareName             // it has no extension
	gemtextName
	htmlName
	xhtmlName
	plainName
	otherTextName // its bytes say which kind of text it is
	menuName
	documentName // a PDF, a book or an archive
	compressedName
	gifName
	pictureName
	binaryName // no decoder gets text from it
)

// kindOfName is the one table of extensions.
func kindOfName(name string) nameKind {
	switch strings.ToLower(path.Ext(name)) {
	case "":
		return bareName
	case ".gmi", ".gemini":
		return gemtextName
	case ".html", ".htm", ".shtml":
		return htmlName
	case ".xhtml":
		return xhtmlName
	case ".txt", ".text", ".md":
		return plainName
	case ".asc", ".nfo", ".diz", ".me", ".1st", ".faq", ".log", ".org", ".rst", ".adoc", ".markdown", ".tex",
		".csv", ".tsv", ".json", ".xml", ".atom", ".rss", ".opml", ".yaml", ".yml", ".toml", ".ini", ".conf",
		".c", ".h", ".go", ".rs", ".py", ".pl", ".sh", ".el", ".lisp", ".scm", ".lua", ".asm", ".diff", ".patch":
		return otherTextName
	case ".gph", ".cgi", ".dcgi":
		return menuName
	case ".pdf", ".epub", ".gpub", ".zip", ".tar", ".tgz", ".tbz", ".tbz2", ".txz":
		return documentName
	case ".gz", ".bz2", ".xz":
		return compressedName
	case ".gif":
		return gifName
	case ".png", ".jpg", ".jpeg", ".webp":
		return pictureName
	case ".7z", ".arc", ".arj", ".ark", ".hqx", ".lbr", ".lha", ".lzh", ".rar", ".sit", ".z", ".zst",
		".apk", ".bin", ".deb", ".dll", ".dmg", ".exe", ".img", ".iso", ".jar", ".rpm", ".ttf",
		".djvu", ".doc", ".docx", ".odt", ".ps", ".avif", ".bmp", ".ico", ".tif", ".tiff",
		".avi", ".flac", ".m4a", ".mid", ".mkv", ".mov", ".mp3", ".mp4", ".ogg", ".opus", ".wav", ".webm":
		return binaryName
	}
	return unknownName
}

// kindInside is kindOfName for what a file holds once it is uncompressed.
func kindInside(name string) nameKind {
	if kindOfName(name) == compressedName {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return kindOfName(name)
}

// NameSuggestsBinary reports whether a file's name is that of a format from which no decoder gets text.
func NameSuggestsBinary(name string) bool {
	kind := kindInside(name)
	return kind == binaryName || kind == pictureName || kind == gifName
}

// NameSuggestsText reports whether a file's name is that of a format from which a decoder gets text.
// So is a name without an extension, such as README, and that of a compressed file that may hold text.
func NameSuggestsText(name string) bool {
	return kindOfName(name) != unknownName && !NameSuggestsBinary(name)
}

// TextTypeByName returns the type of a text whose name ends in a known extension, or "".
func TextTypeByName(name string) string {
	switch kindOfName(name) {
	case gemtextName:
		return text.Gemtext
	case htmlName:
		return text.HTML
	case xhtmlName:
		return text.XHTML
	case plainName:
		return text.PlainText
	default:
		return ""
	}
}

// itemTypeFor returns a file's Gopher item type. Type 9 suits most, since their bytes then show what they are.
func itemTypeFor(name string) string {
	switch kindOfName(name) {
	case bareName, menuName:
		return "1"
	case htmlName, xhtmlName:
		return "h"
	case plainName:
		return "0"
	case gifName:
		return "g"
	case pictureName:
		return "I"
	default:
		return "9"
	}
}
