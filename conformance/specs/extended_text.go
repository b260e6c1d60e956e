package specs

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerOpaqueSelectors()
	registerTolerance()
	registerCharsets()
	registerSanitizer()
}

func registerOpaqueSelectors() {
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

func registerTolerance() {
	extended("gemini/header/tolerant", docsFetching, "A bare 20, or a tab after the status, is a success.", func(t *T) {
		for _, header := range []string{"20", "20\ttext/gemini"} {
			geminiReply(t, header+"\r\n# T\n").Has(Fields{"kind": "gemtext", "document.lines.0.text": "T"})
		}
	})

	extended("gemini/gemtext/untrimmed", docsFetching, "A line's content is as sent, with its trailing spaces.", func(t *T) {
		lines := []string{"Text  ", "# Heading \t", "=> /a Label ", "* Item ", "> Quote "}
		gemtextLines(t, strings.Join(lines, "\n")).Has(Fields{"*.content": lines, "1.text": "Heading"})
	})

	extended("gemini/link/only-ascii-blanks", gemtextSpec, "Only a space or a tab ends a link's URL.", func(t *T) {
		gemtextLines(t, "=> /a\u00a0b\u3000c Label\n").Has(Fields{"0.link.text": "Label"})
	})

	extended("gemini/link/empty-segments", "RFC 3986", "Resolving a link keeps its empty segments and its empty query.", func(t *T) {
		capsule := gemtextSite(t, "=> a//b\n=> c?\n")
		capsule.fetch(t.Session, "/page").Has(Fields{"document.links.*.url": []string{capsule.URL("/a//b"), capsule.URL("/c?")}})
	})

	extended("gemini/gemtext/very-long-line", gemtextSpec, "A line of 70,000 bytes is parsed like any other.", func(t *T) {
		text := strings.Repeat("x", 70000)
		capsule := gemtextSite(t, "> "+text+"\n# After\n")
		capsule.fetch(t.With(both("MAX_RENDERED_CHARS", "0"), Settings{"GOPHER_MCP_MAX_RESULT_BYTES": "0"}), "/page").Has(Fields{
			"document.lines.*.text": []string{text, "After"},
		})
	})

	extended("gemini/tls/rsa", geminiSpec+", Use of TLS", "A certificate with an RSA key works under both versions of TLS.", func(t *T) {
		certificate := fake.NewCertificate(fake.Template{Key: rsaKey()})
		for _, old := range []bool{false, true} {
			gemini.start(t, fake.Config{Certificate: certificate, TLS12: old}).reads(t.Session, "/a")
		}
	})
}

func registerCharsets() {
	onBoth(extended, "charset/argument", docsFetching, "The charset argument decodes a text, under a charset's common names too.", func(t *T, s *site) {
		for _, sample := range []struct{ charset, bytes, text string }{
			{"cp437", "\xc9\xcd\xbb", "╔═╗"}, {"KOI8-R", "\xf0\xd2\xc9\xd7\xc5\xd4", "Привет"}, {"cp1251", "\xcf\xf0\xe8", "При"},
			{"sjis", "\x93\xfa\x96\x7b", "日本"}, {"gb2312", "\xd6\xd0", "中"}, {"macintosh", "caf\x8e", "café"},
			{"latin-1", "caf\xc3\xa9", "cafÃ©"}, {"utf8", "café", "café"}, {"utf-16", "\xff\xfeh\x00i\x00", "hi"},
		} {
			s.serveText("/"+sample.charset, sample.bytes)
			s.fetch(t.Session, "/"+sample.charset, Args{"charset": sample.charset}).Has(s.text(sample.text)).Has(Fields{"warnings": absent})
		}
	})

	extended("gopher/charset/menu", docsFetching, "The charset argument decodes a menu's titles.", func(t *T) {
		gopherReply(t, "1", menuOf("i\xc9\xcd\xbb\t\tx\t0"), Args{"charset": "cp437"}).Has(Fields{"items.0.title": "╔═╗", "warnings": absent})
	})

	extended("gemini/charset/argument-wins", docsFetching, "The charset argument wins over the declared one.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=utf-8\r\n\x1b[31m\xc9\xcd\xbb\n", Args{"charset": "cp437"}).Has(gemini.text("╔═╗\n"))
	})

	onBoth(extended, "charset/cached", docsFetching, "A cached decoding is never served for another charset.", func(t *T, s *site) {
		s.serveText("/a", "\xf0\xd2\xc9")
		for range 2 {
			s.fetch(t.Session, "/a").Has(s.text("ðÒÉ"))
			s.fetch(t.Session, "/a", Args{"charset": "koi8-r"}).Has(s.text("При"))
		}
	})

	onBoth(extended, "charset/unknown-argument", docsFetching, "An unknown charset is INVALID_REQUEST with a next step, and nothing is fetched.", func(t *T, s *site) {
		for _, charset := range []string{"klingon", "utf-7"} {
			s.fetch(t.Session, "/a", Args{"charset": charset}).Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
		}
		t.Untouched(s.Server)
	})

	onBoth(extended, "charset/assumed", docsFetching, "Bytes that are not UTF-8 are read as windows-1252, with a warning.", func(t *T, s *site) {
		s.serveText("/a", "\x93caf\xe9\x94 \x80")
		s.fetch(t.Session, "/a").Has(s.text("“café” €")).Has(warningOf("charset_assumed")).Has(Fields{s.charsetField: "latin-1"})
	})

	onBoth(extended, "charset/mixed", docsFetching, "Beside valid UTF-8, only the stray bytes are read as Latin-1, and the charset stays utf-8.", func(t *T, s *site) {
		s.serveText("/a", "日 \xe9t\xe9 \xe0 No\xebl")
		s.fetch(t.Session, "/a").Has(s.text("日 été à Noël")).Has(warningOf("charset_assumed")).Has(Fields{s.charsetField: "utf-8"})
	})

	extended("gemini/charset/false-claim", docsFetching, "A body that is not the UTF-8 it claims to be has the warning.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=utf-8\r\ncaf\xe9").Has(gemini.text("café")).Has(warningOf("charset_assumed"))
	})
}

