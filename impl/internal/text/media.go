package text

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gabriel-vasile/mimetype"
)

// The media types that code elsewhere treats specially.
const (
	Gemtext   = "text/gemini"
	HTML      = "text/html"
	XHTML     = "application/xhtml+xml"
	PlainText = "text/plain"
	Unknown   = "application/octet-stream"
)

// SniffBytes is how much of a file Sniff needs.
const SniffBytes = 3072

// Media is a media type and the two parameters that matter here.
type Media struct {
	Type    string // type/subtype, in lower case
	Charset string
	Lang    string
}

// IsText reports whether the type is one that a model can read.
func (m Media) IsText() bool {
	for _, suffix := range []string{"/json", "/xml", "+json", "+xml"} {
		if strings.HasSuffix(m.Type, suffix) {
			return true
		}
	}
	return strings.HasPrefix(m.Type, "text/")
}

// mediaPatterns stand in for mime.ParseMediaType, which loses the type or every parameter if one is malformed.
type mediaPatterns struct {
	name, parameter, charset, lang *regexp.Regexp
}

var mediaSyntax = sync.OnceValue(func() mediaPatterns {
	const token = "[a-z0-9!#$%&'*+.^_`|~-]{1,127}"
	return mediaPatterns{
		name:      regexp.MustCompile(`^(` + token + `/` + token + `)(?:[;,\s]|$)`),
		parameter: regexp.MustCompile(`([^\s;,=]+)\s*=\s*("[^"]*"|[^\s;,]*(?:,\s*[\w-]+)*)`),
		charset:   regexp.MustCompile(`^[\w.:+-]{1,40}`),
		lang:      regexp.MustCompile(`^[A-Za-z0-9-]+(?:,[A-Za-z0-9-]+)*$`),
	}
})

// ParseMedia keeps whatever is well formed in a Gemini or Spartan header. The type may be left empty.
func ParseMedia(meta string) (media Media) {
	syntax := mediaSyntax()
	lower := strings.ToLower(strings.TrimSpace(meta))
	if name := syntax.name.FindStringSubmatch(lower); name != nil {
		media.Type = name[1]
	}
	for _, parameter := range syntax.parameter.FindAllStringSubmatch(meta, -1) {
		value := strings.Trim(parameter[2], `"'`)
		value = strings.ReplaceAll(value, " ", "")
		switch strings.ToLower(parameter[1]) {
		case "charset":
			media.Charset = cmp.Or(media.Charset, syntax.charset.FindString(value))
		case "lang":
			media.Lang = cmp.Or(media.Lang, syntax.lang.FindString(value))
		}
	}
	return media
}

// Refine lets a file's signature overrule a type that is missing, vague or text.
// A missing type with no signature is gemtext.
func (m Media) Refine(start []byte) Media {
	if m.Type == "" || m.Type == Unknown || m.IsText() {
		m.Type = cmp.Or(Sniff(start), m.Type, Gemtext)
	}
	return m
}

// signatureNames holds the names that the specification gives, where the library's differ.
var signatureNames = map[string]string{
	"application/ogg":   "audio/ogg",
	"application/x-elf": "application/x-executable",
	"application/vnd.microsoft.portable-executable": "application/x-msdownload",
}

// Sniff returns the type of a file that starts with a known binary signature, or "".
func Sniff(start []byte) string {
	start = start[:min(len(start), SniffBytes)]
	if IsProse(start) {
		return ""
	}
	if bytes.HasPrefix(start, []byte("ID3")) { // the library passes over an empty tag
		return "audio/mpeg"
	}
	found := mimetype.Detect(start)
	for kind := found; kind != nil; kind = kind.Parent() {
		if kind.Is(PlainText) {
			return ""
		}
	}
	if found.Is(Unknown) {
		return ""
	}
	return cmp.Or(signatureNames[found.String()], found.String())
}

// IsProse reports whether a file starts as text does, even if its first letters are a signature, as BM and MZ are.
func IsProse(start []byte) bool {
	for _, unmistakable := range []string{"%PDF-", "GIF87a", "GIF89a", "\xff\xd8\xff", "\x89PNG", "\x7fELF"} {
		if bytes.HasPrefix(start, []byte(unmistakable)) {
			return false
		}
	}
	const longestMark = 4
	charset := markedCharset(string(start[:min(len(start), longestMark)]))
	isWide := charset != "" && charset != "utf-8"
	return isWide || !slices.ContainsFunc(start, isBinaryByte)
}

// isBinaryByte reports whether c is a control that text has no use for.
func isBinaryByte(c byte) bool {
	if c >= ' ' {
		return false
	}
	isCommon := '\a' <= c && c <= '\r' // from the bell to the carriage return
	return !isCommon && c != '\x1b'
}
