package specs

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// signatures holds the start of one file of each type that is recognised by its content.
var signatures = []struct{ mimeType, file string }{
	{"image/png", pngFile},
	{"image/jpeg", "\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"},
	{"image/gif", "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff"},
	{"image/webp", "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00"},
	{"image/bmp", "BM\x3a\x00\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00\x28\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x01\x00\x18\x00"},
	{"application/pdf", "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"},
	{"application/zip", "PK\x05\x06" + strings.Repeat("\x00", 18)},
	{"application/gzip", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00"},
	{"application/x-7z-compressed", "7z\xbc\xaf\x27\x1c\x00\x04" + strings.Repeat("\x00", 24)},
	{"audio/mpeg", "ID3\x03\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00"},
	{"audio/wav", "RIFF\x24\x00\x00\x00WAVEfmt \x10\x00\x00\x00"},
	{"audio/ogg", "OggS\x00\x02" + strings.Repeat("\x00", 20) + "\x01\x1e\x01vorbis\x00\x00\x00\x00"},
	{"video/mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom"},
	{"application/x-msdownload", "MZ" + strings.Repeat("\x00", 58) + "\x40\x00\x00\x00PE\x00\x00\x64\x86"},
	{"application/x-executable", "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9) + "\x02\x00\x3e\x00"},
}

func init() {
	core("gopher/text/fields", dataModels, "A text result counts bytes as received and characters as returned.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a", "héllo 🐹\r\n.\r\n")
		t.Gopher(hole.URL("/0/a")).Has(Fields{
			"kind": "text", "text": "héllo 🐹\n", "charset": "utf-8", "bytes": 16, "total_chars": 8, "truncated": false, "next_offset": nil,
		}).Has(uncached).At("request_info").Has(Fields{
			"url": hole.URL("/0/a"), "timestamp": justNow, "host": hole.Host, "port": hole.Port, "type": "0", "selector": "/a",
		})
		t.Received(hole, "/a\r\n")
	})

	for _, text := range []struct{ id, source, rule, reply, want string }{
		{"empty", dataModels, "An empty reply is an empty text.", "", ""},
		{"line-ends", pythonServer, "CRLF and CR become LF.", "a\r\nb\rc\nd", "a\nb\nc\nd"},
		{"dot-stuffing", rfc1436, "The terminator is dropped, and a doubled leading dot is undone.", "a\r\n..b\r\n.\r\n", "a\n.b\n"},
		{"unterminated", pythonServer, "Without a terminator, leading dots were not doubled and stay.", "a\r\n...b\r\n", "a\n...b\n"},
		{"dot-inside", pythonServer, "A line with one dot is content when more follows.", "a\r\n.\r\nb\r\n", "a\n.\nb\n"},
		{"html-source", pythonServer, "Markup is returned as it is.", "<p>a &amp; b</p>", "<p>a &amp; b</p>"},
	} {
		core("gopher/text/"+text.id, text.source, text.rule, func(t *T) {
			gopherReply(t, "0", text.reply).Has(Fields{"kind": "text", "text": text.want, "bytes": len(text.reply)})
		})
	}

	core("gopher/text/types", pythonServer, "Types h, i and unknown ones are read as text.", func(t *T) {
		for _, itemType := range []string{"h", "i", "Z", "+"} {
			gopherReply(t, itemType, "words").Has(Fields{"kind": "text", "text": "words", "request_info.type": itemType})
		}
	})

	core("gopher/text/prose-signature", pythonServer, "Prose that starts like a file signature is still text.", func(t *T) {
		for _, prose := range []string{"BMW makes motorcycles as well as cars.", "MZ was a motorcycle maker too.", "ID3 tags name the artist."} {
			gopherReply(t, "0", prose).Has(gopher.text(prose))
		}
	})

	core("gopher/text/refusal", pythonServer, "A server's type-3 refusal reaches the caller, as a menu or as an error.", func(t *T) {
		result := gopherReply(t, "1", menuOf("3No such page\t\terror.invalid\t1"))
		if result.Is(Fields{"kind": "menu"}) {
			result.Has(Fields{"items.*.type": []string{"3"}, "items.0.title": "No such page"})
		} else {
			result.Fails("SERVER_ERROR").Has(Fields{"error.meta": containing("No such page")})
		}
	})

	core("gopher/binary/fields", dataModels, "A binary result gives the size and the type, and none of the content.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a.bin", pngFile)
		t.Gopher(hole.URL("/9/a.bin")).Hides("IHDR").Has(Fields{
			"kind": "binary", "bytes": len(pngFile), "mime_type": "image/png", "note": words, "size": absent,
		}).Has(uncached).At("request_info").Has(Fields{
			"url": hole.URL("/9/a.bin"), "timestamp": justNow, "host": hole.Host, "port": hole.Port, "type": "9", "selector": "/a.bin",
		})
	})

	core("gopher/binary/types", pythonServer, "Every binary item type gives a binary result.", func(t *T) {
		for _, itemType := range []string{"4", "5", "6", "9", "g", "I", "d", "s", ";", "p", "P", ":", "M", "%3C"} {
			gopherReply(t, itemType, "\x00\x01\x02").Has(Fields{"kind": "binary", "bytes": 3})
		}
	})

	core("gopher/binary/read-to-close", rfc1436, "A binary has no terminator: it ends when the server closes.", func(t *T) {
		hole := t.Hole()
		hole.On("/a", fake.Send("\x00\r\n.\r\n"), fake.Delay(50*time.Millisecond), fake.Send("\x00\r\n.\r\n"))
		t.Gopher(hole.URL("/9/a")).Has(Fields{"kind": "binary", "bytes": 12})
	})

	core("gopher/binary/signatures", pythonServer, "The media type comes from the content's signature.", func(t *T) {
		var actual, expected []string
		for _, signature := range signatures {
			actual = append(actual, gopherReply(t, "9", signature.file).Text("mime_type"))
			expected = append(expected, signature.mimeType)
		}
		observed(t, "media types", actual, expected)
	})

	core("gopher/binary/unknown", pythonServer, "Neither the item type nor the name is evidence of a media type.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a.gif", "\x00\x01\x02\x03")
		t.Gopher(hole.URL("/g/a.gif")).Has(Fields{"kind": "binary", "mime_type": "application/octet-stream"})
	})

	extended("gopher/binary/asked-as-text", docsFetching, "A file with a binary signature is a binary, even if asked for as text or as a menu.", func(t *T) {
		file := pngFile + "\r\n.\r\n"
		for _, itemType := range []string{"0", "1"} {
			gopherReply(t, itemType, file+"more").Has(Fields{"kind": "binary", "mime_type": "image/png", "bytes": len(file) + 4})
		}
	})
}
