package specs

func init() {
	for _, request := range []struct {
		id, rule string
		// sends pairs the path of a URL with the line that it becomes.
		sends [][2]string
	}{
		{"question-mark", "On any type but 7, a question mark is part of the selector.", [][2]string{{"/1/a?b", "/a?b"}, {"/1/a?", "/a?"}, {"/0/a?b=c%20d", "/a?b=c d"}}},
		{"tab-on-any-type", "%09 sends a tab on every type.", [][2]string{{"/1/s%09q", "/s\tq"}, {"/0/s%09q", "/s\tq"}}},
		{"question-mark-and-tab", "On type 7 with a %09, a question mark is part of the selector or of the search.", [][2]string{{"/7/s?a%09b?", "/s?a\tb?"}}},
	} {
		extended("gopher/request/"+request.id, rfc4266, request.rule, func(t *T) {
			for _, pair := range request.sends {
				hole := gopher.start(t)
				t.Gopher(hole.URL(pair[0])).Has(Fields{"kind": OneOf{"menu", "text"}, "request_info.search_ignored": absent})
				t.Received(hole.Server, pair[1]+"\r\n")
			}
		})
	}

	extended("gopher/link/opaque", docsFetching, "A selector survives its link byte for byte, whatever the sanitizer or a charset makes of its display.", func(t *T) {
		for _, selector := range []string{"/soft\u00adhyphen", "/mixed-é-\xe9", "/\xf0\xd2\xc9", "/a/../b", "/space at the end "} {
			hole := gopher.start(t)
			hole.Serve("", menuOf(itemOn(hole.Server, "0Title", selector)))
			link := t.Gopher(hole.URL("/"), Args{"charset": "koi8-r"}).Text("items.0.next_url")
			t.Gopher(hole.URL("/")).Has(Fields{"items.0.next_url": link})
			readURL(t.Session, hole.URL("/")).Has(Fields{"text": containing("=> " + link + " ")})
			t.Gopher(link).Has(Fields{"kind": "text"})
			observed(t, "selector is unchanged", lastExchange(hole.Server).Path == selector, true)
		}
	})

	extended("gopher/search/selector-with-question-mark", docsFetching, "A search keeps the question mark in the selector of a type-7 item.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("", menuOf(itemOn(hole.Server, "7Find", "/cgi?mode=all")))
		t.Gopher(t.Gopher(hole.URL("/")).Text("items.0.next_url"), Args{"search": "tea"}).Has(Fields{"kind": "menu"})
		t.Received(hole.Server, "\r\n", "/cgi?mode=all\ttea\r\n")
	})
}
