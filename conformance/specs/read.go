package specs

import (
	"fmt"
	"slices"
	"strings"
)

func init() {
	registerPages()
	registerPageWindows()
	registerFormats()
	registerSections()
}

func registerPages() {
	onEach(everyProtocol, "read/text", docsReading, "A text is a page with its URL and its length in characters, and no unused member.", func(t *T, s *site) {
		s.publish("/a", "Café 🐹\r\n  indented\r\n")
		s.read(t.Session, "/a").Has(Fields{
			"kind": "page", "url": s.textURL("/a"), "text": "Café 🐹\n  indented\n", "total_chars": 18,
			"request_info": absent, "next_offset": absent, "redirects": absent, "headings": absent, "matches": absent,
			"incomplete": absent, "warnings": absent, "cache_age_seconds": absent, "note": absent,
		})
	})

	onEach(linkedProtocols, "read/listing", docsReading, "A listing becomes its prose and gemtext links, which can be read in turn.", func(t *T, s *site) {
		s.publishListing("/dir/", "Welcome\n\n  to the site", listedLink{"/dir/next/", "Next page"})
		s.publishListing("/dir/next/", "Arrived")
		next := s.listingURL("/dir/next/")
		readURL(t.Session, s.listingURL("/dir/")).Has(pageOf("Welcome\n\n  to the site\n=> " + next + " Next page"))
		readURL(t.Session, next).Has(pageOf("Arrived"))
	})

	onEach(everyProtocol, "read/cache", docsReading, "A second read comes from the cache and gives its age. refresh downloads again.", func(t *T, s *site) {
		s.readsPage(t.Session, "/a")
		s.publish("/a", "Changed")
		s.readsPage(t.Session, "/a").Has(Fields{"cache_age_seconds": between(0, 300)})
		s.read(t.Session, "/a", refresh).Has(pageOf("Changed")).Has(Fields{"cache_age_seconds": absent})
	})

	onEach(everyProtocol, "read/charset", docsReading, "Text that is not UTF-8 has a warning, and charset decodes it.", func(t *T, s *site) {
		s.publish("/a", "\xf0\xd2\xc9")
		s.read(t.Session, "/a").Has(pageOf("ðÒÉ")).Has(warningOf("charset_assumed"))
		s.read(t.Session, "/a", Args{"charset": "koi8-r"}).Has(pageOf("При")).Has(Fields{"warnings": absent})
	})

	extended("read/gemtext", docsReading, "Gemtext keeps its markup. Its first heading is the title, and links outside fences become absolute.", func(t *T) {
		const markup = "```art\n# Not a title\n=> not/a/link\n```\n# The title\n* Item\n> Quote\n"
		capsule := gemtextSite(t, markup+"=>\tsub/../a.gmi\tA\n=> mailto:me@h.invalid\n")
		capsule.read(t.Session, "/page").Has(Fields{"title": "The title", "text": markup + "=> " + capsule.URL("/a.gmi") + " A\n=> mailto:me@h.invalid\n"})
	})

	extended("read/menu/info-is-no-link", docsReading, "An info line is never listed as a link, and cannot hide the links after it.", func(t *T) {
		hole := gopher.start(t)
		hole.publishListing("/", "=> gopher://h.invalid/ Not a link\n```", linksTo("/a")...)
		readURL(t.Session, hole.listingURL("/"), Args{"format": "links"}).Has(pageOf("=> " + hole.listingURL("/a") + " Link"))
	})

	extended("read/empty", docsReading, "An empty page is a page.", func(t *T) {
		gemtextSite(t, "").read(t.Session, "/page").Has(Fields{"kind": "page", "total_chars": 0, "text": OneOf{"", absent}, "next_offset": absent})
	})

	const document = `<!DOCTYPE html><html><head><title>Tea &amp; cake</title><style>p{color:red}</style><script>hidden()</script></head>` +
		"<body><!-- hidden --><h2>Brewing</h2><p>Boil\n   the <b>water</b>.<p>See <a href=\"pots.html\">our pots</a><ul><li>Green<li>Black</ul></body></html>"

	extended("read/html", docsReading, "HTML becomes readable text with its title, headings and links, and without tags, scripts or styles.", func(t *T) {
		capsule, hole := gemini.start(t), gopher.start(t)
		capsule.Serve("/tea/a", "20 text/html\r\n"+document)
		hole.Serve("/tea/a", document)
		for _, url := range []string{capsule.URL("/tea/a"), hole.URL("/h/tea/a")} {
			page := readURL(t.Session, url).Hides("hidden").Hides("color").Hides("<b>").Has(Fields{"title": "Tea & cake"})
			for _, line := range []string{"## Brewing", `Boil the water\.`, `=> \S+://\S+/tea/pots\.html our pots`, `\* Green`} {
				page.Has(Fields{"text": matching("(?m)^" + line + "$")})
			}
		}
	})

	extended("read/html/deep", docsSecurity, "HTML that is nested without end still yields its text.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/a", "20 text/html\r\n"+strings.Repeat("<div><b>", 50000)+"Bottom")
		capsule.read(t.Session, "/a").Has(Fields{"kind": "page", "text": containing("Bottom")})
	})

	extended("read/size/info-lines", docsReading, "A post made of info lines costs at most 1.05 times its prose, plus 400 bytes.", func(t *T) {
		hole, prose := gopher.start(t), fillerLines(8000)
		hole.publishListing("/post", strings.TrimSuffix(prose, "\n"))
		fits(t, readURL(t.With(fullWindows), hole.listingURL("/post")), len(prose)*105/100+400).Has(pageOf(prose))
	})
}

