package safety

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// tainted is "AB" and a kept joiner and space, with every kind of character that is removed in between.
const (
	tainted   = "A\x1b[1;31m\x1b]0;title\x07\u202e\u2066\U000e0041\u200bB\u200d\u00a0C"
	untainted = "AB\u200d\u00a0C"
)

var _ = Describe("The sanitizer", Source(DocsSecurity), func() {
	OnBoth(func(s *Site) {
		It("A terminal sequence is removed whole, not just its ESC.", ID("sanitize/whole-sequences"), Extended, func() {
			s.ServeText("/a",
				"a\x1b[38;5;196mb\x1b[2Jc\x1b]8;;gemini://h.invalid/\x1b\\d\x1b(Be\x1bP1$r\x1b\\f\u009b31mg")
			Expect(s.Fetch(Client, "/a")).To(Have(s.Text("abcdefg")))
		})

		It("A sequence that never ends does not swallow the lines after it.",
			ID("sanitize/unfinished-sequence"), Extended, func() {
				s.ServeText("/a", "one\x1b]0;title\ntwo\x1b[\nthree\n")
				Expect(s.Fetch(Client, "/a")).To(Have(Fields{s.TextField: MatchRegexp("^one.*\ntwo.*\nthree\n$")}))
			})

		It("Control, format and private-use characters are removed; tab and LF stay.",
			ID("text/controls-removed"), Core, Section("core/content.md#removed-characters"), func() {
				s.ServeText("/a",
					"\ufeffa\u00adb\u202e\u2066c\u200bd\ue000e\u2028\u2029f\U000e0041g\x07\x0c\x7f\u0085\th\n")
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("abcdefg\th\n"), Fields{"total_chars": 10}))
			})

		It("No-break and ideographic spaces and the zero-width joiners stay.",
			ID("text/spaces-kept"), Core, Section("core/content.md#removed-characters"), func() {
				const text = "a\u00a0b\u3000c👩\u200d💻d\u200ce"
				s.ServeText("/a", text)
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text(text)))
			})

		It("No ESC of a terminal sequence reaches the caller.",
			ID("text/escape-sequence"), Core, Section("core/content.md#removed-characters"), func() {
				s.ServeText("/a", "a \x1b[31mred\x1b[0m word")
				Expect(s.Fetch(Client, "/a")).To(Have(Fields{s.TextField: OneOf{"a red word", "a [31mred[0m word"}}))
			})
	})

	It("One sanitizer serves every field of the fetch tools that a server controls.",
		ID("sanitize/fetch-fields"), Extended, func() {
			result := GopherReply("1", MenuOf("0"+tainted+"\t"+tainted+"\th\t70"))
			Expect(result).To(Have(Fields{"items.0.title": untainted, "items.0.selector": untainted}))
			Expect(GopherReply("1", MenuOf("3"+tainted+"\t\th\t70"))).To(Have(Fields{"error.meta": untainted}))
			Expect(GeminiReply("10 " + tainted + "\r\n")).To(Have(Fields{"prompt": untainted}))
			Expect(GeminiReply("51 " + tainted + "\r\n")).To(Have(Fields{"error.meta": untainted}))
			Expect(GeminiReply("60 " + tainted + "\r\n")).To(Have(Fields{"message": untainted}))
			lines := GemtextLines("=> /a " + tainted + "\n```" + tainted + "\n")
			Expect(lines).To(Have(Fields{"0.link.text": untainted, "1.alt_text": untainted}))
		})

	OnEach(EveryProtocol, func(s *Site) {
		It("smolnet_read sanitizes a text, in both of its forms.", ID("sanitize/read"), Extended, func() {
			s.Publish("/a", tainted)
			result := s.Read(Client, "/a")
			Expect(result).NotTo(revealTaint())
			Expect(result).To(Have(PageOf(untainted)))
		})
	})

	OnEach(LinkedProtocols, func(s *Site) {
		It("Titles, labels and snippets are sanitized in read, search and feed.",
			ID("sanitize/answers"), Extended, func() {
				s.PublishListing("/", "# "+tainted, Link("/a/", "2024-01-02 "+tainted))
				url := s.ListingURL("/")
				clean := MatchRegexp("AB\u200d[\u00a0 ]C")
				result := ReadURL(Client, url, Args{"format": "links"})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"title": clean, "text": clean}))
				result = SearchSite(Client, url, Args{"query": "AB"})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"hits.0.title": clean, "hits.0.snippet": clean}))
				result = ReadFeeds(Client, []string{url})
				Expect(result).NotTo(revealTaint())
				Expect(result).To(Have(Fields{"entries.0.title": clean}))
			})
	})

	It("Characters that HTML or XML writes as entities are sanitized once decoded.",
		ID("sanitize/entities"), Extended, func() {
			const escaped = "A&#x202e;&#xe0041;&#x9b;31mB"
			capsule := Gemini.Start()
			capsule.Serve("/page",
				"20 text/html\r\n<title>"+escaped+"</title><p>&#27;[1;31m"+escaped+`<a href="/&#x202e;">`+escaped+
					"</a>")
			capsule.Serve("/feed", AtomOf(AtomEntry("2024-01-02T00:00:00Z", escaped, "/&#x202e;")))
			result := capsule.Read(Client, "/page")
			Expect(result).NotTo(revealTaint())
			Expect(result).To(Have(Fields{"title": MatchRegexp("^A.*B$")}))
			result = ReadFeeds(Client, []string{capsule.URL("/feed")})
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
