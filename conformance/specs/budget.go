package specs

import (
	"fmt"
	"slices"
	"strings"
)

const (
	defaultBudget = 40000
	smallBudget   = 4000
)

func underBudget(t *T, bytes int) *Session {
	return t.With(fullWindows, Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(bytes)})
}

// listedWithinBudget pages through a store's list under the small budget, and returns one member of each entry.
func listedWithinBudget(t *T, tool, member string) []string {
	session := t.Start(Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(smallBudget)})
	return gathered(partsOf(t, func(offset Args) Result { return fits(t, session.Call(tool, offset), smallBudget) }), "entries.*."+member)
}

func init() {
	onBoth(extended, "budget/text", docsFetching, "The budget counts the bytes of JSON, escapes included, and its windows return a text exactly once.", func(t *T, s *site) {
		text := strings.Repeat("\"\\\t🐹<\n", 2000)
		s.serveText("/a", text)
		var whole strings.Builder
		for _, window := range windowsOf(t, func(offset Args) Result { return s.fetch(underBudget(t, smallBudget), "/a", offset) }) {
			whole.WriteString(fits(t, window, smallBudget).Text(s.textField))
		}
		observed(t, "text", whole.String(), text)
		t.Asked(s.Server, "/a")
	})

	extended("gopher/budget/menu", docsFetching, "The budget ends a menu's window between items, and every window has the total.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a", menuOf(numbered("0Item %d\t/a\th.invalid\t70", 0, 200)...))
		var titles []string
		for _, window := range windowsOf(t, func(offset Args) Result { return underBudget(t, smallBudget).Gopher(hole.URL("/1/a"), offset) }) {
			titles = append(titles, fits(t, window, smallBudget).Has(Fields{"total_items": 200, "warnings": absent}).Texts("items.*.title")...)
		}
		observed(t, "titles", titles, numbered("Item %d", 0, 200))
	})

	extended("gemini/budget/gemtext", docsFetching, "The budget counts both copies of a link, and ends a window between lines.", func(t *T) {
		lines := numbered("=> %[1]d Entry %[1]d", 0, 200)
		capsule := gemtextSite(t, strings.Join(lines, "\n"))
		var contents []string
		for _, window := range windowsOf(t, func(offset Args) Result { return capsule.fetch(underBudget(t, smallBudget), "/page", offset) }) {
			contents = append(contents, fits(t, window, smallBudget).Has(Fields{"partial_line": false}).Texts("document.lines.*.content")...)
		}
		observed(t, "lines", contents, lines)
	})

	extended("gemini/budget/long-line", docsFetching, "A line that is too large for the budget goes out in partial pieces, and never as a link.", func(t *T) {
		line := "=> /" + strings.Repeat("x", 2*smallBudget) + " Label"
		capsule := gemtextSite(t, line+"\n")
		windows := windowsOf(t, func(offset Args) Result { return capsule.fetch(underBudget(t, smallBudget), "/page", offset) })
		windows[0].Has(Fields{"partial_line": true})
		var whole strings.Builder
		for _, window := range windows {
			whole.WriteString(fits(t, window, smallBudget).Has(Fields{"document.links": ofLength(0)}).Text("document.lines.0.content"))
		}
		observed(t, "line", whole.String(), line)
	})

	extended("read/budget", docsReading, "The budget also bounds smolnet_read, whatever max_chars asks for.", func(t *T) {
		text := strings.Repeat("\"🐹\" said the hamster.\n", 500)
		capsule := gemtextSite(t, text)
		var whole strings.Builder
		for _, part := range partsOf(t, func(offset Args) Result {
			return capsule.read(underBudget(t, smallBudget), "/page", offset, Args{"max_chars": megabyte})
		}) {
			whole.WriteString(fits(t, part, smallBudget).Text("text"))
		}
		observed(t, "text", whole.String(), text)
	})

	extended("trust/list/budget", docsTrust, "A list of pins that passes the budget is continued by offset.", func(t *T) {
		hosts, certificate := numbered("host-%03d.invalid", 0, 60), gemini.start(t).Certificate()
		var pins []storedPin
		for _, host := range hosts {
			pins = append(pins, pinOf(host, 1965, certificate))
		}
		writePins(t, pins...)
		observed(t, "hosts", listedWithinBudget(t, "gemini_trust_list", "host"), hosts)
	})

	extended("identity/list/budget", docsTrust, "A list of identities that passes the budget is continued by offset.", func(t *T) {
		paths, capsule := numbered("/%03d", 0, 30), gemini.start(t)
		identities := slices.Repeat([]storedIdentity{identityFor(capsule, "/", fromNow(day))}, len(paths))
		for i, path := range paths {
			identities[i].Path = path
		}
		writeIdentities(t, identities...)
		observed(t, "paths", listedWithinBudget(t, "gemini_client_cert_list", "path"), paths)
	})

	onBoth(extended, "budget/off", docsConfiguration, "GOPHER_MCP_MAX_RESULT_BYTES=0 leaves only the limit on characters.", func(t *T, s *site) {
		s.serveText("/a", strings.Repeat("é", 60000))
		s.fetch(underBudget(t, 0), "/a").Has(Fields{"next_offset": 50000})
	})
}
