package specs

import (
	"fmt"
	"slices"
	"strings"
)

const (
	defaultBudget = 40000
	smallBudget   = 4000
	megabyte      = 1 << 20
)

func init() {
	registerWindowBudget()
	registerHostileSizes()
	registerSharedBudget()
}

func underBudget(t *T, bytes int) *Session {
	return t.With(fullWindows, Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(bytes)})
}

// listedWithinBudget pages through a store's list under the small budget, and returns one member of each entry.
func listedWithinBudget(t *T, tool, member string) []string {
	session := t.Start(Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(smallBudget)})
	return gathered(partsOf(t, func(offset Args) Result { return fits(t, session.Call(tool, offset), smallBudget) }), "entries.*."+member)
}

func registerWindowBudget() {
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

func registerHostileSizes() {
	huge := strings.Repeat("x", megabyte)
	fetchMenu := func(t *T, lines ...string) Result {
		hole := t.Hole()
		hole.Serve("/a", menuOf(lines...))
		return fits(t, t.With(fullWindows).Gopher(hole.URL("/1/a")), defaultBudget)
	}

	onBoth(extended, "budget/default", docsConfiguration, "By default a result is at most 40,000 bytes, and a full window uses most of them.", func(t *T, s *site) {
		s.serveText("/a", huge)
		fits(t, s.fetch(t.With(fullWindows), "/a"), defaultBudget).Has(Fields{"next_offset": between(defaultBudget*0.9, defaultBudget)})
	})

	extended("gemini/budget/empty-lines", docsSecurity, "A megabyte of empty lines stays within the budget.", func(t *T) {
		capsule := gemtextSite(t, strings.Repeat("\n", megabyte))
		fits(t, capsule.fetch(t.With(fullWindows), "/page"), defaultBudget).Has(Fields{"truncated": true, "total_chars": megabyte})
	})

	extended("gopher/budget/long-title", docsFetching, "An item too large for the budget has its title cut and keeps its link, with a warning.", func(t *T) {
		fetchMenu(t, "0"+huge+"\t/a\th.invalid\t70").Has(warningOf("item_shortened")).At("items.0").Has(Fields{
			"type": "0", "title": matching("^xxxx"), "next_url": "gopher://h.invalid:70/0/a",
		})
	})

	extended("gopher/budget/long-link", docsFetching, "An item whose link cannot fit becomes an info line, with a warning.", func(t *T) {
		for _, line := range []string{"0Title\t/" + huge + "\th.invalid\t70", "0Title\t/a\t" + huge + "\t70", "hTitle\tURL:https://h.invalid/" + huge + "\th.invalid\t70"} {
			fetchMenu(t, line).Has(warningOf("item_shortened")).At("items.0").Has(Fields{"type": "i", "title": matching("^Title"), "next_url": ""})
		}
	})

	extended("gopher/budget/long-refusal", docsSecurity, "The words of a refusal stay within the budget.", func(t *T) {
		fetchMenu(t, "3"+huge+"\t\terror.invalid\t1").Fails("SERVER_ERROR").Has(Fields{"error.meta": matching("^xxxx")})
	})

	extended("budget/echoed-arguments", docsSecurity, "No tool echoes a huge argument beyond the budget.", func(t *T) {
		gopher.works(t)
		url := t.Hole().URL("/0/" + huge[:100000])
		for _, call := range []struct {
			tool string
			args Args
		}{
			{"gopher_fetch", Args{"url": url}}, {"gemini_fetch", Args{"url": url}}, {"smolnet_read", Args{"url": url}}, {"smolnet_search", Args{"url": url}},
			{"gopher_batch_fetch", Args{"urls": []string{url}}}, {"gemini_batch_fetch", Args{"urls": []string{url}}}, {"smolnet_feed", Args{"urls": []string{url}}},
			{"gemini_trust_list", Args{"host": url}}, {"gemini_trust_update", Args{"action": "pin", "host": url, "fingerprint": url}},
			{"gemini_client_cert_list", Args{"host": url}}, {"gemini_client_cert_update", Args{"action": "create", "url": url}},
			{"gopher_fetch", Args{"url": "", url: true}},
		} {
			fits(t, t.Call(call.tool, call.args), defaultBudget)
		}
	})

	onEach(linkedProtocols, "budget/answers", docsSecurity, "Huge headings, labels and targets keep read, search and feed within the budget.", func(t *T, s *site) {
		long := "needle " + huge[:100000]
		s.publishListing("/", "# "+long+"\n## "+long, listedLink{"/a/", "2024-01-02 " + long}, listedLink{"/" + huge[:100000], "2024-01-03 Far"})
		session, url := t.With(fullWindows), s.listingURL("/")
		for _, args := range []Args{{"max_chars": megabyte}, {"format": "links"}, {"format": "outline"}, {"find": "needle"}, {"section": "absent"}} {
			fits(t, readURL(session, url, args), defaultBudget).Has(Fields{"kind": "page"})
		}
		fits(t, searchSite(session, url), defaultBudget).Has(Fields{"kind": "map"})
		fits(t, searchSite(session, url, Args{"query": "needle"}), defaultBudget).Has(Fields{"hits.0.url": url})
		fits(t, readFeeds(session, []string{url}), defaultBudget).Has(Fields{"entries.*.url": including(s.listingURL("/a/"))})
	})
}

func registerSharedBudget() {
	long := strings.Repeat("x", 100000)

	onBoth(extended, "batch/budget", docsFetching, "Fifty long texts share one budget, and each window makes progress.", func(t *T, s *site) {
		paths := numbered("/gemlog/2024-01-02-a-post-with-a-name-of-ordinary-length-%d.txt", 0, 50)
		for _, path := range paths {
			s.serveText(path, long[:5000])
		}
		batch := fits(t, s.batch(t.With(fullWindows), paths), defaultBudget).Has(Fields{"result.*.kind": slices.Repeat([]string{s.textKind}, 50)})
		for _, result := range batch.List("result") {
			result.Has(Fields{"truncated": true, "next_offset": between(1, 5000)})
		}
	})

	onBoth(extended, "batch/leftover", docsFetching, "What small results leave of the budget is divided among the large ones.", func(t *T, s *site) {
		s.serveText("/first", long)
		s.serveText("/last", long)
		const nearlyHalf = defaultBudget * 0.4
		fits(t, s.batch(t.With(fullWindows), []string{"/first", "/a", "/b", "/c", "/last"}), defaultBudget).Has(Fields{
			"result.*.truncated":   []bool{true, false, false, false, true},
			"result.0.next_offset": between(nearlyHalf, defaultBudget), "result.4.next_offset": between(nearlyHalf, defaultBudget),
		})
	})

	onBoth(extended, "batch/long-urls", docsFetching, "Fifty URLs of a kilobyte each stay within the budget, and a result that cannot fit is an error in its place.", func(t *T, s *site) {
		batch := fits(t, s.batch(t.With(fullWindows), numbered("/%d"+long[:950], 0, 50)), defaultBudget)
		for _, result := range batch.Has(Fields{"result": ofLength(50), "result.*.kind": including(s.textKind)}).List("result") {
			if !result.Is(Fields{s.textField: words}) {
				result.Fails("INVALID_REQUEST")
			}
		}
	})

	extended("gopher/batch/long-items", docsSecurity, "Fifty menus of oversized items stay within the budget, and each window makes progress.", func(t *T) {
		hole := t.Hole()
		for _, path := range numbered("/%d", 0, 50) {
			hole.Serve(path, menuOf("0"+long[:3000]+"\t"+long[:3000]+"\th.invalid\t70", "iMore\t\tx\t0"))
		}
		batch := t.With(fullWindows).Call("gopher_batch_fetch", Args{"urls": numbered(hole.URL("/1/%d"), 0, 50)})
		fits(t, batch, defaultBudget).Has(Fields{"result.*.items.0.type": slices.Repeat([]string{"i"}, 50)})
	})

	extended("batch/too-many/budget", docsSecurity, "The refusal of a batch of a thousand URLs stays within the budget.", func(t *T) {
		hole := gopher.start(t)
		fits(t, hole.batch(t.Session, numbered("/%d", 0, 1000)), defaultBudget).At("result.0").Fails("INVALID_REQUEST")
		hole.works(t)
	})

	extended("feed/problem/budget", docsSecurity, "Fifty failing feeds with long URLs are all reported within the budget.", func(t *T) {
		fits(t, readFeeds(t.Session, numbered(t.Hole().URL("/1/%d"+long[:1000]), 0, 50)), defaultBudget).Has(Fields{"problems": ofLength(50)})
	})

	extended("search/gap/budget", docsSecurity, "Any number of long endpoints and skipped links leaves room for the hits.", func(t *T) {
		hole, lines := gopher.start(t), []string{"iA needle\t\tx\t0"}
		for _, itemType := range []string{"7", "9", "1"} {
			lines = append(lines, numbered(itemOn(hole.Server, itemType+"Item", "/%d"+strings.Repeat("é", 1000)), 0, 40)...)
		}
		hole.Serve("/", menuOf(lines...))
		fits(t, hole.search(t.Session, "/", Args{"max_depth": 0}), defaultBudget).Has(Fields{"hits": ofLength(1), "not_read": ofLength(3)})
	})

	extended("gemini/batch/long-headers", docsSecurity, "Fifty failures or prompts of a kilobyte each stay within the budget.", func(t *T) {
		for _, answer := range []struct{ status, kind string }{{"51", "error"}, {"10", "input"}} {
			capsule, paths := gemini.start(t), numbered("/%d", 0, 50)
			for _, path := range paths {
				capsule.Serve(path, answer.status+" "+strings.Repeat(`"`, 1000)+"\r\n")
			}
			fits(t, capsule.batch(t.With(fullWindows), paths), defaultBudget).Has(Fields{"result.*.kind": slices.Repeat([]string{answer.kind}, 50)})
		}
	})
}
