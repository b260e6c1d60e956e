package specs

func init() {
	const success = geminiSpec + ", Success"

	core("gemini/success/fields", dataModels, "Text that is not gemtext is a success result, with its size in bytes and its length in characters.", func(t *T) {
		geminiReply(t, "20 text/markdown; charset=utf-8; lang=fr\r\n# hé 🐹\n").Has(Fields{
			"kind": "success", "content": "# hé 🐹\n", "size": 11, "total_chars": 7, "truncated": false, "next_offset": nil,
			"mime_type": exactly(`{"type":"text","subtype":"markdown","charset":"utf-8","lang":"fr"}`),
		}).Has(uncached)
	})

	core("gemini/success/line-ends", pythonServer, "Plain text keeps its CRs, and they count as characters.", func(t *T) {
		geminiReply(t, plainHeader+"a\r\nb\r\n.\r\n").Has(Fields{"content": "a\r\nb\r\n.\r\n", "total_chars": 9})
	})

	core("gemini/success/empty", success, "A body may be empty.", func(t *T) {
		geminiReply(t, plainHeader).Has(Fields{"kind": "success", "content": "", "size": 0, "total_chars": 0})
	})

	core("gemini/binary/fields", dataModels, "Other types give a binary result with size and type, and none of the content.", func(t *T) {
		geminiReply(t, "20 image/png\r\n"+pngFile).Hides("IHDR").Has(Fields{
			"kind": "binary", "size": len(pngFile), "note": words, "bytes": absent, "request_info.path": "/page",
			"mime_type": exactly(`{"type":"image","subtype":"png","charset":"utf-8","lang":null}`),
		}).Has(uncached)
	})

	core("gemini/binary/refined", pythonServer, "application/octet-stream is refined by the content's signature, and no other type is.", func(t *T) {
		geminiReply(t, "20 application/octet-stream\r\n"+pngFile).At("mime_type").Has(Fields{"type": "image", "subtype": "png"})
		geminiReply(t, "20 application/x-sprite\r\n"+pngFile).At("mime_type").Has(Fields{"type": "application", "subtype": "x-sprite"})
	})

	core("gemini/mime/defaults", success, "Without parameters the charset is UTF-8 and the language is null.", func(t *T) {
		geminiReply(t, plainHeader+"é").Has(Fields{"content": "é", "mime_type": exactly(`{"type":"text","subtype":"plain","charset":"utf-8","lang":null}`)})
	})

	core("gemini/mime/empty", pythonServer, "An empty media type means gemtext in UTF-8.", func(t *T) {
		geminiReply(t, "20 \r\n# é\n").Has(Fields{"kind": "gemtext", "charset": "utf-8", "document.lines.0.text": "é"})
	})

	core("gemini/mime/case", "RFC 2045", "Types and parameter names may be in any case, and values may be quoted.", func(t *T) {
		geminiReply(t, "20 TEXT/Plain;LANG=\"en-GB\"\r\nx").At("mime_type").Has(Fields{"type": "text", "subtype": "plain", "lang": "en-GB"})
	})

	core("gemini/mime/unknown-parameter", success, "Unknown parameters are ignored.", func(t *T) {
		geminiReply(t, "20 text/plain; format=flowed; lang=de\r\nx").Has(Fields{"kind": "success", "mime_type.lang": "de"})
	})

	core("gemini/mime/language-list", gemtextSpec, "A list of languages is kept, quoted or not.", func(t *T) {
		geminiReply(t, "20 text/gemini; lang=\"en,fr\"\r\nx").Has(Fields{"kind": "gemtext", "lang": "en,fr"})
		geminiReply(t, "20 text/gemini; lang=en,fr\r\nx").Has(Fields{"kind": "gemtext", "lang": "en,fr"})
	})

	core("gemini/mime/bad-language", pythonServer, "A malformed language does not turn a page into a download.", func(t *T) {
		geminiReply(t, "20 text/gemini; lang=en_US\r\n# T\n").Has(Fields{"kind": "gemtext", "document.lines.0.text": "T"})
	})

	core("gemini/mime/invalid", pythonServer, "When the media type is not one, a signature decides, and otherwise the body is gemtext.", func(t *T) {
		geminiReply(t, "20 nonsense\r\n"+pngFile).Has(Fields{"kind": "binary", "mime_type.subtype": "png"})
		geminiReply(t, "20 nonsense\r\nBMW makes motorcycles as well.\n").Has(Fields{"kind": "gemtext"})
		geminiReply(t, "20 te\x1bxt/pl\x07ain\r\nx").Hides("\x1b").Hides("\x07").Has(Fields{"kind": OneOf{"gemtext", "success"}})
	})

	core("gemini/mime/structured-text", pythonServer, "JSON keeps its media type, whether it comes as text or as a binary.", func(t *T) {
		geminiReply(t, "20 application/json\r\n{}").Has(Fields{"kind": OneOf{"success", "binary"}, "size": 2, "mime_type.subtype": "json"})
	})

	core("gemini/charset/declared", pythonServer, "The declared charset decodes the body, and is reported as the server spelled it.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=KOI8-R\r\n\xf0\xd2\xc9\xd7\xc5\xd4").Has(Fields{"content": "Привет", "size": 6, "mime_type.charset": "KOI8-R"})
		geminiReply(t, "20 text/gemini; charset=Shift_JIS\r\n\x93\xfa\x96\x7b").Has(Fields{"document.lines.0.content": "日本", "charset": "Shift_JIS"})
	})

	core("gemini/charset/unknown", pythonServer, "An unknown charset falls back to UTF-8.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=klingon\r\né").Has(Fields{"content": "é", "mime_type.charset": "utf-8"})
	})

	core("gemini/charset/mislabelled", pythonServer, "A body that is not the UTF-8 it claims to be is still returned.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=utf-8\r\n\xc9\xcd\xcd\n").Has(Fields{"content": "ÉÍÍ\n", "mime_type.charset": "latin-1"})
	})

	extended("gemini/mime/json-and-xml", docsFetching, "JSON, XML and the types built on them are text.", func(t *T) {
		for _, subtype := range []string{"json", "xml", "atom+xml", "ld+json"} {
			geminiReply(t, "20 application/"+subtype+"\r\n<é>").Has(gemini.text("<é>")).Has(Fields{"mime_type.subtype": subtype})
		}
	})

	extended("gemini/mime/bad-parameter", docsFetching, "A bad parameter loses neither the type nor the charset.", func(t *T) {
		for _, rest := range []string{"; lang=en_US", "; lang=en,fr", "; charset=KOI8-R", "; nonsense", `; a="unclosed`, ";;"} {
			geminiReply(t, "20 text/plain; charset=koi8-r"+rest+"\r\n\xf0\xd2\xc9").Has(gemini.text("При"))
		}
	})
}
