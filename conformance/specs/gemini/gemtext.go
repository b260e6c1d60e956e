package gemini

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gemtext", Section("core/gemtext.md#line-types"), func() {
	const fence = "```"

	It("A gemtext result has the parsed document once, and no copy of its source.",
		ID("gemini/gemtext/fields"), Core, Section("core/gemtext.md#documents"), func() {
			result := GeminiReply("20 text/gemini; lang=en\r\n# Hé\n=> gemini://h.invalid/ Home\n")
			Expect(result).To(Have(Uncached, Fields{
				"kind":         "gemtext",
				"charset":      "utf-8",
				"lang":         "en",
				"size":         34,
				"total_chars":  33,
				"truncated":    false,
				"partial_line": false,
				"next_offset":  nil,
				"raw_content":  Absent,
				"mime_type":    Absent,
				"document": Exactly(`{
				"lines":[
					{"type":"heading1","content":"# Hé","text":"Hé","level":1},
					{"type":"link","content":"=> gemini://h.invalid/ Home",
						"link":{"url":"gemini://h.invalid/","text":"Home"}}],
				"links":[{"url":"gemini://h.invalid/","text":"Home"}]}`),
			}))
		})

	It("An empty page has empty arrays and a null language.",
		ID("gemini/gemtext/empty"), Core, Section("core/gemtext.md#documents"), func() {
			Expect(GeminiReply(GemtextHeader)).To(Have(Fields{
				"kind":     "gemtext",
				"document": Exactly(`{"lines":[],"links":[]}`),
				"lang":     nil,
				"size":     0,
			}))
		})

	DescribeTable("Lines", ID("gemini/gemtext"), Core,
		func(body, expected string) {
			Expect(GemtextLines(body)).To(EqualJSON(Exactly(expected)))
		},
		Entry("Text lines are never joined, empty ones are kept, and the last line end adds none.",
			ID("text"), Section("core/gemtext.md#documents"),
			"a\n\n\n b\n", `[{"type":"text","content":"a"},{"type":"text","content":""},
			{"type":"text","content":""},{"type":"text","content":" b"}]`),
		Entry("A line may end in CRLF, LF or CR.",
			ID("line-ends"), Section("core/gemtext.md#documents"), "a\r\nb\nc\rd",
			`[{"type":"text","content":"a"},{"type":"text","content":"b"},
			{"type":"text","content":"c"},{"type":"text","content":"d"}]`),
		Entry("One to three # make a heading, with or without a space.",
			ID("headings"), "#One\n##  Two\n### Three\n", `[{"type":"heading1","content":"#One","text":"One","level":1},
			{"type":"heading2","content":"##  Two","text":"Two","level":2},
			{"type":"heading3","content":"### Three","text":"Three","level":3}]`),
		Entry("A fourth # belongs to the heading's text.",
			ID("fourth-hash"), "####x\n", `[{"type":"heading3","content":"####x","text":"#x","level":3}]`),
		Entry("An empty heading has an empty text, not an absent one.",
			ID("empty-heading"), "#\n",
			`[{"type":"heading1","content":"#","text":"","level":1}]`),
		Entry("A list item is a star and a space.",
			ID("list"), "* item\n*bold*\n",
			`[{"type":"list","content":"* item","text":"item"},{"type":"text","content":"*bold*"}]`),
		Entry("A quote needs no space, and loses at most one.",
			ID("quote"), ">a\n>  b\n",
			`[{"type":"quote","content":">a","text":"a"},{"type":"quote","content":">  b","text":" b"}]`),
		Entry("A marker counts only in the first column.",
			ID("column-one"), " # a\n => /b\n",
			`[{"type":"text","content":" # a"},{"type":"text","content":" => /b"}]`),
		Entry("A byte order mark does not hide the first heading.",
			ID("byte-order-mark"), Section("core/gemtext.md#documents"), "\ufeff# T\n",
			`[{"type":"heading1","content":"# T","text":"T","level":1}]`),
		Entry("Control and invisible characters are removed from lines.",
			ID("sanitized"), Section("core/content.md#removed-characters"), "* a\x07b\u202ec\n",
			`[{"type":"list","content":"* abc","text":"abc"}]`),
		Entry("A link line without a URL is text.",
			ID("link-without-url"), "=>\n", `[{"type":"text","content":"=>"}]`),
		Entry("A link without a label has a null text.",
			ID("link-without-label"), Section("core/gemtext.md#link-lines"), "=> gemini://h.invalid/\n",
			`[{"type":"link","content":"=> gemini://h.invalid/","link":{"url":"gemini://h.invalid/","text":null}}]`),
	)

	It("The text of a heading or a list item is trimmed. Its content may be, too.",
		ID("gemini/gemtext/trailing-space"), Core, func() {
			Expect(GemtextLines("# a  \n* b\t\n")).To(Have(Fields{
				"*.text":    []string{"a", "b"},
				"0.content": OneOf{"# a  ", "# a"},
			}))
		})

	It("Nothing between fences is parsed, and its spaces are kept.",
		ID("gemini/gemtext/preformat"), Core, Section("core/gemtext.md#preformatted-blocks"), func() {
			document := GeminiReply(GemtextHeader + fence + "\n=> /a\n  # b  \n" + fence + "\n# c\n").At("document")
			Expect(document).To(Have(Fields{
				"lines.*.type": []string{"preformat", "preformat", "preformat", "preformat", "heading1"},
				"lines.0":      Fields{"type": "preformat", "content": fence},
				"lines.2":      Fields{"type": "preformat", "content": "  # b  "},
				"links":        Exactly(`[]`),
			}))
		})

	It("Alt text is carried by the opening fence alone.",
		ID("gemini/gemtext/alt-text"), Core, Section("core/gemtext.md#preformatted-blocks"), func() {
			lines := GemtextLines(fence + " A cat\nart\n" + fence + "ignored\n")
			Expect(lines).To(Have(Fields{
				"0.alt_text": "A cat",
				"0.language": Absent,
				"1.alt_text": Absent,
				"2.alt_text": Absent,
				"2.type":     "preformat",
			}))
		})

	DescribeTable("Alt text that names a language, in any case or by a short name, sets language.",
		ID("gemini/gemtext/language"), Core, Section("core/gemtext.md#preformatted-blocks"),
		func(alt string, language any) {
			Expect(GemtextLines(fence + alt + "\n")).To(Have(Fields{"0.alt_text": alt, "0.language": language}))
		},
		Entry("capital", "Python", "python"),
		Entry("more words", "python script", Absent),
		languageEntries(),
	)

	It("A block that is never closed runs to the end.",
		ID("gemini/gemtext/unclosed-fence"), Core, Section("core/gemtext.md#preformatted-blocks"), func() {
			Expect(GemtextLines(fence + "\n# a\n* b\n")).To(Have(Fields{
				"*.type": []string{"preformat", "preformat", "preformat"},
			}))
		})

	It("Blanks before a link's URL are optional, and spaces or tabs set off its label.",
		ID("gemini/link/blanks"), Core, Section("core/gemtext.md#link-lines"), func() {
			lines := GemtextLines("=>gemini://h/a b\n=>\tgemini://h/c \t two words  \n")
			Expect(lines).To(Have(Fields{
				"*.link": Exactly(`[{"url":"gemini://h/a","text":"b"},{"url":"gemini://h/c","text":"two words"}]`),
			}))
		})

	It("Relative links are resolved against the page.",
		ID("gemini/link/relative"), Core, Section("core/gemtext.md#resolving-links"), func() {
			capsule := StartCapsule()
			capsule.Serve("/dir/page", GemtextHeader+"=> next\n=> ../up\n=> /top?q#f\n=> //other.invalid/x\n")
			want := []string{
				capsule.URL("/dir/next"),
				capsule.URL("/up"),
				capsule.URL("/top?q#f"),
				"gemini://other.invalid/x",
			}
			document := Client.Gemini(capsule.URL("/dir/page")).At("document")
			Expect(document).To(Have(Fields{
				"links.*.url":      want,
				"lines.*.link.url": want,
				"lines.0.content":  "=> next",
			}))
		})

	It("A link with a scheme is returned untouched.",
		ID("gemini/link/absolute"), Core, Section("core/gemtext.md#resolving-links"), func() {
			lines := GemtextLines("=> gopher://h/0/a/../b\n=> mailto:me@h.invalid\n")
			Expect(lines).To(Have(Fields{"*.link.url": []string{"gopher://h/0/a/../b", "mailto:me@h.invalid"}}))
		})

	It("What stands before a colon is a scheme only if it could be one.",
		ID("gemini/link/colon-in-name"), Core, Section("core/gemtext.md#resolving-links"), func() {
			Expect(GemtextLines("=> 1_a:b.gmi x\n")).To(Have(Fields{
				"0.link.url": MatchRegexp(`^gemini://[^/]+/1_a:b\.gmi$`),
			}))
		})

	It("document.links lists the links in order, repeats included.",
		ID("gemini/link/repeated"), Core, Section("core/gemtext.md#documents"), func() {
			result := GeminiReply(GemtextHeader + "=> /a one\ntext\n=> /b two\n=> /a one\n")
			Expect(result).To(Have(Fields{"document.links.*.text": []string{"one", "two", "one"}}))
		})

	It("A link to the page itself does not inherit the request's query.",
		ID("gemini/link/no-inherited-query"), Core, Section("core/gemtext.md#resolving-links"), func() {
			result := GeminiReply(GemtextHeader+"=> #top Top\n", Args{"input": Secret})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"document.links.0.url": MatchRegexp(`/page#top$`)}))
		})

	It("A line's content is as sent, with its trailing spaces.",
		ID("gemini/gemtext/untrimmed"), Extended, Source(DocsFetching), func() {
			lines := []string{"Text  ", "# Heading \t", "=> /a Label ", "* Item ", "> Quote "}
			theLines := GemtextLines(strings.Join(lines, "\n"))
			Expect(theLines).To(Have(Fields{"*.content": lines, "1.text": "Heading"}))
		})

	It("Only a space or a tab ends a link's URL.",
		ID("gemini/link/only-ascii-blanks"), Extended, Source(GemtextSpec), func() {
			Expect(GemtextLines("=> /a\u00a0b\u3000c Label\n")).To(Have(Fields{"0.link.text": "Label"}))
		})

	It("Resolving a link keeps its empty segments and its empty query.",
		ID("gemini/link/empty-segments"), Extended, Source("RFC 3986"), func() {
			capsule := GemtextSite("=> a//b\n=> c?\n")
			Expect(capsule.Fetch(Client, "/page")).To(Have(Fields{
				"document.links.*.url": []string{capsule.URL("/a//b"), capsule.URL("/c?")},
			}))
		})

	It("A line of 70,000 bytes is parsed like any other.",
		ID("gemini/gemtext/very-long-line"), Extended, Source(GemtextSpec), func() {
			text := strings.Repeat("x", 70000)
			capsule := GemtextSite("> " + text + "\n# After\n")
			result := capsule.Fetch(WithSettings(Both("MAX_RENDERED_CHARS", "0"), Settings{
				"GOPHER_MCP_MAX_RESULT_BYTES": "0",
			}), "/page")
			Expect(result).To(Have(Fields{
				"document.lines.*.text": []string{text, "After"},
			}))
		})

	It("A link that is no URL costs neither the page nor the other links.",
		ID("gemini/link/unparseable"), Extended, Source(DocsFetching), func() {
			capsule := GemtextSite("=> //[::1 Broken\n=> 100%.gmi Percent\n=> a#%zz Fragment\n=> /good Good\n")
			Expect(capsule.Fetch(Client, "/page")).To(Have(Fields{
				"document.lines":            HaveLen(4),
				"document.lines.1.link.url": ContainSubstring(capsule.URL("/100%")),
				"document.lines.3.link.url": capsule.URL("/good"),
			}))
		})
})

func languageEntries() []TableEntry {
	var entries []TableEntry
	for _, names := range Languages {
		for _, name := range names {
			entries = append(entries, Entry(names[0]+" as "+name, name, names[0]))
		}
	}
	return entries
}
