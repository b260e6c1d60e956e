package specs

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerTextWindows()
	registerMenuWindows()
	registerGemtextWindows()
}

func registerTextWindows() {
	// Each character takes several bytes, and half take two UTF-16 units, so a wrong unit shows.
	long := []rune(strings.Repeat("é🐹", windowChars) + "end")

	onBoth(core, "window/first", dataModels, "A long text is cut after a number of characters, and its size stays that of the whole.", func(t *T, s *site) {
		s.serveText("/a", string(long))
		s.fetch(t.Session, "/a").Has(s.text(string(long[:windowChars]))).Has(Fields{
			"truncated": true, "next_offset": windowChars, "total_chars": len(long), s.sizeField: len(string(long)),
		})
	})

	onBoth(core, "window/whole", dataModels, "Following next_offset returns the text exactly once.", func(t *T, s *site) {
		s.serveText("/a", string(long))
		var text strings.Builder
		for _, window := range windowsOf(t, func(offset Args) Result { return s.fetch(t.Session, "/a", offset) }) {
			text.WriteString(window.Has(Fields{"total_chars": len(long)}).Text(s.textField))
		}
		observed(t, "text", text.String(), string(long))
	})

	onBoth(core, "window/one-download", pythonServer, "Later windows come from the first download, and say so.", func(t *T, s *site) {
		s.serveText("/a", string(long))
		first := s.fetch(t.Session, "/a").Has(uncached)
		s.fetch(t.Session, "/a", from(7)).Has(s.text(string(long[7 : 7+windowChars]))).Has(Fields{
			"cached": true, "cached_at": justNow, "request_info.cert_fingerprint": first.At("request_info.cert_fingerprint").JSON,
		})
		t.Asked(s.Server, "/a")
	})

	onBoth(core, "window/exact-fit", dataModels, "A text that just fills a window is not truncated.", func(t *T, s *site) {
		s.serveText("/a", string(long[:windowChars]))
		s.fetch(t.Session, "/a").Has(Fields{"truncated": false, "next_offset": nil, "total_chars": windowChars})
	})

	onBoth(core, "window/past-the-end", pythonServer, "An offset past the end gives an empty window, not an error.", func(t *T, s *site) {
		s.fetch(t.Session, "/a", from(500)).Has(s.text("")).Has(Fields{"truncated": false, "next_offset": nil, "total_chars": 2})
	})

	core("gemini/window/query", pythonServer, "A reply to a query can be read on, and never by someone with another query.", func(t *T) {
		capsule := t.Capsule()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(plainHeader + string(long[:windowChars]) + "for " + request.Query)}
		})
		t.Gemini(capsule.URL("/a"), Args{"input": secret}).Has(Fields{"next_offset": windowChars})
		t.Gemini(capsule.URL("/a"), Args{"input": secret}, from(windowChars)).Has(gemini.text("for " + secret))
		t.Gemini(capsule.URL("/a"), Args{"input": "other"}, from(windowChars)).Hides(secret)
		t.Gemini(capsule.URL("/a"), from(windowChars)).Has(gemini.text("for "))
	})

	core("gopher/window/binary", pythonServer, "A binary ignores the offset.", func(t *T) {
		gopherReply(t, "9", pngFile, from(5)).Has(Fields{"kind": "binary", "bytes": len(pngFile)})
	})
}

