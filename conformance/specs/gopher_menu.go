package specs

import "fmt"

func init() {
	core("gopher/menu/fields", dataModels, "A menu result has its items, window, cache and request fields.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/dir", menuOf("0About\t/about.txt\tfiles.invalid\t7070", "1More\t/more\tother.invalid\t70"))
		t.Gopher(hole.URL("/1/dir")).Has(Fields{
			"kind": "menu",
			"items": exactly(`[
				{"type":"0","title":"About","selector":"/about.txt","host":"files.invalid","port":7070,"next_url":"gopher://files.invalid:7070/0/about.txt"},
				{"type":"1","title":"More","selector":"/more","host":"other.invalid","port":70,"next_url":"gopher://other.invalid:70/1/more"}]`),
			"truncated": false, "total_items": 2, "next_offset": nil,
		}).Has(uncached).At("request_info").Has(Fields{
			"url": hole.URL("/1/dir"), "timestamp": justNow, "host": hole.Host, "port": hole.Port,
			"type": "1", "selector": "/dir", "search_ignored": absent, "path": absent, "tls_version": absent,
		})
		t.Received(hole, "/dir\r\n")
	})

	core("gopher/menu/empty", dataModels, "A menu without items has an empty array, not null.", func(t *T) {
		gopherReply(t, "1", ".\r\n").Has(Fields{"kind": "menu", "items": exactly(`[]`), "total_items": 0, "truncated": false})
	})

	core("gopher/menu/info-line", pythonServer, "An info line keeps its fields and has no link.", func(t *T) {
		gopherReply(t, "1", menuOf("iWelcome\tfake\t(NULL)\t0")).Has(Fields{
			"items": exactly(`[{"type":"i","title":"Welcome","selector":"fake","host":"(NULL)","port":0,"next_url":""}]`),
		})
	})

	core("gopher/menu/short-info-line", pythonServer, "An info line without its other fields is kept.", func(t *T) {
		gopherReply(t, "1", menuOf("iA\t\t\t", "iB")).Has(Fields{
			"items.*.title": []string{"A", "B"},
			"items.1":       exactly(`{"type":"i","title":"B","selector":"","host":"","port":0,"next_url":""}`),
		})
	})

	core("gopher/menu/stray-line", pythonServer, "A line that is no menu line does not cost the items after it.", func(t *T) {
		gopherReply(t, "1", menuOf("==: not found", "1T\t/\th.invalid\t70")).Has(Fields{
			"items.*.next_url": OneOf{[]string{"gopher://h.invalid:70/1/"}, []string{"", "gopher://h.invalid:70/1/"}},
		})
	})

	core("gopher/menu/line-ends", pythonServer, "A menu line may end in CRLF, LF or CR.", func(t *T) {
		gopherReply(t, "1", "1A\t/a\th\t71\r\n1B\t/b\th\t72\n1C\t/c\th\t73\r1D\t/d\th\t74\n.\n").Has(Fields{
			"items.*.title": []string{"A", "B", "C", "D"}, "items.*.port": []int{71, 72, 73, 74},
		})
	})

	core("gopher/menu/terminator", rfc1436, "A line with one dot ends the menu.", func(t *T) {
		gopherReply(t, "1", menuOf("1A\t/a\th\t70")+"1After\t/b\th\t70\r\n").Has(Fields{"items.*.title": []string{"A"}, "total_items": 1})
	})

	core("gopher/menu/no-terminator", pythonServer, "A menu needs neither its terminator nor a last line end.", func(t *T) {
		gopherReply(t, "1", "1A\t/a\th\t70\r\n1B\t/b\th\t71").Has(Fields{"items.*.port": []int{70, 71}})
	})

	core("gopher/menu/empty-lines", pythonServer, "Empty lines are not items.", func(t *T) {
		gopherReply(t, "1", menuOf("", "1A\t/a\th\t70", "", "1B\t/b\th\t70")).Has(Fields{"items.*.title": []string{"A", "B"}})
	})

	core("gopher/menu/extra-fields", rfc1436, "Fields after the port, such as the Gopher+ mark, are ignored.", func(t *T) {
		gopherReply(t, "1", menuOf("1T\t/a\th\t7070\t+\tmore")).Has(Fields{"items.0.port": 7070, "items.0.next_url": "gopher://h:7070/1/a"})
	})

	core("gopher/menu/bad-port", pythonServer, "A port that is not a number from 0 to 65535 becomes 70.", func(t *T) {
		gopherReply(t, "1", menuOf("1A\t/\th\tx", "1B\t/\th\t", "1C\t/\th\t65536", "1D\t/\th\t-1", "1E\t/\th\t65535")).Has(Fields{
			"items.*.port": []int{70, 70, 70, 70, 65535},
		})
	})

	core("gopher/menu/any-type", rfc1436, "Items of every type are kept, with a link.", func(t *T) {
		gopherReply(t, "1", menuOf(";Video\t/x\th\t70", "dPaper\t/x\th\t70", "8Telnet\t/x\th\t23", "ZOdd\t/x\th\t70")).Has(Fields{
			"items.*.type":     []string{";", "d", "8", "Z"},
			"items.*.next_url": []string{"gopher://h:70/%3B/x", "gopher://h:70/d/x", "gopher://h:23/8/x", "gopher://h:70/Z/x"},
		})
	})

	core("gopher/menu/control-type", pythonServer, "An item whose type is a control byte becomes an info line.", func(t *T) {
		gopherReply(t, "1", menuOf("\x01Odd\t/a\th\t70", "1T\t/a\th\t70")).Has(Fields{"items.*.type": []string{"i", "1"}, "items.0.next_url": ""})
	})

	core("gopher/menu/spacing-kept", pythonServer, "Titles are not trimmed, because their spaces are layout.", func(t *T) {
		gopherReply(t, "1", menuOf("i   /\\_/\\  \t\tx\t0")).Has(Fields{"items.0.title": `   /\_/\  `})
	})

	core("gopher/menu/sanitized", pythonServer, "Control and invisible characters are removed from every field.", func(t *T) {
		gopherReply(t, "1", menuOf("1Ti\x07t\u202ele\t/se\u200bl\tho\x7fst\t70")).At("items.0").Has(Fields{"title": "Title", "selector": "/sel", "host": "host"})
	})

	core("gopher/menu/latin-1", rfc1436, "Titles that are not UTF-8 are read as Latin-1.", func(t *T) {
		gopherReply(t, "1", menuOf("0caf\xe9\t/a\th\t70")).Has(Fields{"items.0.title": "café"})
	})

	core("gopher/link/external", "The Gopher URL: convention", "A selector that starts with URL: is the link itself.", func(t *T) {
		gopherReply(t, "1", menuOf("hWeb\tURL:https://example.invalid/a?b#c\th\t70", "1Capsule\tURL:gemini://example.invalid/\th\t70")).Has(Fields{
			"items.*.next_url": []string{"https://example.invalid/a?b#c", "gemini://example.invalid/"},
		})
	})

	core("gopher/link/ipv6", rfc4266, "An IPv6 host is bracketed in the link.", func(t *T) {
		gopherReply(t, "1", menuOf("1T\t/a\t::1\t70")).Has(Fields{"items.0.host": "::1", "items.0.next_url": "gopher://[::1]:70/1/a"})
	})

	core("gopher/link/reserved-type", rfc4266, "The item types ? and # are escaped in the link.", func(t *T) {
		gopherReply(t, "1", menuOf("?T\t/a\th\t70", "#T\t/a\th\t70")).Has(Fields{
			"items.*.next_url": []string{"gopher://h:70/%3F/a", "gopher://h:70/%23/a"},
		})
	})

	for _, link := range []struct{ id, what, selector, escaped string }{
		{"space", "a space", "/a b", "/a%20b"},
		{"delimiters", "? and #", "/a?b#c", "/a%3Fb%23c"},
		{"percent", "a percent sign", "/100%25", "/100%2525"},
		{"no-slash", "no leading slash", "a/b", "a/b"},
		{"utf-8", "UTF-8", "/café", "/caf%C3%A9"},
		{"raw-bytes", "bytes that are not UTF-8", "/caf\xe9", "/caf%E9"},
	} {
		core("gopher/link/"+link.id, rfc4266, fmt.Sprintf("Following next_url sends a selector with %s unchanged.", link.what), func(t *T) {
			site := gopher.start(t)
			site.Serve("", menuOf(itemOn(site.Server, "0T", link.selector)))
			next := t.Gopher(site.URL("/1")).Has(Fields{"items.0.next_url": site.URL("/0" + link.escaped)}).Text("items.0.next_url")
			t.Gopher(next).Has(Fields{"kind": "text"})
			t.Received(site.Server, "\r\n", link.selector+"\r\n")
		})
	}

	extended("gopher/menu/line-without-tabs", docsFetching, "Stray text in a menu is kept whole, as type i.", func(t *T) {
		gopherReply(t, "1", menuOf("==: not found", "1T\t/\th\t70")).Has(Fields{
			"items.*.type": []string{"i", "1"}, "items.0.title": "==: not found", "items.0.next_url": "",
		})
	})
}
