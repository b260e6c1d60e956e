package specs

import "strings"

func init() {
	for _, request := range []struct{ id, source, rule, path, sent string }{
		{"selector-verbatim", rfc4266, "The selector is the rest of the path: no slash is added and no dot segment is resolved.", "/0a/../b//c", "a/../b//c"},
		{"type-repeated", rfc4266, "Only the first character of the path is the type.", "/00file", "0file"},
		{"escapes", rfc4266, "Escapes are decoded once, and a plus stays a plus.", "/0/a%20b+c%2541", "/a b+c%41"},
		{"raw-space", pythonServer, "A raw space in the URL is sent as a space.", "/0/a b", "/a b"},
		{"escaped-type", pythonServer, "An escaped type character is decoded.", "/%30/a", "/a"},
		{"fragment", "RFC 3986", "The fragment is not sent.", "/0/a#part", "/a"},
	} {
		core("gopher/request/"+request.id, request.source, request.rule, func(t *T) {
			hole := gopher.start(t)
			t.Gopher(hole.URL(request.path)).Has(Fields{"kind": "text", "request_info.type": "0", "request_info.selector": request.sent})
			t.Received(hole.Server, request.sent+"\r\n")
		})
	}

	core("gopher/request/root", rfc4266, "An empty path means type 1 with an empty selector.", func(t *T) {
		for _, path := range []string{"", "/", "/1"} {
			hole := t.Hole()
			hole.Serve("", menuOf("iHome\t\tx\t0"))
			t.Gopher(hole.URL(path)).Has(Fields{"kind": "menu", "request_info.type": "1", "request_info.selector": ""})
			t.Received(hole, "\r\n")
		}
	})

	core("gopher/request/line-break", rfc1436, "A selector with CR, LF or NUL is refused, so that no second line can be smuggled.", func(t *T) {
		hole := gopher.start(t)
		for _, escape := range []string{"%0D%0A", "%0A", "%0D", "%00"} {
			hole.fetch(t.Session, "/a"+escape+"b").Fails("INVALID_REQUEST")
		}
		t.Untouched(hole.Server)
		gopher.works(t)
	})

	core("gopher/request/url-length", dataModels, "A URL of more than 8192 bytes is refused.", func(t *T) {
		hole := gopher.start(t)
		hole.fetch(t.Session, "/a#"+strings.Repeat("é", 4096)).Fails("INVALID_REQUEST")
		t.Untouched(hole.Server)
		fits := strings.Repeat("x", 8192-len(hole.textURL("/a#")))
		hole.fetch(t.Session, "/a#"+fits).Has(gopher.text("/a"))
	})

	core("gopher/request/not-fetchable", pythonServer, "Types 2, 8 and T are NOT_FETCHABLE, and nothing is contacted.", func(t *T) {
		hole := t.Hole()
		for _, itemType := range []string{"2", "8", "T"} {
			url := hole.URL("/" + itemType + "guest")
			t.Gopher(url).Fails("NOT_FETCHABLE").At("request_info").Has(Fields{
				"url": url, "timestamp": justNow, "host": hole.Host, "port": hole.Port, "type": itemType, "selector": "guest",
			})
		}
		t.Untouched(hole)
	})

	core("gopher/request/default-port", rfc4266, "The port is 70 unless the URL gives one.", func(t *T) {
		t.Gopher("gopher://" + unresolvable + "/8").Fails("NOT_FETCHABLE").Has(Fields{"request_info.port": 70})
	})

	for _, search := range []struct {
		id, source, rule, path string
		args                   Args
		sent                   string
	}{
		{"argument", rfc1436, "The search argument follows the selector and a tab, and the reply is a menu.", "/7/find", Args{"search": "two words"}, "/find\ttwo words"},
		{"reserved", pythonServer, "The search argument is sent as it is, whatever a URL would make of it.", "/7/find", Args{"search": "C# a+b 100% é?&"}, "/find\tC# a+b 100% é?&"},
		{"tab-escape", rfc4266, "%09 in the URL starts the search.", "/7/find%09a%20b", nil, "/find\ta b"},
		{"query", pythonServer, "On type 7, a query is the search.", "/7/find?a%20b+c", nil, "/find\ta b+c"},
		{"replaces", pythonServer, "The search argument replaces a query in the URL.", "/7/find?old#part", Args{"search": "new"}, "/find\tnew"},
		{"none", pythonServer, "Type 7 without a search sends the selector alone.", "/7/find", nil, "/find"},
		{"null", pythonServer, "A null search is no search.", "/7/find", Args{"search": nil}, "/find"},
		{"empty-selector", rfc4266, "A search with an empty selector still has its tab.", "/7", Args{"search": "a"}, "\ta"},
	} {
		core("gopher/search/"+search.id, search.source, search.rule, func(t *T) {
			hole := t.Hole()
			selector, _, _ := strings.Cut(search.sent, "\t")
			hole.Serve(selector, menuOf("0Hit\t/hit\th\t70"))
			t.Gopher(hole.URL(search.path), search.args).Has(Fields{
				"kind": "menu", "items.0.title": "Hit",
				"request_info.type": "7", "request_info.selector": selector, "request_info.search_ignored": absent,
			})
			t.Received(hole, search.sent+"\r\n")
		})
	}

	core("gopher/search/ignored", pythonServer, "On other types the search argument is not sent, and the result says so.", func(t *T) {
		hole := gopher.start(t)
		hole.reads(t.Session, "/a", Args{"search": "words"}).Has(Fields{"request_info.search_ignored": true})
		t.Received(hole.Server, "/a\r\n")
	})

	core("gopher/search/line-break", rfc1436, "A search with a line break is refused.", func(t *T) {
		hole := t.Hole()
		t.Gopher(hole.URL("/7/find"), Args{"search": "a\r\nb"}).Fails("INVALID_REQUEST")
		t.Untouched(hole)
		gopher.works(t)
	})

	core("gopher/search/other-type", pythonServer, "On other types, what follows ? or %09 is either sent or reported as ignored.", func(t *T) {
		for _, tail := range []struct{ written, sent string }{{"?b", "?b"}, {"%09b", "\tb"}} {
			hole := gopher.start(t)
			if hole.fetch(t.Session, "/a"+tail.written).Has(Fields{"kind": "text"}).Is(Fields{"request_info.search_ignored": true}) {
				tail.sent = ""
			}
			t.Received(hole.Server, "/a"+tail.sent+"\r\n")
		}
	})
}
