package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The windows of gemtext", core, Section("core/windows.md#gemtext-windows"), func() {
	// filler is one line that leaves ten characters of the first window.
	filler := strings.Repeat("é", windowChars-11) + "\n"

	const link = "=> gemini://h.invalid/whole-target Label\n"

	It("A gemtext window ends after its last complete line, so no link is cut.",
		ID("gemini/window/line-boundary"), func() {
			page := gemtextHeader + filler + link
			Expect(geminiReply(page)).To(Have(Fields{
				"document.lines": HaveLen(1),
				"document.links": exactly(`[]`),
				"truncated":      true,
				"partial_line":   false,
				"next_offset":    windowChars - 10,
				"total_chars":    windowChars - 10 + len(link),
			}))
			result := geminiReply(page, from(windowChars-10))
			Expect(result).To(Have(Fields{
				"document.links.*.url": []string{"gemini://h.invalid/whole-target"},
				"truncated":            false,
				"size":                 len(filler + link),
			}))
		})

	It("Following next_offset returns every line once, with the links of each window.",
		ID("gemini/window/gemtext-whole"), func() {
			lines := numbered("=> /%[1]d Entrée %[1]d", 0, 150)
			capsule := StartCapsule()
			capsule.Serve("/a", gemtextHeader+strings.Join(lines, "\r\n")+"\r\n")
			var contents, labels []string
			windows := windowsOf(func(offset Args) Result { return client.Gemini(capsule.URL("/a"), offset) })
			for _, window := range windows {
				contents = append(contents, window.Texts("document.lines.*.content")...)
				labels = append(labels, window.Texts("document.links.*.text")...)
			}
			Expect(contents).To(Equal(lines), "lines")
			Expect(labels).To(Equal(numbered("Entrée %d", 0, 150)), "labels")
		})

	It("A line longer than a window goes out in unparsed pieces, flagged as partial.",
		ID("gemini/window/partial-line"), func() {
			line := "=> /" + strings.Repeat("x", 2*windowChars) + " Label"
			for offset := 0; offset < len(line); offset += windowChars {
				piece := line[offset:min(len(line), offset+windowChars)]
				more := offset+windowChars < len(line)
				result := geminiReply(gemtextHeader+line+"\n", from(offset))
				Expect(result).To(Have(Fields{
					"document.lines": []Fields{{"type": "text", "content": piece}},
					"document.links": exactly(`[]`),
					"partial_line":   more,
					"truncated":      more,
				}))
			}
		})

	It("A window that starts inside a preformatted block knows that it does.",
		ID("gemini/window/inside-fence"), func() {
			document := geminiReply(
				gemtextHeader+"```\n"+filler+link+"```\n# After\n",
				from(4+windowChars-10),
			).At("document")
			Expect(document).To(Have(Fields{
				"lines.*.type": []string{"preformat", "preformat", "heading1"},
				"links":        exactly(`[]`),
			}))
		})

	It("The tail of a line is never read as a line of its own kind.",
		ID("gemini/window/mid-line"), func() {
			result := geminiReply(gemtextHeader+"Write "+link+"# After\n", from(len("Write ")))
			Expect(result).To(Have(Fields{
				"document.lines.*.type": []string{"text", "heading1"},
				"document.links":        exactly(`[]`),
				"partial_line":          false,
			}))
		})
})
