package server

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// listedWithinBudget pages through a store's list under the small budget, and returns one member of each entry.
func listedWithinBudget(tool, member string) []string {
	GinkgoHelper()
	session := StartTarget(Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(SmallBudget)})
	return Gathered(PartsOf(func(offset Args) Result {
		result := session.Call(tool, offset)
		Expect(result).To(FitIn(SmallBudget))
		return result
	}), "entries.*."+member)
}

var _ = Describe("The result budget", Extended, Source(DocsFetching), func() {
	OnBoth(func(s *Site) {
		It("The budget counts the bytes of JSON, escapes included, and its windows return a text exactly once.",
			ID("budget/text"), func() {
				text := strings.Repeat("\"\\\t🐹<\n", 2000)
				s.ServeText("/a", text)
				var whole strings.Builder
				windows := WindowsOf(func(offset Args) Result {
					return s.Fetch(UnderBudget(SmallBudget), "/a", offset)
				})
				for _, window := range windows {
					Expect(window).To(FitIn(SmallBudget))
					whole.WriteString(window.Text(s.TextField))
				}
				Expect(whole.String()).To(Equal(text), "text")
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("GOPHER_MCP_MAX_RESULT_BYTES=0 leaves only the limit on characters.",
			ID("budget/off"), Source(DocsConfiguration), func() {
				s.ServeText("/a", strings.Repeat("é", 60000))
				Expect(s.Fetch(UnderBudget(0), "/a")).To(Have(Fields{"next_offset": 50000}))
			})
	})

	It("The budget ends a menu's window between items, and every window has the total.",
		ID("gopher/budget/menu"), func() {
			hole := StartHole()
			hole.Serve("/a", MenuOf(Numbered("0Item %d\t/a\th.invalid\t70", 0, 200)...))
			var titles []string
			windows := WindowsOf(func(offset Args) Result {
				return UnderBudget(SmallBudget).Gopher(hole.URL("/1/a"), offset)
			})
			for _, window := range windows {
				Expect(window).To(FitIn(SmallBudget))
				Expect(window).To(Have(Fields{"total_items": 200, "warnings": Absent}))
				titles = append(titles, window.Texts("items.*.title")...)
			}
			Expect(titles).To(Equal(Numbered("Item %d", 0, 200)), "titles")
		})

	It("The budget counts both copies of a link, and ends a window between lines.",
		ID("gemini/budget/gemtext"), func() {
			lines := Numbered("=> %[1]d Entry %[1]d", 0, 200)
			capsule := GemtextSite(strings.Join(lines, "\n"))
			var contents []string
			windows := WindowsOf(func(offset Args) Result {
				return capsule.Fetch(UnderBudget(SmallBudget), "/page", offset)
			})
			for _, window := range windows {
				Expect(window).To(FitIn(SmallBudget))
				Expect(window).To(Have(Fields{"partial_line": false}))
				contents = append(contents, window.Texts("document.lines.*.content")...)
			}
			Expect(contents).To(Equal(lines), "lines")
		})

	It("A line that is too large for the budget goes out in partial pieces, and never as a link.",
		ID("gemini/budget/long-line"), func() {
			line := "=> /" + strings.Repeat("x", 2*SmallBudget) + " Label"
			capsule := GemtextSite(line + "\n")
			windows := WindowsOf(func(offset Args) Result {
				return capsule.Fetch(UnderBudget(SmallBudget), "/page", offset)
			})
			Expect(windows[0]).To(Have(Fields{"partial_line": true}))
			var whole strings.Builder
			for _, window := range windows {
				Expect(window).To(FitIn(SmallBudget))
				Expect(window).To(Have(Fields{"document.links": BeEmpty()}))
				whole.WriteString(window.Text("document.lines.0.content"))
			}
			Expect(whole.String()).To(Equal(line), "line")
		})

	It("The budget also bounds smolnet_read, whatever max_chars asks for.",
		ID("read/budget"), Source(DocsReading), func() {
			text := strings.Repeat("\"🐹\" said the hamster.\n", 500)
			capsule := GemtextSite(text)
			var whole strings.Builder
			parts := PartsOf(func(offset Args) Result {
				return capsule.Read(UnderBudget(SmallBudget), "/page", offset, Args{"max_chars": Megabyte})
			})
			for _, part := range parts {
				Expect(part).To(FitIn(SmallBudget))
				whole.WriteString(part.Text("text"))
			}
			Expect(whole.String()).To(Equal(text), "text")
		})

	It("A list of pins that passes the budget is continued by offset.",
		ID("trust/list/budget"), Source(DocsTrust), func() {
			hosts := Numbered("host-%03d.invalid", 0, 60)
			certificate := Gemini.Start().Certificate()
			var pins []StoredPin
			for _, host := range hosts {
				pins = append(pins, PinOf(host, 1965, certificate))
			}
			WritePins(pins...)
			Expect(listedWithinBudget("gemini_trust_list", "host")).To(Equal(hosts), "hosts")
		})

	It("A list of identities that passes the budget is continued by offset.",
		ID("identity/list/budget"), Source(DocsTrust), func() {
			paths := Numbered("/%03d", 0, 30)
			capsule := Gemini.Start()
			identities := slices.Repeat([]StoredIdentity{IdentityFor(capsule, "/", FromNow(Day))}, len(paths))
			for i, path := range paths {
				identities[i].Path = path
			}
			WriteIdentities(identities...)
			Expect(listedWithinBudget("gemini_client_cert_list", "path")).To(Equal(paths), "paths")
		})
})
