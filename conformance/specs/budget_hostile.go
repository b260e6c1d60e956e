package specs

import "strings"

func init() {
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
