package specs

func init() {
	extended("arguments/named", docsFetching, "An argument that breaks a tool's schema, or is unknown, gives INVALID_REQUEST and is named.", func(t *T) {
		hole := t.Hole()
		url := hole.URL("/")
		for _, call := range []struct {
			tool, culprit string
			args          Args
		}{
			{"gopher_fetch", "url", Args{}},
			{"gopher_fetch", "offset", Args{"url": url, "offset": -1}},
			{"gopher_fetch", "serach", Args{"url": url, "serach": "x"}},
			{"gemini_fetch", "refresh", Args{"url": url, "refresh": "maybe"}},
			{"gemini_trust_list", "host", Args{"host": 7}},
			{"gemini_trust_update", "action", Args{"action": "forget", "host": "h.invalid", "fingerprint": anyFingerprint}},
			{"gemini_client_cert_update", "url", Args{"action": "create"}},
			{"smolnet_read", "format", Args{"url": url, "format": "markdown"}},
			{"smolnet_read", "max_chars", Args{"url": url, "max_chars": 0}},
			{"smolnet_search", "max_pages", Args{"url": url, "max_pages": 501}},
			{"smolnet_search", "max_depth", Args{"url": url, "max_depth": -1}},
			{"smolnet_feed", "limit", Args{"urls": []string{url}, "limit": 0}},
			{"smolnet_feed", "urls", Args{"urls": url}},
		} {
			t.Call(call.tool, call.args).Fails("INVALID_REQUEST").Has(Fields{"error.message": containing(call.culprit)})
		}
		t.Untouched(hole)
	})

	extended("arguments/null", docsFetching, "A null counts as absent, for an optional argument of any type.", func(t *T) {
		hole := gopher.start(t)
		hole.reads(t.Session, "/a", Args{"refresh": nil, "offset": nil, "charset": nil})
		hole.readsPage(t.Session, "/a", Args{"format": nil, "find": nil, "section": nil, "input": nil, "max_chars": nil})
		t.Call("gopher_fetch", Args{"url": nil}).Fails("INVALID_REQUEST")
	})
}
