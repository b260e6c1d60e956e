package specs

// tainted is "AB" and a kept joiner and space, with every kind of character that is removed in between.
const (
	tainted   = "A\x1b[1;31m\x1b]0;title\x07\u202e\u2066\U000e0041\u200bB\u200d\u00a0C"
	untainted = "AB\u200d\u00a0C"
)

func init() {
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

	onBoth(core, "text/controls-removed", pythonServer, "Control, format and private-use characters are removed; tab and LF stay.", func(t *T, s *site) {
		s.serveText("/a", "\ufeffa\u00adb\u202ec\u200bd\ue000e\u2028f\U000e0041g\x07\x0c\x7f\u0085\th\n")
		s.fetch(t.Session, "/a").Has(s.text("abcdefg\th\n")).Has(Fields{"total_chars": 10})
	})

	onBoth(core, "text/spaces-kept", pythonServer, "No-break and ideographic spaces and the zero-width joiners stay.", func(t *T, s *site) {
		const text = "a\u00a0b\u3000c👩\u200d💻d\u200ce"
		s.serveText("/a", text)
		s.fetch(t.Session, "/a").Has(s.text(text))
	})

	onBoth(core, "text/escape-sequence", pythonServer, "No ESC of a terminal sequence reaches the caller.", func(t *T, s *site) {
		s.serveText("/a", "a \x1b[31mred\x1b[0m word")
		s.fetch(t.Session, "/a").Has(Fields{s.textField: OneOf{"a red word", "a [31mred[0m word"}})
	})
}

func hidesTaint(result Result) Result {
	for _, part := range []string{"\x1b", "\u009b", "1;31m", "\u202e", "\u2066", "\U000e0041", "\u200b"} {
		result.Hides(part)
	}
	return result
}