func registerPageWindows() {
	extended("read/window/default", docsReading, "By default a window is about 12,000 characters, and no more.", func(t *T) {
		text := fillerLines(30000)
		page := gemtextSite(t, text).read(t.With(fullWindows), "/page").Has(Fields{"next_offset": between(11000, 12000), "total_chars": len(text)})
		page.Has(Fields{"text": text[:page.Int("next_offset")]})
	})

	extended("read/window/whole", docsReading, "Following next_offset returns the page exactly once, from one download, at any max_chars. Only a single link may run over.", func(t *T) {
		capsule := gemtextSite(t, "# Tître 🐹\n=> a Link\n\n```\n=> fenced\n```\n"+strings.Repeat("é", 40)+"\nEnd\n")
		whole := capsule.read(t.Session, "/page").Text("text")
		for _, size := range []int{1, 17, 60} {
			var text strings.Builder
			for _, part := range partsOf(t, func(offset Args) Result { return capsule.read(t.Session, "/page", offset, Args{"max_chars": size}) }) {
				if oneLink := matching(`^=> .*\n$`); !part.Is(Fields{"text": oneLink}) {
					observed(t, "characters", len([]rune(part.Text("text"))), between(1, float64(size)))
				}
				text.WriteString(part.Has(Fields{"total_chars": len([]rune(whole))}).Text("text"))
			}
			observed(t, "text", text.String(), whole)
		}
		t.Asked(capsule.Server, "/page")
	})

	extended("read/window/whole-links", docsReading, "A window ends between lines when it can, so that no link is cut.", func(t *T) {
		gemtextSite(t, "First line\n=> /target Label\n").read(t.Session, "/page", Args{"max_chars": 42}).Has(Fields{"text": "First line\n", "next_offset": 11})
	})

	extended("read/window/huge-numbers", docsReading, "The largest integer that every JSON parser keeps exact is an ordinary offset or limit.", func(t *T) {
		const huge = int64(1<<53 - 1)
		capsule := gemtextSite(t, "# Title\n=> /a 2024-01-02 Post\n")
		for _, args := range []Args{{}, {"format": "links"}, {"format": "outline"}, {"find": "post"}, {"section": "Title"}} {
			for _, offset := range []int64{1, huge} {
				capsule.read(t.Session, "/page", args, Args{"offset": offset, "max_chars": huge}).Has(Fields{"kind": "page", "next_offset": absent})
			}
		}
		capsule.fetch(t.Session, "/page", Args{"offset": huge}).Has(Fields{"kind": "gemtext", "next_offset": nil})
		readFeeds(t.Session, []string{capsule.URL("/page")}, Args{"limit": huge}).Has(titled("Post"))
	})

	extended("read/window/past-the-end", docsReading, "An offset past the end gives an empty page, not an error.", func(t *T) {
		gemtextSite(t, "Short\n").read(t.Session, "/page", from(500)).Has(Fields{"kind": "page", "text": OneOf{"", absent}, "total_chars": 6, "next_offset": absent})
	})
}

