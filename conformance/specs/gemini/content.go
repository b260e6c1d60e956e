package gemini

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gemini content", Section("core/gemini.md#media-types"), func() {
	It("Text that is not gemtext is a success result, with its size in bytes and its length in characters.",
		ID("gemini/success/fields"), Core, Section("core/gemini.md#bodies"), func() {
			result := GeminiReply("20 text/markdown; charset=utf-8; lang=fr\r\n# hé 🐹\n")
			Expect(result).To(Have(Uncached, Fields{
				"kind":        "success",
				"content":     "# hé 🐹\n",
				"size":        11,
				"total_chars": 7,
				"truncated":   false,
				"next_offset": nil,
				"mime_type":   Exactly(`{"type":"text","subtype":"markdown","charset":"utf-8","lang":"fr"}`),
			}))
		})

	It("Plain text keeps its CRs, and they count as characters.",
		ID("gemini/success/line-ends"), Core, Section("core/gemini.md#bodies"), func() {
			result := GeminiReply(PlainHeader + "a\r\nb\r\n.\r\n")
			Expect(result).To(Have(Fields{"content": "a\r\nb\r\n.\r\n", "total_chars": 9}))
		})

	It("A body may be empty.", ID("gemini/success/empty"), Core, Section("core/gemini.md#bodies"), func() {
		Expect(GeminiReply(PlainHeader)).To(Have(Fields{"kind": "success", "content": "", "size": 0, "total_chars": 0}))
	})

	It("Other types give a binary result with size and type, and none of the content.",
		ID("gemini/binary/fields"), Core, Section("core/gemini.md#bodies"), func() {
			result := GeminiReply("20 image/png\r\n" + PNGFile)
			Expect(result).NotTo(Reveal("IHDR"))
			Expect(result).To(Have(Uncached, Fields{
				"kind":              "binary",
				"size":              len(PNGFile),
				"note":              Words,
				"bytes":             Absent,
				"request_info.path": "/page",
				"mime_type":         Exactly(`{"type":"image","subtype":"png","charset":"utf-8","lang":null}`),
			}))
		})

	It("application/octet-stream is refined by the content's signature, and no other type is.",
		ID("gemini/binary/refined"), Core, func() {
			mimeType := GeminiReply("20 application/octet-stream\r\n" + PNGFile).At("mime_type")
			Expect(mimeType).To(Have(Fields{"type": "image", "subtype": "png"}))
			mimeType = GeminiReply("20 application/x-sprite\r\n" + PNGFile).At("mime_type")
			Expect(mimeType).To(Have(Fields{"type": "application", "subtype": "x-sprite"}))
		})

	It("Without parameters the charset is UTF-8 and the language is null.",
		ID("gemini/mime/defaults"), Core, func() {
			Expect(GeminiReply(PlainHeader + "é")).To(Have(Fields{
				"content":   "é",
				"mime_type": Exactly(`{"type":"text","subtype":"plain","charset":"utf-8","lang":null}`),
			}))
		})

	It("An empty media type means gemtext in UTF-8.", ID("gemini/mime/empty"), Core, func() {
		Expect(GeminiReply("20 \r\n# é\n")).To(Have(Fields{
			"kind":                  "gemtext",
			"charset":               "utf-8",
			"document.lines.0.text": "é",
		}))
	})

	It("Types and parameter names may be in any case, and values may be quoted.",
		ID("gemini/mime/case"), Core, func() {
			mimeType := GeminiReply("20 TEXT/Plain;LANG=\"en-GB\"\r\nx").At("mime_type")
			Expect(mimeType).To(Have(Fields{"type": "text", "subtype": "plain", "lang": "en-GB"}))
		})

	It("Unknown parameters are ignored.", ID("gemini/mime/unknown-parameter"), Core, func() {
		result := GeminiReply("20 text/plain; format=flowed; lang=de\r\nx")
		Expect(result).To(Have(Fields{"kind": "success", "mime_type.lang": "de"}))
	})

	It("A list of languages is kept, quoted or not.",
		ID("gemini/mime/language-list"), Core, func() {
			result := GeminiReply("20 text/gemini; lang=\"en,fr\"\r\nx")
			Expect(result).To(Have(Fields{"kind": "gemtext", "lang": "en,fr"}))
			result = GeminiReply("20 text/gemini; lang=en,fr\r\nx")
			Expect(result).To(Have(Fields{"kind": "gemtext", "lang": "en,fr"}))
		})

	It("A malformed language does not turn a page into a download.", ID("gemini/mime/bad-language"), Core, func() {
		result := GeminiReply("20 text/gemini; lang=en_US\r\n# T\n")
		Expect(result).To(Have(Fields{"kind": "gemtext", "document.lines.0.text": "T"}))
	})

	It("When the media type is not one, a signature decides, and otherwise the body is gemtext.",
		ID("gemini/mime/invalid"), Core, func() {
			result := GeminiReply("20 nonsense\r\n" + PNGFile)
			Expect(result).To(Have(Fields{"kind": "binary", "mime_type.subtype": "png"}))
			result = GeminiReply("20 nonsense\r\nBMW makes motorcycles as well.\n")
			Expect(result).To(Have(Fields{"kind": "gemtext"}))
			result = GeminiReply("20 te\x1bxt/pl\x07ain\r\nx")
			Expect(result).NotTo(Reveal("\x1b"))
			Expect(result).NotTo(Reveal("\x07"))
			Expect(result).To(Have(Fields{"kind": OneOf{"gemtext", "success"}}))
		})

	It("JSON keeps its media type, whether it comes as text or as a binary.",
		ID("gemini/mime/structured-text"), Core, func() {
			result := GeminiReply("20 application/json\r\n{}")
			Expect(result).To(Have(Fields{"kind": OneOf{"success", "binary"}, "size": 2, "mime_type.subtype": "json"}))
		})

	It("The declared charset decodes the body, and is reported as the server spelled it.",
		ID("gemini/charset/declared"), Core, Section("core/content.md#charsets"), func() {
			result := GeminiReply("20 text/plain; charset=KOI8-R\r\n\xf0\xd2\xc9\xd7\xc5\xd4")
			Expect(result).To(Have(Fields{"content": "Привет", "size": 6, "mime_type.charset": "KOI8-R"}))
			result = GeminiReply("20 text/gemini; charset=Shift_JIS\r\n\x93\xfa\x96\x7b")
			Expect(result).To(Have(Fields{"document.lines.0.content": "日本", "charset": "Shift_JIS"}))
		})

	It("An unknown charset falls back to UTF-8.",
		ID("gemini/charset/unknown"), Core, Section("core/content.md#charsets"), func() {
			result := GeminiReply("20 text/plain; charset=klingon\r\né")
			Expect(result).To(Have(Fields{"content": "é", "mime_type.charset": "utf-8"}))
		})

	It("A body that is not the UTF-8 it claims to be is still returned.",
		ID("gemini/charset/mislabelled"), Core, Section("core/content.md#charsets"), func() {
			result := GeminiReply("20 text/plain; charset=utf-8\r\n\xc9\xcd\xcd\n")
			Expect(result).To(Have(Fields{"content": "ÉÍÍ\n", "mime_type.charset": "latin-1"}))
		})

	DescribeTable("JSON, XML and the types built on them are text.",
		ID("gemini/mime/json-and-xml"), Extended, Source(DocsFetching),
		func(subtype string) {
			result := GeminiReply("20 application/" + subtype + "\r\n<é>")
			Expect(result).To(Have(Gemini.Text("<é>"), Fields{"mime_type.subtype": subtype}))
		},
		EntryDescription("%v"),
		Entry(nil, "json"),
		Entry(nil, "xml"),
		Entry(nil, "atom+xml"),
		Entry(nil, "ld+json"),
	)

	DescribeTable("A bad parameter loses neither the type nor the charset.",
		ID("gemini/mime/bad-parameter"), Extended, Source(DocsFetching),
		func(rest string) {
			result := GeminiReply("20 text/plain; charset=koi8-r" + rest + "\r\n\xf0\xd2\xc9")
			Expect(result).To(Have(Gemini.Text("При")))
		},
		Entry("underscore", "; lang=en_US"),
		Entry("unquoted list", "; lang=en,fr"),
		Entry("repeated", "; charset=KOI8-R"),
		Entry("no value", "; nonsense"),
		Entry("unclosed quote", `; a="unclosed`),
		Entry("empty", ";;"),
	)
})
