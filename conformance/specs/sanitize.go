package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// tainted is "AB" and a kept joiner and space, with every kind of character that is removed in between.
const (
	tainted   = "A\x1b[1;31m\x1b]0;title\x07\u202e\u2066\U000e0041\u200bB\u200d\u00a0C"
	untainted = "AB\u200d\u00a0C"
)

var _ = Describe("The sanitizer", Source(docsSecurity), func() {
	onBoth(func(s *site) {
		It("A terminal sequence is removed whole, not just its ESC.", ID("sanitize/whole-sequences"), extended, func() {
			s.serveText("/a",
				"a\x1b[38;5;196mb\x1b[2Jc\x1b]8;;gemini://h.invalid/\x1b\\d\x1b(Be\x1bP1$r\x1b\\f\u009b31mg")
			Expect(s.fetch(client, "/a")).To(Have(s.text("abcdefg")))
		})

		It("A sequence that never ends does not swallow the lines after it.",
			ID("sanitize/unfinished-sequence"), extended, func() {
				s.serveText("/a", "one\x1b]0;title\ntwo\x1b[\nthree\n")
				Expect(s.fetch(client, "/a")).To(Have(Fields{s.textField: MatchRegexp("^one.*\ntwo.*\nthree\n$")}))
			})

		It("Control, format and private-use characters are removed; tab and LF stay.",
			ID("text/controls-removed"), core, Section("core/content.md#removed-characters"), func() {
				s.serveText("/a",
					"\ufeffa\u00adb\u202e\u2066c\u200bd\ue000e\u2028\u2029f\U000e0041g\x07\x0c\x7f\u0085\th\n")
				Expect(s.fetch(client, "/a")).To(Have(s.text("abcdefg\th\n"), Fields{"total_chars": 10}))
			})

		It("No-break and ideographic spaces and the zero-width joiners stay.",
			ID("text/spaces-kept"), core, Section("core/content.md#removed-characters"), func() {
				const text = "a\u00a0b\u3000c👩\u200d💻d\u200ce"
				s.serveText("/a", text)
				Expect(s.fetch(client, "/a")).To(Have(s.text(text)))
			})

		It("No ESC of a terminal sequence reaches the caller.",
			ID("text/escape-sequence"), core, Section("core/content.md#removed-characters"), func() {
				s.serveText("/a", "a \x1b[31mred\x1b[0m word")
				Expect(s.fetch(client, "/a")).To(Have(Fields{s.textField: OneOf{"a red word", "a [31mred[0m word"}}))
			})
	})

	It("One sanitizer serves every field of the fetch tools that a server controls.",
		ID("sanitize/fetch-fields"), extended, func() {
			result := gopherReply("1", menuOf("0"+tainted+"\t"+tainted+"\th\t70"))
			Expect(result).To(Have(Fields{"items.0.title": untainted, "items.0.selector": untainted}))
			Expect(gopherReply("1", menuOf("3"+tainted+"\t\th\t70"))).To(Have(Fields{"error.meta": untainted}))
			Expect(geminiReply("10 " + tainted + "\r\n")).To(Have(Fields{"prompt": untainted}))
			Expect(geminiReply("51 " + tainted + "\r\n")).To(Have(Fields{"error.meta": untainted}))
			Expect(geminiReply("60 " + tainted + "\r\n")).To(Have(Fields{"message": untainted}))
			lines := gemtextLines("=> /a " + tainted + "\n```" + tainted + "\n")
			Expect(lines).To(Have(Fields{"0.link.text": untainted, "1.alt_text": untainted}))
		})

	onEach(everyProtocol, func(s *site) {
		It("smolnet_read sanitizes a text, in both of its forms.", ID("sanitize/read"), extended, func() {
			s.publish("/a", tainted)
			result := s.read(client, "/a")
			Expect(result).NotTo(revealTaint())
			Expect(result).To(Have(pageOf(untainted)))
		})
	})

	onEach(linkedProtocols, func(s *site) {
		It("Titles, labels and snippets are sanitized in read, search and feed.",
			ID("sanitize/answers"), extended, func() {
				s.publishListing("/", "# "+tainted, listedLink{"/a/", "2024-01-02 " + tainted})
				url := s.listingURL("/")
				clean := MatchRegexp("AB\u200d[\u00a0 ]C")
				result := readURL(client, url, Args{"format": "links"})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"title": clean, "text": clean}))
				result = searchSite(client, url, Args{"query": "AB"})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"hits.0.title": clean, "hits.0.snippet": clean}))
				result = readFeeds(client, []string{url})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"entries.0.title": clean}))
			})
	})

	It("Characters that HTML or XML writes as entities are sanitized once decoded.",
		ID("sanitize/entities"), extended, func() {
			const escaped = "A&#x202e;&#xe0041;&#x9b;31mB"
			capsule := gemini.start()
			capsule.Serve("/page",
				"20 text/html\r\n<title>"+escaped+"</title><p>&#27;[1;31m"+escaped+`<a href="/&#x202e;">`+escaped+
					"</a>")
			capsule.Serve("/feed", atomOf(atomEntry("2024-01-02T00:00:00Z", escaped, "/&#x202e;")))
			result := capsule.read(client, "/page")
			Expect(result).NotTo(revealTaint())
			Expect(result).To(Have(Fields{"title": MatchRegexp("^A.*B$")}))
			result = readFeeds(client, []string{capsule.URL("/feed")})
			Expect(result).NotTo(revealTaint())
			Expect(result).To(Have(Fields{"entries.0.title": "AB"}))
		})
})

// revealTaint matches a result that holds any of what must be removed from [tainted].
func revealTaint() types.GomegaMatcher {
	var parts []types.GomegaMatcher
	for _, part := range []string{"\x1b", "\u009b", "1;31m", "\u202e", "\u2066", "\U000e0041", "\u200b"} {
		parts = append(parts, Reveal(part))
	}
	return SatisfyAny(parts...)
}