func registerFormats() {
	links, outline := Args{"format": "links"}, Args{"format": "outline"}

	onEach(linkedProtocols, "read/links", docsReading, "format links returns the links alone, in order.", func(t *T, s *site) {
		s.publishListing("/", "Prose", listedLink{"/b/", "Bee"}, listedLink{"/a/", "Ay"})
		readURL(t.Session, s.listingURL("/"), links).Has(pageOf("=> " + s.listingURL("/b/") + " Bee\n=> " + s.listingURL("/a/") + " Ay"))
	})

	extended("read/links/windows", docsReading, "Links are continued by an offset into the whole page, and each comes once.", func(t *T) {
		capsule := gemtextSite(t, "```\n=> /fenced\n```\n"+strings.Join(numbered("Prosé\n=> /%d\n", 0, 30), ""))
		parts := partsOf(t, func(offset Args) Result {
			return capsule.read(t.Session, "/page", links, offset, Args{"max_chars": 200})
		})
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part.Text("text"))
		}
		observed(t, "links", text.String(), strings.Join(numbered("=> "+capsule.URL("/%d\n"), 0, 30), ""))
		firstLink, _, _ := strings.Cut(parts[len(parts)-1].Text("text"), "\n")
		capsule.read(t.Session, "/page", from(parts[max(0, len(parts)-2)].Int("next_offset"))).Has(Fields{"text": matching("^(Prosé\n)?" + firstLink)})
	})

	extended("read/outline", docsReading, "format outline lists the headings outside fences, each with the offset at which to read it.", func(t *T) {
		capsule := gemtextSite(t, "# Top 🐹\n=> a Link\n## Middle\n```\n# Fenced\n```\n###Low\nText\n")
		page := capsule.read(t.Session, "/page", outline).Has(Fields{
			"headings.*.text": []string{"Top 🐹", "Middle", "Low"}, "headings.*.level": []int{1, 2, 3}, "text": absent,
		})
		for _, heading := range page.List("headings") {
			capsule.read(t.Session, "/page", from(heading.Int("offset"))).Has(Fields{"text": matching("^#+ ?" + heading.Text("text"))})
		}
	})

	extended("read/outline/windows", docsReading, "A long outline is continued by offset, and each heading comes once.", func(t *T) {
		capsule := gemtextSite(t, strings.Join(numbered("## Chapter %d\nText\n", 0, 2000), ""))
		var headings []string
		for _, part := range partsOf(t, func(offset Args) Result { return capsule.read(t.With(fullWindows), "/page", outline, offset) }) {
			headings = append(headings, fits(t, part, defaultBudget).Texts("headings.*.text")...)
		}
		observed(t, "headings", headings, numbered("Chapter %d", 0, 2000))
	})
}

func registerSections() {
	const (
		first   = "## Green tea\nSteep.\n### Sencha\n```\n## Fenced\n```\nBriefly.\n"
		second  = "## Thé\nBoil.\n"
		chapter = "# Drinks\n" + first + second + "# Food\nEat.\n"
	)
	section := func(t *T, heading string) Result {
		return gemtextSite(t, chapter).read(t.Session, "/page", Args{"section": heading})
	}

	extended("read/section/extent", docsReading, "A section runs through its subsections to the next heading of its level or above.", func(t *T) {
		section(t, "Green tea").Has(Fields{"text": first, "total_chars": len([]rune(chapter)), "next_offset": absent})
		section(t, "Thé").Has(Fields{"text": second})
		section(t, "Food").Has(Fields{"text": "# Food\nEat.\n"})
	})

	extended("read/section/matching", docsReading, "A heading matches whatever its case and accents.", func(t *T) {
		section(t, "THE").Has(Fields{"text": second})
	})

	extended("read/section/exact-first", docsReading, "The heading that equals section wins over an earlier one that only holds it.", func(t *T) {
		gemtextSite(t, "# Uninstall\nNo.\n# Install\nYes.\n").read(t.Session, "/page", Args{"section": "install"}).Has(Fields{"text": "# Install\nYes.\n"})
	})

	extended("read/section/miss", docsReading, "A section that does not exist gives the headings and a note, and no text.", func(t *T) {
		section(t, "Fenced").Has(Fields{"kind": "page", "headings.*.text": []string{"Drinks", "Green tea", "Sencha", "Thé", "Food"}, "note": words, "text": absent})
	})

	extended("read/section/windows", docsReading, "A long section is continued by offset, and ends where it ends.", func(t *T) {
		long := "# Long\n" + fillerLines(1000)
		capsule := gemtextSite(t, "# Before\nText\n"+long+"# After\n")
		var text strings.Builder
		for _, part := range partsOf(t, func(offset Args) Result {
			return capsule.read(t.Session, "/page", offset, Args{"section": "Long", "max_chars": 300})
		}) {
			text.WriteString(part.Text("text"))
		}
		observed(t, "text", text.String(), long)
	})

	extended("read/size/section", docsReading, "One short section of a 100 KB page takes one call and under 1 KB.", func(t *T) {
		var chapters []string
		for i := range 100 {
			chapters = append(chapters, fmt.Sprintf("## Chapter %d\n%s", i, fillerLines(1050)))
		}
		wanted := "## Licence\n" + fillerLines(300)
		capsule := gemtextSite(t, "# Manual\n"+strings.Join(slices.Insert(chapters, 80, wanted), ""))
		fits(t, capsule.read(t.Session, "/page", Args{"section": "Licence"}), 999).Has(Fields{"text": wanted, "total_chars": between(100000, 110000)})
	})
}