// tainted is "AB" and a kept joiner and space, with every kind of character that is removed in between.
const (
	tainted   = "A\x1b[1;31m\x1b]0;title\x07\u202e\u2066\U000e0041\u200bB\u200d\u00a0C"
	untainted = "AB\u200d\u00a0C"
)

func registerSanitizer() {
	onBoth(extended, "sanitize/whole-sequences", docsSecurity, "A terminal sequence is removed whole, not just its ESC.", func(t *T, s *site) {
		s.serveText("/a", "a\x1b[38;5;196mb\x1b[2Jc\x1b]8;;gemini://h.invalid/\x1b\\d\x1b(Be\x1bP1$r\x1b\\f\u009b31mg")
		s.fetch(t.Session, "/a").Has(s.text("abcdefg"))
	})

	onBoth(extended, "sanitize/unfinished-sequence", docsSecurity, "A sequence that never ends does not swallow the lines after it.", func(t *T, s *site) {
		s.serveText("/a", "one\x1b]0;title\ntwo\x1b[\nthree\n")
		s.fetch(t.Session, "/a").Has(Fields{s.textField: matching("^one.*\ntwo.*\nthree\n$")})
	})

	extended("sanitize/fetch-fields", docsSecurity, "One sanitizer serves every field of the fetch tools that a server controls.", func(t *T) {
		gopherReply(t, "1", menuOf("0"+tainted+"\t"+tainted+"\th\t70")).Has(Fields{"items.0.title": untainted, "items.0.selector": untainted})
		gopherReply(t, "1", menuOf("3"+tainted+"\t\th\t70")).Has(Fields{"error.meta": untainted})
		geminiReply(t, "10 "+tainted+"\r\n").Has(Fields{"prompt": untainted})
		geminiReply(t, "51 "+tainted+"\r\n").Has(Fields{"error.meta": untainted})
		geminiReply(t, "60 "+tainted+"\r\n").Has(Fields{"message": untainted})
		gemtextLines(t, "=> /a "+tainted+"\n```"+tainted+"\n").Has(Fields{"0.link.text": untainted, "1.alt_text": untainted})
	})

	onEach(everyProtocol, "sanitize/read", docsSecurity, "smolnet_read sanitizes a text, in both of its forms.", func(t *T, s *site) {
		s.publish("/a", tainted)
		hidesTaint(s.read(t.Session, "/a")).Has(pageOf(untainted))
	})

	onEach(linkedProtocols, "sanitize/answers", docsSecurity, "Titles, labels and snippets are sanitized in read, search and feed.", func(t *T, s *site) {
		s.publishListing("/", "# "+tainted, listedLink{"/a/", "2024-01-02 " + tainted})
		url, clean := s.listingURL("/"), matching("AB\u200d[\u00a0 ]C")
		hidesTaint(readURL(t.Session, url, Args{"format": "links"})).Has(Fields{"title": clean, "text": clean})
		hidesTaint(searchSite(t.Session, url, Args{"query": "AB"})).Has(Fields{"hits.0.title": clean, "hits.0.snippet": clean})
		hidesTaint(readFeeds(t.Session, []string{url})).Has(Fields{"entries.0.title": clean})
	})

	extended("sanitize/entities", docsSecurity, "Characters that HTML or XML writes as entities are sanitized once decoded.", func(t *T) {
		const escaped = "A&#x202e;&#xe0041;&#x9b;31mB"
		capsule := gemini.start(t)
		capsule.Serve("/page", "20 text/html\r\n<title>"+escaped+"</title><p>&#27;[1;31m"+escaped+`<a href="/&#x202e;">`+escaped+"</a>")
		capsule.Serve("/feed", atomOf(atomEntry("2024-01-02T00:00:00Z", escaped, "/&#x202e;")))
		hidesTaint(capsule.read(t.Session, "/page")).Has(Fields{"title": matching("^A.*B$")})
		hidesTaint(readFeeds(t.Session, []string{capsule.URL("/feed")})).Has(Fields{"entries.0.title": "AB"})
	})
}

func hidesTaint(result Result) Result {
	for _, part := range []string{"\x1b", "\u009b", "1;31m", "\u202e", "\u2066", "\U000e0041", "\u200b"} {
		result.Hides(part)
	}
	return result
}
