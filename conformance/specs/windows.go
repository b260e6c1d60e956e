package specs

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The windows of a text", core, Section("core/windows.md#text-windows"), func() {
	// Each character takes several bytes, and half take two UTF-16 units, so a wrong unit shows.
	long := []rune(strings.Repeat("é🐹", windowChars) + "end")

	onBoth(func(s *site) {
		It("A long text is cut after a number of characters, and its size stays that of the whole.",
			ID("window/first"), func() {
				s.serveText("/a", string(long))
				Expect(s.fetch(client, "/a")).To(Have(s.text(string(long[:windowChars])), Fields{
					"truncated":   true,
					"next_offset": windowChars,
					"total_chars": len(long),
					s.sizeField:   len(string(long)),
				}))
			})

		It("Following next_offset returns the text exactly once.", ID("window/whole"), func() {
			s.serveText("/a", string(long))
			var text strings.Builder
			windows := windowsOf(func(offset Args) Result { return s.fetch(client, "/a", offset) })
			for _, window := range windows {
				Expect(window).To(Have(Fields{"total_chars": len(long)}))
				text.WriteString(window.Text(s.textField))
			}
			Expect(text.String()).To(Equal(string(long)), "text")
		})

		It("Later windows come from the first download, and say so.",
			ID("window/one-download"), Section("core/windows.md#later-windows"), func() {
				s.serveText("/a", string(long))
				first := s.fetch(client, "/a")
				Expect(first).To(Have(uncached))
				Expect(s.fetch(client, "/a", from(7))).To(Have(s.text(string(long[7:7+windowChars])), Fields{
					"cached":                        true,
					"cached_at":                     justNow,
					"request_info.cert_fingerprint": first.At("request_info.cert_fingerprint").JSON,
				}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("A text that just fills a window is not truncated.", ID("window/exact-fit"), func() {
			s.serveText("/a", string(long[:windowChars]))
			Expect(s.fetch(client, "/a")).To(Have(Fields{
				"truncated":   false,
				"next_offset": nil,
				"total_chars": windowChars,
			}))
		})

		It("An offset past the end gives an empty window, not an error.", ID("window/past-the-end"), func() {
			Expect(s.fetch(client, "/a", from(500))).To(Have(s.text(""), Fields{
				"truncated":   false,
				"next_offset": nil,
				"total_chars": 2,
			}))
		})
	})

	It("A reply to a query can be read on, and never by someone with another query.",
		ID("gemini/window/query"), Section("core/windows.md#later-windows"), func() {
			capsule := StartCapsule()
			capsule.Otherwise(func(request fake.Request) fake.Script {
				return fake.Script{fake.Send(plainHeader + string(long[:windowChars]) + "for " + request.Query)}
			})
			result := client.Gemini(capsule.URL("/a"), Args{"input": secret})
			Expect(result).To(Have(Fields{"next_offset": windowChars}))
			result = client.Gemini(capsule.URL("/a"), Args{"input": secret}, from(windowChars))
			Expect(result).To(Have(gemini.text("for " + secret)))
			Expect(client.Gemini(capsule.URL("/a"), Args{"input": "other"}, from(windowChars))).NotTo(Reveal(secret))
			Expect(client.Gemini(capsule.URL("/a"), from(windowChars))).To(Have(gemini.text("for ")))
		})

	It("A binary ignores the offset.", ID("gopher/window/binary"), func() {
		Expect(gopherReply("9", pngFile, from(5))).To(Have(Fields{"kind": "binary", "bytes": len(pngFile)}))
	})
})

var _ = Describe("The windows of a menu", core, Section("core/windows.md#menu-windows"), func() {
	const total = 2*windowItems + 5
	long := menuOf(numbered("0Item %d\t/a\th\t70", 0, total)...)

	It("A long menu is cut after a number of items.", ID("gopher/window/menu-first"), func() {
		Expect(gopherReply("1", long)).To(Have(Fields{
			"items.*.title": numbered("Item %d", 0, windowItems),
			"truncated":     true,
			"next_offset":   windowItems,
			"total_items":   OneOf{total, nil},
		}))
	})

	It("A menu's offset counts items, and its last window knows the total.", ID("gopher/window/menu-last"), func() {
		result := gopherReply("1", long, from(total-3))
		Expect(result).To(Have(Fields{
			"items.*.title": numbered("Item %d", total-3, total),
			"truncated":     false,
			"next_offset":   nil,
			"total_items":   total,
		}))
	})

	It("Following next_offset returns every item once, info lines included, from one download.",
		ID("gopher/window/menu-whole"), func() {
			hole := StartHole()
			hole.Serve("/a", menuOf(numbered("iLine %d\t\tx\t0", 0, total)...))
			var titles []string
			windows := windowsOf(func(offset Args) Result { return client.Gopher(hole.URL("/1/a"), offset) })
			for _, window := range windows {
				titles = append(titles, window.Texts("items.*.title")...)
			}
			Expect(titles).To(Equal(numbered("Line %d", 0, total)), "titles")
			Expect(hole).To(HaveBeenAskedFor("/a"))
		})

	It("A menu that just fills a window is not truncated, however long its titles.",
		ID("gopher/window/menu-exact-fit"), func() {
			line := "i" + strings.Repeat("x", windowChars/10) + "\t\tx\t0"
			result := gopherReply("1", menuOf(slices.Repeat([]string{line}, windowItems)...))
			Expect(result).To(Have(Fields{
				"items":       HaveLen(windowItems),
				"truncated":   false,
				"next_offset": nil,
				"total_items": windowItems,
			}))
		})
})
