package specs

import "strings"

func init() {
	core("gemini/gemtext/fields", dataModels, "A gemtext result has the parsed document once, and no copy of its source.", func(t *T) {
		geminiReply(t, "20 text/gemini; lang=en\r\n# Hé\n=> gemini://h.invalid/ Home\n").Has(Fields{
			"kind": "gemtext", "charset": "utf-8", "lang": "en", "size": 34, "total_chars": 33,
			"truncated": false, "partial_line": false, "next_offset": nil, "raw_content": absent, "mime_type": absent,
			"document": exactly(`{
				"lines":[
					{"type":"heading1","content":"# Hé","text":"Hé","level":1},
					{"type":"link","content":"=> gemini://h.invalid/ Home","link":{"url":"gemini://h.invalid/","text":"Home"}}],
				"links":[{"url":"gemini://h.invalid/","text":"Home"}]}`),
		}).Has(uncached)
	})

	core("gemini/gemtext/empty", dataModels, "An empty page has empty arrays and a null language.", func(t *T) {
		geminiReply(t, gemtextHeader).Has(Fields{"kind": "gemtext", "document": exactly(`{"lines":[],"links":[]}`), "lang": nil, "size": 0})
	})

	const fence = "```"
	for _, page := range []struct{ id, source, rule, body, lines string }{
		{"text", gemtextSpec, "Text lines are never joined, empty ones are kept, and the last line end adds none.", "a\n\n\n b\n",
			`[{"type":"text","content":"a"},{"type":"text","content":""},{"type":"text","content":""},{"type":"text","content":" b"}]`},
		{"line-ends", pythonServer, "A line may end in CRLF, LF or CR.", "a\r\nb\nc\rd",
			`[{"type":"text","content":"a"},{"type":"text","content":"b"},{"type":"text","content":"c"},{"type":"text","content":"d"}]`},
		{"headings", gemtextSpec, "One to three # make a heading, with or without a space.", "#One\n##  Two\n### Three\n",
			`[{"type":"heading1","content":"#One","text":"One","level":1},{"type":"heading2","content":"##  Two","text":"Two","level":2},
			{"type":"heading3","content":"### Three","text":"Three","level":3}]`},
		{"fourth-hash", gemtextSpec, "A fourth # belongs to the heading's text.", "####x\n",
			`[{"type":"heading3","content":"####x","text":"#x","level":3}]`},
		{"empty-heading", pythonServer, "An empty heading has an empty text, not an absent one.", "#\n",
			`[{"type":"heading1","content":"#","text":"","level":1}]`},
		{"list", gemtextSpec, "A list item is a star and a space.", "* item\n*bold*\n",
			`[{"type":"list","content":"* item","text":"item"},{"type":"text","content":"*bold*"}]`},
		{"quote", gemtextSpec, "A quote needs no space, and loses at most one.", ">a\n>  b\n",
			`[{"type":"quote","content":">a","text":"a"},{"type":"quote","content":">  b","text":" b"}]`},
		{"column-one", gemtextSpec, "A marker counts only in the first column.", " # a\n => /b\n",
			`[{"type":"text","content":" # a"},{"type":"text","content":" => /b"}]`},
		{"byte-order-mark", geminiSpec + ", Success", "A byte order mark does not hide the first heading.", "\ufeff# T\n",
			`[{"type":"heading1","content":"# T","text":"T","level":1}]`},
		{"sanitized", pythonServer, "Control and invisible characters are removed from lines.", "* a\x07b\u202ec\n",
			`[{"type":"list","content":"* abc","text":"abc"}]`},
		{"link-without-url", pythonServer, "A link line without a URL is text.", "=>\n", `[{"type":"text","content":"=>"}]`},
		{"link-without-label", dataModels, "A link without a label has a null text.", "=> gemini://h.invalid/\n",
			`[{"type":"link","content":"=> gemini://h.invalid/","link":{"url":"gemini://h.invalid/","text":null}}]`},
	} {
		core("gemini/gemtext/"+page.id, page.source, page.rule, func(t *T) {
			gemtextLines(t, page.body).Has(Fields{"": exactly(page.lines)})
		})
	}

	core("gemini/gemtext/trailing-space", pythonServer, "The text of a heading or a list item is trimmed. Its content may be, too.", func(t *T) {
		gemtextLines(t, "# a  \n* b\t\n").Has(Fields{"*.text": []string{"a", "b"}, "0.content": OneOf{"# a  ", "# a"}})
	})

	core("gemini/gemtext/preformat", gemtextSpec, "Nothing between fences is parsed, and its spaces are kept.", func(t *T) {
		geminiReply(t, gemtextHeader+fence+"\n=> /a\n  # b  \n"+fence+"\n# c\n").At("document").Has(Fields{
			"lines.*.type": []string{"preformat", "preformat", "preformat", "preformat", "heading1"},
			"lines.0":      Fields{"type": "preformat", "content": fence},
			"lines.2":      Fields{"type": "preformat", "content": "  # b  "},
			"links":        exactly(`[]`),
		})
	})

	core("gemini/gemtext/alt-text", dataModels, "Alt text is carried by the opening fence alone.", func(t *T) {
		gemtextLines(t, fence+" A cat\nart\n"+fence+"ignored\n").Has(Fields{
			"0.alt_text": "A cat", "0.language": absent, "1.alt_text": absent, "2.alt_text": absent, "2.type": "preformat",
		})
	})

	core("gemini/gemtext/language", pythonServer, "Alt text that names a language, in any case or by a short name, sets language.", func(t *T) {
		for _, block := range []struct {
			alt      string
			language any
		}{{"Python", "python"}, {"rs", "rust"}, {"c++", "cpp"}, {"sh", "bash"}, {"python script", absent}} {
			gemtextLines(t, fence+block.alt+"\n").Has(Fields{"0.alt_text": block.alt, "0.language": block.language})
		}
	})

	core("gemini/gemtext/unclosed-fence", gemtextSpec, "A block that is never closed runs to the end.", func(t *T) {
		gemtextLines(t, fence+"\n# a\n* b\n").Has(Fields{"*.type": []string{"preformat", "preformat", "preformat"}})
	})

	core("gemini/link/blanks", gemtextSpec, "Blanks before a link's URL are optional, and spaces or tabs set off its label.", func(t *T) {
		gemtextLines(t, "=>gemini://h/a b\n=>\tgemini://h/c \t two words  \n").Has(Fields{
			"*.link": exactly(`[{"url":"gemini://h/a","text":"b"},{"url":"gemini://h/c","text":"two words"}]`),
		})
	})

	core("gemini/link/relative", gemtextSpec, "Relative links are resolved against the page.", func(t *T) {
		capsule := t.Capsule()
		capsule.Serve("/dir/page", gemtextHeader+"=> next\n=> ../up\n=> /top?q#f\n=> //other.invalid/x\n")
		want := []string{capsule.URL("/dir/next"), capsule.URL("/up"), capsule.URL("/top?q#f"), "gemini://other.invalid/x"}
		t.Gemini(capsule.URL("/dir/page")).At("document").Has(Fields{"links.*.url": want, "lines.*.link.url": want, "lines.0.content": "=> next"})
	})

	core("gemini/link/absolute", pythonServer, "A link with a scheme is returned untouched.", func(t *T) {
		gemtextLines(t, "=> gopher://h/0/a/../b\n=> mailto:me@h.invalid\n").Has(Fields{"*.link.url": []string{"gopher://h/0/a/../b", "mailto:me@h.invalid"}})
	})

	core("gemini/link/colon-in-name", "RFC 3986", "What stands before a colon is a scheme only if it could be one.", func(t *T) {
		gemtextLines(t, "=> 1_a:b.gmi x\n").Has(Fields{"0.link.url": matching(`^gemini://[^/]+/1_a:b\.gmi$`)})
	})

	core("gemini/link/repeated", dataModels, "document.links lists the links in order, repeats included.", func(t *T) {
		geminiReply(t, gemtextHeader+"=> /a one\ntext\n=> /b two\n=> /a one\n").Has(Fields{"document.links.*.text": []string{"one", "two", "one"}})
	})

	core("gemini/link/no-inherited-query", pythonServer, "A link to the page itself does not inherit the request's query.", func(t *T) {
		geminiReply(t, gemtextHeader+"=> #top Top\n", Args{"input": secret}).Hides(secret).Has(Fields{"document.links.0.url": matching(`/page#top$`)})
	})

	extended("gemini/gemtext/untrimmed", docsFetching, "A line's content is as sent, with its trailing spaces.", func(t *T) {
		lines := []string{"Text  ", "# Heading \t", "=> /a Label ", "* Item ", "> Quote "}
		gemtextLines(t, strings.Join(lines, "\n")).Has(Fields{"*.content": lines, "1.text": "Heading"})
	})

	extended("gemini/link/only-ascii-blanks", gemtextSpec, "Only a space or a tab ends a link's URL.", func(t *T) {
		gemtextLines(t, "=> /a\u00a0b\u3000c Label\n").Has(Fields{"0.link.text": "Label"})
	})

	extended("gemini/link/empty-segments", "RFC 3986", "Resolving a link keeps its empty segments and its empty query.", func(t *T) {
		capsule := gemtextSite(t, "=> a//b\n=> c?\n")
		capsule.fetch(t.Session, "/page").Has(Fields{"document.links.*.url": []string{capsule.URL("/a//b"), capsule.URL("/c?")}})
	})

	extended("gemini/gemtext/very-long-line", gemtextSpec, "A line of 70,000 bytes is parsed like any other.", func(t *T) {
		text := strings.Repeat("x", 70000)
		capsule := gemtextSite(t, "> "+text+"\n# After\n")
		capsule.fetch(t.With(both("MAX_RENDERED_CHARS", "0"), Settings{"GOPHER_MCP_MAX_RESULT_BYTES": "0"}), "/page").Has(Fields{
			"document.lines.*.text": []string{text, "After"},
		})
	})

	extended("gemini/link/unparseable", docsFetching, "A link that is no URL costs neither the page nor the other links.", func(t *T) {
		capsule := gemtextSite(t, "=> //[::1 Broken\n=> 100%.gmi Percent\n=> a#%zz Fragment\n=> /good Good\n")
		capsule.fetch(t.Session, "/page").Has(Fields{
			"document.lines": ofLength(4), "document.lines.1.link.url": containing(capsule.URL("/100%")), "document.lines.3.link.url": capsule.URL("/good"),
		})
	})
}
