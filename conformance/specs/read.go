package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Reading a page", extended, Source(docsReading), func() {
	const document = `<!DOCTYPE html><html><head><title>Tea &amp; cake</title>` +
		`<style>p{color:red}</style><script>hidden()</script></head>` +
		"<body><!-- hidden --><h2>Brewing</h2><p>Boil\n   the <b>water</b>.<p>See <a href=\"pots.html\">our " +
		"pots</a><ul><li>Green<li>Black</ul></body></html>"

	onEach(everyProtocol, func(s *site) {
		It("A text is a page with its URL and its length in characters, and no unused member.",
			ID("read/text"), func() {
				s.publish("/a", "Café 🐹\r\n  indented\r\n")
				Expect(s.read(client, "/a")).To(Have(Fields{
					"kind":              "page",
					"url":               s.textURL("/a"),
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
			s.readsPage(client, "/a")
			s.publish("/a", "Changed")
			Expect(s.readsPage(client, "/a")).To(Have(Fields{"cache_age_seconds": BeBetween(0, 300)}))
			Expect(s.read(client, "/a", refresh)).To(Have(pageOf("Changed"), Fields{"cache_age_seconds": Absent}))
		})

		It("Text that is not UTF-8 has a warning, and charset decodes it.", ID("read/charset"), func() {
			s.publish("/a", "\xf0\xd2\xc9")
			Expect(s.read(client, "/a")).To(Have(pageOf("ðÒÉ"), warningOf("charset_assumed")))
			result := s.read(client, "/a", Args{"charset": "koi8-r"})
			Expect(result).To(Have(pageOf("При"), Fields{"warnings": Absent}))
		})
	})

	onEach(linkedProtocols, func(s *site) {
		It("A listing becomes its prose and gemtext links, which can be read in turn.", ID("read/listing"), func() {
			s.publishListing("/dir/", "Welcome\n\n  to the site", listedLink{"/dir/next/", "Next page"})
			s.publishListing("/dir/next/", "Arrived")
			next := s.listingURL("/dir/next/")
			result := readURL(client, s.listingURL("/dir/"))
			Expect(result).To(Have(pageOf("Welcome\n\n  to the site\n=> " + next + " Next page")))
			Expect(readURL(client, next)).To(Have(pageOf("Arrived")))
		})
	})

	It("Gemtext keeps its markup. Its first heading is the title, and links outside fences become absolute.",
		ID("read/gemtext"), func() {
			const markup = "```art\n# Not a title\n=> not/a/link\n```\n# The title\n* Item\n> Quote\n"
			capsule := gemtextSite(markup + "=>\tsub/../a.gmi\tA\n=> mailto:me@h.invalid\n")
			Expect(capsule.read(client, "/page")).To(Have(Fields{
				"title": "The title",
				"text":  markup + "=> " + capsule.URL("/a.gmi") + " A\n=> mailto:me@h.invalid\n",
			}))
		})

	It("An info line is never listed as a link, and cannot hide the links after it.",
		ID("read/menu/info-is-no-link"), func() {
			hole := gopher.start()
			hole.publishListing("/", "=> gopher://h.invalid/ Not a link\n```", linksTo("/a")...)
			result := readURL(client, hole.listingURL("/"), Args{"format": "links"})
			Expect(result).To(Have(pageOf("=> " + hole.listingURL("/a") + " Link")))
		})

	It("An empty page is a page.", ID("read/empty"), func() {
		result := gemtextSite("").read(client, "/page")
		Expect(result).To(Have(Fields{
			"kind":        "page",
			"total_chars": 0,
			"text":        OneOf{"", Absent},
			"next_offset": Absent,
		}))
	})

	It("HTML becomes readable text with its title, headings and links, and without tags, scripts or styles.",
		ID("read/html"), func() {
			capsule := gemini.start()
			hole := gopher.start()
			capsule.Serve("/tea/a", "20 text/html\r\n"+document)
			hole.Serve("/tea/a", document)
			for _, url := range []string{capsule.URL("/tea/a"), hole.URL("/h/tea/a")} {
				page := readURL(client, url)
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

	It("HTML that is nested without end still yields its text.", ID("read/html/deep"), Source(docsSecurity), func() {
		capsule := gemini.start()
		capsule.Serve("/a", "20 text/html\r\n"+strings.Repeat("<div><b>", 50000)+"Bottom")
		Expect(capsule.read(client, "/a")).To(Have(Fields{"kind": "page", "text": ContainSubstring("Bottom")}))
	})

	It("A post made of info lines costs at most 1.05 times its prose, plus 400 bytes.",
		ID("read/size/info-lines"), func() {
			hole := gopher.start()
			prose := fillerLines(8000)
			hole.publishListing("/post", strings.TrimSuffix(prose, "\n"))
			result := readURL(WithSettings(fullWindows), hole.listingURL("/post"))
			Expect(result).To(FitIn(len(prose)*105/100 + 400))
			Expect(result).To(Have(pageOf(prose)))
		})
})
