package kit

import (
	"strings"
)

// ItemTypes are the Gopher item types that give each outcome. Any other is read as text.
var ItemTypes = struct{ Menu, Binary, NotFetchable string }{
	Menu:         "17",
	Binary:       "4569gIds;pP:M<",
	NotFetchable: "28T",
}

// A Signature is how the files of one media type start.
type Signature struct {
	MediaType string
	// Start describes the first bytes, in Markdown.
	Start  string
	Sample string
}

// Signatures are those that every server knows.
var Signatures = []Signature{
	{"image/png", "89, `PNG`, 0D 0A 1A 0A", PNGFile},
	{"image/jpeg", "FF D8 FF", "\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"},
	{"image/gif", "`GIF87a` or `GIF89a`", "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff"},
	{"image/webp", "`RIFF`, and `WEBP` at 8", "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00"},
	{
		"image/bmp", "`BM`, and 00 00 00 00 at 6",
		"BM\x3a\x00\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00" +
			"\x28\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x01\x00\x18\x00",
	},
	{"application/pdf", "`%PDF-`", "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"},
	{"application/zip", "`PK`, then 03 04 or 05 06", "PK\x05\x06" + zeros(18)},
	{"application/gzip", "1F 8B", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00"},
	{"application/x-7z-compressed", "`7z`, BC AF 27 1C", "7z\xbc\xaf\x27\x1c\x00\x04" + zeros(24)},
	{"audio/mpeg", "`ID3`, then 02, 03 or 04", "ID3\x03\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00"},
	{"audio/wav", "`RIFF`, and `WAVE` at 8", "RIFF\x24\x00\x00\x00WAVEfmt \x10\x00\x00\x00"},
	{"audio/ogg", "`OggS`", "OggS\x00\x02" + zeros(20) + "\x01\x1e\x01vorbis\x00\x00\x00\x00"},
	{"video/mp4", "`ftyp` at 4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom"},
	{
		"application/x-msdownload", "`MZ`, and `PE` 00 00 at the offset that bytes 60 to 63 give, lowest byte first",
		"MZ" + zeros(58) + "\x40\x00\x00\x00PE\x00\x00\x64\x86",
	},
	{"application/x-executable", "7F, `ELF`", "\x7fELF\x02\x01\x01" + zeros(9) + "\x02\x00\x3e\x00"},
}

func zeros(count int) string {
	return strings.Repeat("\x00", count)
}

// Languages are what a preformatted block's alt text can name. Each is its own name, then any others.
var Languages = [][]string{
	{"bash", "sh", "shell"},
	{"cpp", "c++"},
	{"go", "golang"},
	{"javascript", "js"},
	{"markdown", "md"},
	{"python", "py"},
	{"ruby", "rb"},
	{"rust", "rs"},
	{"text", "txt"},
	{"typescript", "ts"},
	{"yaml", "yml"},
	{"c"}, {"css"}, {"html"}, {"java"}, {"json"}, {"kotlin"}, {"php"}, {"sql"}, {"swift"}, {"toml"}, {"xml"},
}

// AIAgents are the names under which a robots.txt addresses AI crawlers.
var AIAgents = []string{
	"anthropic-ai", "ccbot", "chatgpt-user", "claude-code", "claude-searchbot", "claude-user", "claude-web",
	"claudebot", "cohere-ai", "gptbot", "oai-searchbot", "perplexity-user", "perplexitybot",
}
