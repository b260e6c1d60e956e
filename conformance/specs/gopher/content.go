package gopher

import (
	"fmt"
	"net/url"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gopher texts and binaries", Section("core/gopher.md#texts"), func() {
	It("A text result counts bytes as received and characters as returned.",
		ID("gopher/text/fields"), Core, func() {
			hole := StartHole()
			hole.Serve("/a", "héllo 🐹\r\n.\r\n")
			result := Client.Gopher(hole.URL("/0/a"))
			Expect(result).To(Have(Uncached, Fields{
				"kind":        "text",
				"text":        "héllo 🐹\n",
				"charset":     "utf-8",
				"bytes":       16,
				"total_chars": 8,
				"truncated":   false,
				"next_offset": nil,
			}))
			Expect(result.At("request_info")).To(Have(Fields{
				"url":       hole.URL("/0/a"),
				"timestamp": JustNow,
				"host":      hole.Host,
				"port":      hole.Port,
				"type":      "0",
				"selector":  "/a",
			}))
			Expect(hole).To(HaveReceived("/a\r\n"))
		})

	DescribeTable("The framing of a text", ID("gopher/text"), Core,
		func(reply, want string) {
			Expect(GopherReply("0", reply)).To(Have(Fields{"kind": "text", "text": want, "bytes": len(reply)}))
		},
		Entry("An empty reply is an empty text.", ID("empty"), "", ""),
		Entry("CRLF and CR become LF.", ID("line-ends"), "a\r\nb\rc\nd", "a\nb\nc\nd"),
		Entry("The terminator is dropped, and a doubled leading dot is undone.",
			ID("dot-stuffing"), "a\r\n..b\r\n.\r\n", "a\n.b\n"),
		Entry("Without a terminator, leading dots were not doubled and stay.",
			ID("unterminated"), "a\r\n...b\r\n", "a\n...b\n"),
		Entry("A line with one dot is content when more follows.", ID("dot-inside"), "a\r\n.\r\nb\r\n", "a\n.\nb\n"),
		Entry("Markup is returned as it is.", ID("html-source"), "<p>a &amp; b</p>", "<p>a &amp; b</p>"),
	)

	DescribeTable("Types h, i and unknown ones are read as text.",
		ID("gopher/text/types"), Core, Section("core/gopher.md#item-types"),
		func(itemType string) {
			Expect(GopherReply(itemType, "words")).To(Have(Fields{
				"kind":              "text",
				"text":              "words",
				"request_info.type": itemType,
			}))
		},
		Entry("h", "h"),
		Entry("i", "i"),
		Entry("unknown", "Z"),
		Entry("plus", "+"),
		Entry("error", "3"),
	)

	DescribeTable("Prose that starts like a file signature is still text.",
		ID("gopher/text/prose-signature"), Core, Section("core/content.md#file-signatures"),
		func(prose string) {
			Expect(GopherReply("0", prose)).To(Have(Gopher.Text(prose)))
		},
		Entry("BM", "BMW makes motorcycles as well as cars."),
		Entry("MZ", "MZ was a motorcycle maker too."),
		Entry("ID3", "ID3 tags name the artist."),
	)

	It("A server's type-3 refusal reaches the caller, as a menu or as an error.",
		ID("gopher/text/refusal"), Core, Section("core/gopher.md#item-types"), func() {
			result := GopherReply("1", MenuOf("3No such page\t\terror.invalid\t1"))
			if result.Is(Fields{"kind": "menu"}) {
				Expect(result).To(Have(Fields{"items.*.type": []string{"3"}, "items.0.title": "No such page"}))
			} else {
				Expect(result).To(FailWith("SERVER_ERROR"))
				Expect(result).To(Have(Fields{"error.meta": ContainSubstring("No such page")}))
			}
		})

	It("A binary result gives the size and the type, and none of the content.",
		ID("gopher/binary/fields"), Core, Section("core/gopher.md#binaries"), func() {
			hole := StartHole()
			hole.Serve("/a.bin", PNGFile)
			result := Client.Gopher(hole.URL("/9/a.bin"))
			Expect(result).NotTo(Reveal("IHDR"))
			Expect(result).To(Have(Uncached, Fields{
				"kind":      "binary",
				"bytes":     len(PNGFile),
				"mime_type": "image/png",
				"note":      Words,
				"size":      Absent,
			}))
			Expect(result.At("request_info")).To(Have(Fields{
				"url":       hole.URL("/9/a.bin"),
				"timestamp": JustNow,
				"host":      hole.Host,
				"port":      hole.Port,
				"type":      "9",
				"selector":  "/a.bin",
			}))
		})

	DescribeTable("Every binary item type gives a binary result.",
		ID("gopher/binary/types"), Core, Section("core/gopher.md#item-types"),
		func(itemType string) {
			Expect(GopherReply(itemType, "\x00\x01\x02")).To(Have(Fields{"kind": "binary", "bytes": 3}))
		},
		itemTypeEntries(ItemTypes.Binary),
	)

	It("A binary has no terminator: it ends when the server closes.",
		ID("gopher/binary/read-to-close"), Core, Section("core/gopher.md#binaries"), func() {
			hole := StartHole()
			hole.On("/a", fake.Send("\x00\r\n.\r\n"), fake.Delay(50*time.Millisecond), fake.Send("\x00\r\n.\r\n"))
			Expect(Client.Gopher(hole.URL("/9/a"))).To(Have(Fields{"kind": "binary", "bytes": 12}))
		})

	DescribeTable("The media type comes from the content's signature.",
		ID("gopher/binary/signatures"), Core, Section("core/content.md#file-signatures"),
		func(mimeType, file string) {
			Expect(GopherReply("9", file)).To(Have(Fields{"mime_type": mimeType}))
		},
		signatureEntries(),
	)

	It("Neither the item type nor the name is evidence of a media type.",
		ID("gopher/binary/unknown"), Core, Section("core/gopher.md#binaries"), func() {
			hole := StartHole()
			hole.Serve("/a.gif", "\x00\x01\x02\x03")
			Expect(Client.Gopher(hole.URL("/g/a.gif"))).To(Have(Fields{
				"kind":      "binary",
				"mime_type": OneOf{"application/octet-stream", nil},
			}))
		})

	DescribeTable("A file with a binary signature is a binary, even if asked for as text or as a menu.",
		ID("gopher/binary/asked-as-text"), Extended, Source(DocsFetching),
		func(itemType string) {
			file := PNGFile + "\r\n.\r\n"
			Expect(GopherReply(itemType, file+"more")).To(Have(Fields{
				"kind":      "binary",
				"mime_type": "image/png",
				"bytes":     len(file) + 4,
			}))
		},
		Entry("text", "0"),
		Entry("menu", "1"),
	)
})

// itemTypeEntries has a case for each of types, escaped for a URL and named by its code in hex,
// since IDs tell neither letter case nor punctuation apart.
func itemTypeEntries(types string) []TableEntry {
	var entries []TableEntry
	for _, itemType := range types {
		entries = append(entries, Entry(fmt.Sprintf("%x", itemType), url.PathEscape(string(itemType))))
	}
	return entries
}

func signatureEntries() []TableEntry {
	var entries []TableEntry
	for _, signature := range Signatures {
		entries = append(entries, Entry(signature.MediaType, signature.MediaType, signature.Sample))
	}
	return entries
}
