package fetching

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The windows of gemtext", Core, Section("core/windows.md#gemtext-windows"), func() {
	// filler is one line that leaves ten characters of the first window.
	filler := strings.Repeat("é", WindowChars-11) + "\n"

	const link = "=> gemini://h.invalid/whole-target Label\n"

	It("A gemtext window ends after its last complete line, so no link is cut.",
		ID("gemini/window/line-boundary"), func() {
			page := GemtextHeader + filler + link
			Expect(GeminiReply(page)).To(Have(Fields{
				"document.lines": HaveLen(1),
				"document.links": Exactly(`[]`),
				"truncated":      true,
				"partial_line":   false,
				"next_offset":    WindowChars - 10,
				"total_chars":    WindowChars - 10 + len(link),
			}))
			result := GeminiReply(page, From(WindowChars-10))
			Expect(result).To(Have(Fields{
				"document.links.*.url": []string{"gemini://h.invalid/whole-target"},
				"truncated":            false,
				"size":                 len(filler + link),
			}))
		})

	It("Following next_offset returns every line once, with the links of each window.",
		ID("gemini/window/gemtext-whole"), func() {
			lines := Numbered("=> /%[1]d Entrée %[1]d", 0, 150)
			capsule := StartCapsule()
			capsule.Serve("/a", GemtextHeader+strings.Join(lines, "\r\n")+"\r\n")
			var contents, labels []string
			windows := WindowsOf(func(offset Args) Result { return Client.Gemini(capsule.URL("/a"), offset) })
			for _, window := range windows {
				contents = append(contents, window.Texts("document.lines.*.content")...)
				labels = append(labels, window.Texts("document.links.*.text")...)
			}
			Expect(contents).To(Equal(lines), "lines")
			Expect(labels).To(Equal(Numbered("Entrée %d", 0, 150)), "labels")
		})

	It("A line longer than a window goes out in unparsed pieces, flagged as partial.",
		ID("gemini/window/partial-line"), func() {
			line := "=> /" + strings.Repeat("x", 2*WindowChars) + " Label"
			for offset := 0; offset < len(line); offset += WindowChars {
				piece := line[offset:min(len(line), offset+WindowChars)]
				more := offset+WindowChars < len(line)
				result := GeminiReply(GemtextHeader+line+"\n", From(offset))
				Expect(result).To(Have(Fields{
					"document.lines": []Fields{{"type": "text", "content": piece}},
					"document.links": Exactly(`[]`),
					"partial_line":   more,
					"truncated":      more,
				}))
			}
		})

	It("A window that starts inside a preformatted block knows that it does.",
		ID("gemini/window/inside-fence"), func() {
			document := GeminiReply(
				GemtextHeader+"```\n"+filler+link+"```\n# After\n",
				From(4+WindowChars-10),
			).At("document")
			Expect(document).To(Have(Fields{
				"lines.*.type": []string{"preformat", "preformat", "heading1"},
				"links":        Exactly(`[]`),
			}))
		})

	It("The tail of a line is never read as a line of its own kind.",
		ID("gemini/window/mid-line"), func() {
			result := GeminiReply(GemtextHeader+"Write "+link+"# After\n", From(len("Write ")))
			Expect(result).To(Have(Fields{
				"document.lines.*.type": []string{"text", "heading1"},
				"document.links":        Exactly(`[]`),
				"partial_line":          false,
			}))
		})
})