func registerMenuWindows() {
	const total = 2*windowItems + 5
	long := menuOf(numbered("0Item %d\t/a\th\t70", 0, total)...)

	core("gopher/window/menu-first", dataModels, "A long menu is cut after a number of items.", func(t *T) {
		gopherReply(t, "1", long).Has(Fields{
			"items.*.title": numbered("Item %d", 0, windowItems), "truncated": true, "next_offset": windowItems, "total_items": OneOf{total, nil},
		})
	})

	core("gopher/window/menu-last", dataModels, "A menu's offset counts items, and its last window knows the total.", func(t *T) {
		gopherReply(t, "1", long, from(total-3)).Has(Fields{
			"items.*.title": numbered("Item %d", total-3, total), "truncated": false, "next_offset": nil, "total_items": total,
		})
	})

	core("gopher/window/menu-whole", dataModels, "Following next_offset returns every item once, info lines included, from one download.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a", menuOf(numbered("iLine %d\t\tx\t0", 0, total)...))
		var titles []string
		for _, window := range windowsOf(t, func(offset Args) Result { return t.Gopher(hole.URL("/1/a"), offset) }) {
			titles = append(titles, window.Texts("items.*.title")...)
		}
		observed(t, "titles", titles, numbered("Line %d", 0, total))
		t.Asked(hole, "/a")
	})

	core("gopher/window/menu-exact-fit", pythonServer, "A menu that just fills a window is not truncated, however long its titles.", func(t *T) {
		line := "i" + strings.Repeat("x", windowChars/10) + "\t\tx\t0"
		gopherReply(t, "1", menuOf(slices.Repeat([]string{line}, windowItems)...)).Has(Fields{
			"items": ofLength(windowItems), "truncated": false, "next_offset": nil, "total_items": windowItems,
		})
	})
}

func registerGemtextWindows() {
	// filler is one line that leaves ten characters of the first window.
	filler := strings.Repeat("é", windowChars-11) + "\n"
	const link = "=> gemini://h.invalid/whole-target Label\n"

	core("gemini/window/line-boundary", dataModels, "A gemtext window ends after its last complete line, so no link is cut.", func(t *T) {
		page := gemtextHeader + filler + link
		geminiReply(t, page).Has(Fields{
			"document.lines": ofLength(1), "document.links": exactly(`[]`),
			"truncated": true, "partial_line": false, "next_offset": windowChars - 10, "total_chars": windowChars - 10 + len(link),
		})
		geminiReply(t, page, from(windowChars-10)).Has(Fields{
			"document.links.*.url": []string{"gemini://h.invalid/whole-target"}, "truncated": false, "size": len(filler + link),
		})
	})

	core("gemini/window/gemtext-whole", dataModels, "Following next_offset returns every line once, with the links of each window.", func(t *T) {
		lines := numbered("=> /%[1]d Entrée %[1]d", 0, 150)
		capsule := t.Capsule()
		capsule.Serve("/a", gemtextHeader+strings.Join(lines, "\r\n")+"\r\n")
		var contents, labels []string
		for _, window := range windowsOf(t, func(offset Args) Result { return t.Gemini(capsule.URL("/a"), offset) }) {
			contents = append(contents, window.Texts("document.lines.*.content")...)
			labels = append(labels, window.Texts("document.links.*.text")...)
		}
		observed(t, "lines", contents, lines)
		observed(t, "labels", labels, numbered("Entrée %d", 0, 150))
	})

	core("gemini/window/partial-line", dataModels, "A line longer than a window goes out in unparsed pieces, flagged as partial.", func(t *T) {
		line := "=> /" + strings.Repeat("x", 2*windowChars) + " Label"
		for offset := 0; offset < len(line); offset += windowChars {
			piece, more := line[offset:min(len(line), offset+windowChars)], offset+windowChars < len(line)
			geminiReply(t, gemtextHeader+line+"\n", from(offset)).Has(Fields{
				"document.lines": []Fields{{"type": "text", "content": piece}}, "document.links": exactly(`[]`), "partial_line": more, "truncated": more,
			})
		}
	})

	core("gemini/window/inside-fence", pythonServer, "A window that starts inside a preformatted block knows that it does.", func(t *T) {
		geminiReply(t, gemtextHeader+"```\n"+filler+link+"```\n# After\n", from(4+windowChars-10)).At("document").Has(Fields{
			"lines.*.type": []string{"preformat", "preformat", "heading1"}, "links": exactly(`[]`),
		})
	})

	core("gemini/window/mid-line", pythonServer, "The tail of a line is never read as a line of its own kind.", func(t *T) {
		geminiReply(t, gemtextHeader+"Write "+link+"# After\n", from(len("Write "))).Has(Fields{
			"document.lines.*.type": []string{"text", "heading1"}, "document.links": exactly(`[]`), "partial_line": false,
		})
	})
}
