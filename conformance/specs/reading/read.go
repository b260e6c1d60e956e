package reading

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Reading a page", Extended, Source(DocsReading), func() {
	const document = `<!DOCTYPE html><html><head><title>Tea &amp; cake</title>` +
		`<style>p{color:red}</style><script>hidden()</script></head>` +
		"<body><!-- hidden --><h2>Brewing</h2><p>Boil\n   the <b>water</b>.<p>See <a href=\"pots.html\">our " +
		"pots</a><ul><li>Green<li>Black</ul></body></html>"

	OnEach(EveryProtocol, func(s *Site) {
		It("A text is a page with its URL and its length in characters, and no unused member.",
			ID("read/text"), func() {
				s.Publish("/a", "Café 🐹\r\n  indented\r\n")
				Expect(s.Read(Client, "/a")).To(Have(Fields{
					"kind":              "page",
					"url":               s.TextURL("/a"),
					"text":              "Café 🐹\n  indented\n",
					"total_chars":       18,
					"request_info":      Absent,
					"next_offset":       Absent,
					"redirects":         Absent,
					"headings":          Absent,
					"matches":           Absent,
					"incomplete":        Absent,
					"warnings":          Absent,
					"cache_age_seconds": Absent,
					"note":              Absent,
				}))
			})

		It("A second read comes from the cache and gives its age. refresh downloads again.", ID("read/cache"), func() {
			s.ReadsPage(Client, "/a")
			s.Publish("/a", "Changed")
			Expect(s.ReadsPage(Client, "/a")).To(Have(Fields{"cache_age_seconds": BeBetween(0, 300)}))
			Expect(s.Read(Client, "/a", Refresh)).To(Have(PageOf("Changed"), Fields{"cache_age_seconds": Absent}))
		})

		It("Text that is not UTF-8 has a warning, and charset decodes it.", ID("read/charset"), func() {
			s.Publish("/a", "\xf0\xd2\xc9")
			Expect(s.Read(Client, "/a")).To(Have(PageOf("ðÒÉ"), WarningOf("charset_assumed")))
			result := s.Read(Client, "/a", Args{"charset": "koi8-r"})
			Expect(result).To(Have(PageOf("При"), Fields{"warnings": Absent}))
		})
	})

	OnEach(LinkedProtocols, func(s *Site) {
		It("A listing becomes its prose and gemtext links, which can be read in turn.", ID("read/listing"), func() {
			s.PublishListing("/dir/", "Welcome\n\n  to the site", Link("/dir/next/", "Next page"))
			s.PublishListing("/dir/next/", "Arrived")
			next := s.ListingURL("/dir/next/")
			result := ReadURL(Client, s.ListingURL("/dir/"))
			Expect(result).To(Have(PageOf("Welcome\n\n  to the site\n=> " + next + " Next page")))
			Expect(ReadURL(Client, next)).To(Have(PageOf("Arrived")))
		})
	})

	It("Gemtext keeps its markup. Its first heading is the title, and links outside fences become absolute.",
		ID("read/gemtext"), func() {
			const markup = "```art\n# Not a title\n=> not/a/link\n```\n# The title\n* Item\n> Quote\n"
			capsule := GemtextSite(markup + "=>\tsub/../a.gmi\tA\n=> mailto:me@h.invalid\n")
			Expect(capsule.Read(Client, "/page")).To(Have(Fields{
				"title": "The title",
				"text":  markup + "=> " + capsule.URL("/a.gmi") + " A\n=> mailto:me@h.invalid\n",
			}))
		})

	It("An info line is never listed as a link, and cannot hide the links after it.",
		ID("read/menu/info-is-no-link"), func() {
			hole := Gopher.Start()
			hole.PublishListing("/", "=> gopher://h.invalid/ Not a link\n```", LinksTo("/a")...)
			result := ReadURL(Client, hole.ListingURL("/"), Args{"format": "links"})
			Expect(result).To(Have(PageOf("=> " + hole.ListingURL("/a") + " Link")))
		})

	It("An empty page is a page.", ID("read/empty"), func() {
		result := GemtextSite("").Read(Client, "/page")
		Expect(result).To(Have(Fields{
			"kind":        "page",
			"total_chars": 0,
			"text":        OneOf{"", Absent},
			"next_offset": Absent,
		}))
	})

	It("HTML becomes readable text with its title, headings and links, and without tags, scripts or styles.",
		ID("read/html"), func() {
			capsule := Gemini.Start()
			hole := Gopher.Start()
			capsule.Serve("/tea/a", "20 text/html\r\n"+document)
			hole.Serve("/tea/a", document)
			for _, url := range []string{capsule.URL("/tea/a"), hole.URL("/h/tea/a")} {
				page := ReadURL(Client, url)
				Expect(page).NotTo(Reveal("hidden"))
				Expect(page).NotTo(Reveal("color"))
				Expect(page).NotTo(Reveal("<b>"))
				Expect(page).To(Have(Fields{"title": "Tea & cake"}))
				for _, line := range []string{
					"## Brewing",
					`Boil the water\.`,
					`=> \S+://\S+/tea/pots\.html our pots`,
					`\* Green`,
				} {
					Expect(page).To(Have(Fields{"text": MatchRegexp("(?m)^" + line + "$")}))
				}
			}
		})

	It("HTML that is nested without end still yields its text.", ID("read/html/deep"), Source(DocsSecurity), func() {
		capsule := Gemini.Start()
		capsule.Serve("/a", "20 text/html\r\n"+strings.Repeat("<div><b>", 50000)+"Bottom")
		Expect(capsule.Read(Client, "/a")).To(Have(Fields{"kind": "page", "text": ContainSubstring("Bottom")}))
	})

	It("A post made of info lines costs at most 1.05 times its prose, plus 400 bytes.",
		ID("read/size/info-lines"), func() {
			hole := Gopher.Start()
			prose := FillerLines(8000)
			hole.PublishListing("/post", strings.TrimSuffix(prose, "\n"))
			result := ReadURL(WithSettings(FullWindows), hole.ListingURL("/post"))
			Expect(result).To(FitIn(len(prose)*105/100 + 400))
			Expect(result).To(Have(PageOf(prose)))
		})
})
