package fetching

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The windows of a text", Core, Section("core/windows.md#text-windows"), func() {
	// Each character takes several bytes, and half take two UTF-16 units, so a wrong unit shows.
	long := []rune(strings.Repeat("é🐹", WindowChars) + "end")

	OnBoth(func(s *Site) {
		It("A long text is cut after a number of characters, and its size stays that of the whole.",
			ID("window/first"), func() {
				s.ServeText("/a", string(long))
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text(string(long[:WindowChars])), Fields{
					"truncated":   true,
					"next_offset": WindowChars,
					"total_chars": len(long),
					s.SizeField:   len(string(long)),
				}))
			})

		It("Following next_offset returns the text exactly once.", ID("window/whole"), func() {
			s.ServeText("/a", string(long))
			var text strings.Builder
			windows := WindowsOf(func(offset Args) Result { return s.Fetch(Client, "/a", offset) })
			for _, window := range windows {
				Expect(window).To(Have(Fields{"total_chars": len(long)}))
				text.WriteString(window.Text(s.TextField))
			}
			Expect(text.String()).To(Equal(string(long)), "text")
		})

		It("Later windows come from the first download, and say so.",
			ID("window/one-download"), Section("core/windows.md#later-windows"), func() {
				s.ServeText("/a", string(long))
				first := s.Fetch(Client, "/a")
				Expect(first).To(Have(Uncached))
				Expect(s.Fetch(Client, "/a", From(7))).To(Have(s.Text(string(long[7:7+WindowChars])), Fields{
					"cached":                        true,
					"cached_at":                     JustNow,
					"request_info.cert_fingerprint": first.At("request_info.cert_fingerprint").JSON,
				}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("A text that just fills a window is not truncated.", ID("window/exact-fit"), func() {
			s.ServeText("/a", string(long[:WindowChars]))
			Expect(s.Fetch(Client, "/a")).To(Have(Fields{
				"truncated":   false,
				"next_offset": nil,
				"total_chars": WindowChars,
			}))
		})

		It("An offset past the end gives an empty window, not an error.", ID("window/past-the-end"), func() {
			Expect(s.Fetch(Client, "/a", From(500))).To(Have(s.Text(""), Fields{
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
				return fake.Script{fake.Send(PlainHeader + string(long[:WindowChars]) + "for " + request.Query)}
			})
			result := Client.Gemini(capsule.URL("/a"), Args{"input": Secret})
			Expect(result).To(Have(Fields{"next_offset": WindowChars}))
			result = Client.Gemini(capsule.URL("/a"), Args{"input": Secret}, From(WindowChars))
			Expect(result).To(Have(Gemini.Text("for " + Secret)))
			Expect(Client.Gemini(capsule.URL("/a"), Args{"input": "other"}, From(WindowChars))).NotTo(Reveal(Secret))
			Expect(Client.Gemini(capsule.URL("/a"), From(WindowChars))).To(Have(Gemini.Text("for ")))
		})

	It("A binary ignores the offset.", ID("gopher/window/binary"), func() {
		Expect(GopherReply("9", PNGFile, From(5))).To(Have(Fields{"kind": "binary", "bytes": len(PNGFile)}))
	})
})

var _ = Describe("The windows of a menu", Core, Section("core/windows.md#menu-windows"), func() {
	const total = 2*WindowItems + 5
	long := MenuOf(Numbered("0Item %d\t/a\th\t70", 0, total)...)

	It("A long menu is cut after a number of items.", ID("gopher/window/menu-first"), func() {
		Expect(GopherReply("1", long)).To(Have(Fields{
			"items.*.title": Numbered("Item %d", 0, WindowItems),
			"truncated":     true,
			"next_offset":   WindowItems,
			"total_items":   OneOf{total, nil},
		}))
	})

	It("A menu's offset counts items, and its last window knows the total.", ID("gopher/window/menu-last"), func() {
		result := GopherReply("1", long, From(total-3))
		Expect(result).To(Have(Fields{
			"items.*.title": Numbered("Item %d", total-3, total),
			"truncated":     false,
			"next_offset":   nil,
			"total_items":   total,
		}))
	})

	It("Following next_offset returns every item once, info lines included, from one download.",
		ID("gopher/window/menu-whole"), func() {
			hole := StartHole()
			hole.Serve("/a", MenuOf(Numbered("iLine %d\t\tx\t0", 0, total)...))
			var titles []string
			windows := WindowsOf(func(offset Args) Result { return Client.Gopher(hole.URL("/1/a"), offset) })
			for _, window := range windows {
				titles = append(titles, window.Texts("items.*.title")...)
			}
			Expect(titles).To(Equal(Numbered("Line %d", 0, total)), "titles")
			Expect(hole).To(HaveBeenAskedFor("/a"))
		})

	It("A menu that just fills a window is not truncated, however long its titles.",
		ID("gopher/window/menu-exact-fit"), func() {
			line := "i" + strings.Repeat("x", WindowChars/10) + "\t\tx\t0"
			result := GopherReply("1", MenuOf(slices.Repeat([]string{line}, WindowItems)...))
			Expect(result).To(Have(Fields{
				"items":       HaveLen(WindowItems),
				"truncated":   false,
				"next_offset": nil,
				"total_items": WindowItems,
			}))
		})
})
