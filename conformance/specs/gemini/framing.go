package gemini

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The first and last line of gemtext", Section("core/windows.md#gemtext-windows"), func() {
	const fence = "```"
	// typesFrom asserts the types of the lines in the window that starts at offset.
	typesFrom := func(body string, offset int, types ...string) {
		Expect(GeminiReply(GemtextHeader+body, From(offset))).To(Have(Fields{"document.lines.*.type": types}))
	}

	DescribeTable("The first and the last line are parsed like any other, with or without a line end.",
		ID("gemini/gemtext/edges"), Core, Section("core/gemtext.md#documents"), typesFrom,
		Entry("an empty first line", "\n# T\n", 0, "text", "heading1"),
		Entry("an empty last line", "# T\n\n", 0, "heading1", "text"),
		Entry("a link", "=> /a A\n=> /b B", 0, "link", "link"),
		Entry("a fence", "# T\n"+fence, 0, "heading1", "preformat"),
	)

	It("A fence counts only in the first column.",
		ID("gemini/gemtext/indented-fence"), Core, Section("core/gemtext.md#line-types"), func() {
			typesFrom(" "+fence+"\n# T\n", 0, "text", "heading1")
		})

	It("smolnet_read, too, counts a fence only in the first column.",
		ID("read/indented-fence"), Extended, Source(GemtextSpec), func() {
			page := GemtextSite(" "+fence+"\n# T\n").Read(Client, "/page", Args{"format": "outline"})
			Expect(page).To(Have(Fields{"headings.*.text": []string{"T"}}))
		})

	const block = "a\n" + fence + "\n# In\n" + fence + "\n# Out\n"
	filling := strings.Repeat("x", WindowChars)

	DescribeTable("Wherever a window starts, only the fences that begin a line open and close blocks.",
		ID("gemini/window/fences"), Core, typesFrom,
		Entry("at the opening fence", block, len("a\n"), "preformat", "preformat", "preformat", "heading1"),
		Entry("at the closing fence", block, strings.LastIndex(block, fence), "preformat", "heading1"),
		Entry("after the closing fence", block, strings.Index(block, "# Out"), "heading1"),
		Entry("in a long fence line", fence+filling+"\n# In\n", WindowChars, "preformat", "preformat"),
		Entry("at backticks inside a line", filling+fence+"\n# Out\n", WindowChars, "text", "heading1"),
		Entry("at backticks inside a block", fence+"\nx"+fence+"\n# In\n", len(fence+"\nx"), "preformat", "preformat"),
	)

	DescribeTable("A window that starts at any kind of line end begins with the next line.",
		ID("gemini/window/line-ends"), Extended, Source(DocsFetching), typesFrom,
		Entry("after CR", "a\r# T\r", len("a\r"), "heading1"),
		Entry("after CRLF", "a\r\n# T\r\n", len("a\r\n"), "heading1"),
		Entry("between CR and LF", "a\r\n# T\r\n", len("a\r"), "heading1"),
	)

	DescribeTable("A line that just fills a window is parsed. With one character more it is partial.",
		ID("gemini/window/longest-line"), Core,
		func(excess int, expected Fields) {
			Expect(GeminiReply(GemtextHeader + "#" + strings.Repeat("x", WindowChars-1+excess))).To(Have(expected))
		},
		Entry("at the limit", 0, Fields{"document.lines.0.type": "heading1", "partial_line": false}),
		Entry("over the limit", 1, Fields{"document.lines.0.type": "text", "partial_line": true}),
	)

	DescribeTable("A dot segment at the end of a link leaves a directory.",
		ID("gemini/link/final-dots"), Core, Section("core/gemtext.md#resolving-links"),
		func(link, path string) {
			capsule := GemtextSite("=> " + link + "\n")
			Expect(capsule.Fetch(Client, "/page")).To(Have(Fields{"document.links.0.url": capsule.URL(path)}))
		},
		Entry("one dot", "a/b/.", "/a/b/"),
		Entry("two dots", "a/b/..", "/a/"),
	)

	DescribeTable("A byte order mark names the charset, whatever the header declares.",
		ID("gemini/charset/byte-order-mark"), Extended, Source(DocsFetching),
		func(body string) {
			Expect(GeminiReply("20 text/plain; charset=koi8-r\r\n" + body)).To(Have(Gemini.Text("hé")))
		},
		Entry("UTF-8", "\ufeffhé"),
		Entry("UTF-16LE", "\xff\xfeh\x00\xe9\x00"),
		Entry("UTF-16BE", "\xfe\xff\x00h\x00\xe9"),
	)
})
