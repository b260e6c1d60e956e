package specs

import (
	"fmt"
	"slices"
	"strings"
)

func init() {
	registerFeedFormats()
	registerFeedDates()
	registerFeedSelection()
	registerFeedProblems()
}

// readFeeds calls smolnet_feed.
func readFeeds(session *Session, urls []string, args ...Args) Result {
	return session.Call("smolnet_feed", append(args, Args{"urls": urls})...)
}

// feedReply reads the one feed of a new capsule that answers with reply.
func feedReply(t *T, reply string, args ...Args) Result {
	capsule := gemini.start(t)
	capsule.Serve("/log/feed", reply)
	return readFeeds(t.Session, []string{capsule.URL("/log/feed")}, args...)
}

const (
	atomHeader = "20 application/atom+xml\r\n"
	atomStart  = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><updated>2030-01-01T00:00:00Z</updated>`
)

func atomOf(entries ...string) string {
	return atomHeader + atomStart + strings.Join(entries, "") + "</feed>"
}

func atomEntry(date, title, link string) string {
	return fmt.Sprintf(`<entry><updated>%s</updated><title>%s</title><link href="%s"/></entry>`, date, title, link)
}

func rssOf(items ...string) string {
	return "20 application/rss+xml\r\n" + `<rss version="2.0"><channel><title>Log</title>` + strings.Join(items, "") + "</channel></rss>"
}

func rssItem(date, title, link string) string {
	return fmt.Sprintf("<item><pubDate>%s</pubDate><title>%s</title><link>%s</link></item>", date, title, link)
}

func titled(titles ...string) Fields {
	return Fields{"kind": "feed", "entries.*.title": append([]string{}, titles...)}
}

func registerFeedFormats() {
	extended("feed/merge", docsReading, "A gemfeed, Atom, RSS and a dated menu merge newest first, and a dead feed among them is reported.", func(t *T) {
		capsule, hole, dead := gemini.start(t), gopher.start(t), gemini.dead(t)
		capsule.publishListing("/gemlog", "# Log", listedLink{"/1", "2024-01-01 One"}, listedLink{"/5", "2024-01-05 Five"})
		capsule.Serve("/atom", atomOf(atomEntry("2024-01-02T08:00:00Z", "Two", "/2"), atomEntry("2024-01-06T08:00:00Z", "Six", "/6")))
		capsule.Serve("/rss", rssOf(rssItem("Wed, 03 Jan 2024 08:00:00 GMT", "Three", capsule.URL("/3"))))
		hole.publishListing("/phlog", "Phlog", listedLink{"/4", "2024-01-04 Four"})
		gemlog, atom, rss, phlog := capsule.URL("/gemlog"), capsule.URL("/atom"), capsule.URL("/rss"), hole.listingURL("/phlog")
		readFeeds(t.Session, []string{gemlog, dead.URL("/"), atom, rss, phlog}).Has(titled("Six", "Five", "Four", "Three", "Two", "One")).Has(Fields{
			"entries.*.feed": []string{atom, gemlog, phlog, rss, atom, gemlog},
			"problems.*.url": []string{dead.URL("/")}, "problems.0.code": "FETCH_ERROR", "omitted": absent,
		})
	})

	onEach(linkedProtocols, "feed/listing", docsReading, "The dated links of a listing are its entries, and the posts are not fetched.", func(t *T, s *site) {
		s.publishListing("/log/", "2024-03-04 is prose", listedLink{"/", "Home"}, listedLink{"/log/tea/", "2024-01-02 Tea"})
		readFeeds(t.Session, []string{s.listingURL("/log/")}).Has(Fields{"kind": "feed", "omitted": absent, "problems": absent, "entries": []Fields{
			{"date": "2024-01-02", "title": "Tea", "url": s.listingURL("/log/tea/"), "feed": s.listingURL("/log/")},
		}})
		t.Asked(s.Server, "/log/")
	})

	extended("feed/xml-by-content", docsReading, "Atom is known by its content, under any XML or text type, and as a Gopher text.", func(t *T) {
		document := strings.TrimPrefix(atomOf(atomEntry("2024-01-02T00:00:00Z", "Tea", "/a")), atomHeader)
		for _, mimeType := range []string{"text/xml", "application/xml", "text/plain"} {
			feedReply(t, "20 "+mimeType+"\r\n\ufeff<?xml version=\"1.0\"?>\n"+document).Has(titled("Tea"))
		}
		hole := gopher.start(t)
		hole.Serve("/atom.xml", document+"\r\n.\r\n")
		readFeeds(t.Session, []string{hole.textURL("/atom.xml")}).Has(titled("Tea")).Has(Fields{"problems": absent})
	})

	extended("feed/atom/link", "RFC 4287", "An entry's URL is its alternate link, resolved against the feed.", func(t *T) {
		feedReply(t, atomOf(`<entry><title>Tea</title><updated>2024-01-02T00:00:00Z</updated>`+
			`<link rel="replies" href="talk.gmi"/><link rel="alternate" href="tea.gmi"/><link rel="enclosure" href="tea.ogg"/></entry>`)).
			Has(Fields{"entries.0.url": matching(`^gemini://.*/log/tea\.gmi$`)})
	})

	extended("feed/xml/titles", docsReading, "Entities and CDATA in titles are decoded, and their line breaks become spaces.", func(t *T) {
		feedReply(t, rssOf(
			rssItem("Tue, 02 Jan 2024 00:00:00 GMT", "Tea &amp;\n  cake", "/a"), rssItem("Mon, 01 Jan 2024 00:00:00 GMT", "<![CDATA[Salt & pepper]]>", "/b"),
		)).Has(titled("Tea & cake", "Salt & pepper"))
	})

	extended("feed/xml/charset", docsReading, "A feed is decoded once, by the charset in its XML declaration or in its header.", func(t *T) {
		document := `<?xml version="1.0" encoding="koi8-r"?>` + atomStart + atomEntry("2024-01-02T00:00:00Z", "\xf0\xd2\xc9\xd7\xc5\xd4", "/a") + "</feed>"
		for _, header := range []string{atomHeader, "20 text/xml; charset=koi8-r\r\n"} {
			feedReply(t, header+document).Has(titled("Привет"))
		}
	})

	extended("feed/redirect/into-scope", docsSecurity, "A feed cannot redirect into an identity's scope.", func(t *T) {
		capsule := gemini.start(t)
		createIdentity(t.Session, capsule.URL("/app/"))
		capsule.redirects("/log", "/app/delete")
		readFeeds(t.Session, []string{capsule.URL("/log")}).Has(Fields{"problems": ofLength(1)})
		presented(t, capsule.Server, nobody)
	})

	extended("feed/redirect", docsReading, "A feed that has moved is followed, and its links are resolved where it is now.", func(t *T) {
		capsule := gemini.start(t)
		capsule.redirects("/log", "/log/")
		capsule.publishListing("/log/", "Log", listedLink{"tea.gmi", "2024-01-02 Tea"})
		readFeeds(t.Session, []string{capsule.URL("/log")}).Has(Fields{"entries.*.url": []string{capsule.URL("/log/tea.gmi")}})
	})
}

func registerFeedDates() {
	// labelled reads a menu with one link, which has label.
	labelled := func(t *T, label string) Result {
		hole := gopher.start(t)
		hole.publishListing("/", "Phlog", listedLink{"/a", label})
		return readFeeds(t.Session, []string{hole.listingURL("/")})
	}

	for _, style := range []struct {
		id, rule string
		labels   []string
	}{
		{"separators", "A date may be written with dashes, slashes or dots.", []string{"2024-01-02 Green tea", "2024/01/02 Green tea", "2024.01.02 Green tea"}},
		{"brackets", "A date may stand in brackets.", []string{"[2024-01-02] Green tea", "(2024-01-02) Green tea"}},
		{"after-title", "A date may follow the title.", []string{"Green tea 2024-01-02", "Green tea (2024-01-02)", "Green tea - 2024/01/02"}},
		{"trimmed", "Spaces, dashes and colons around a date are not part of the title.", []string{
			"2024-01-02 - Green tea", "2024-01-02 – Green tea", "2024-01-02 — Green tea", "2024-01-02: Green tea", "  2024-01-02   Green tea ",
		}},
	} {
		extended("feed/date/"+style.id, docsReading, style.rule, func(t *T) {
			for _, label := range style.labels {
				labelled(t, label).Has(titled("Green tea")).Has(Fields{"entries.0.date": "2024-01-02"})
			}
		})
	}

	extended("feed/date/never-guessed", docsReading, "A date whose day and month are ambiguous, or that does not exist, makes no entry.", func(t *T) {
		for _, label := range []string{"03/04/2024 Tea", "03.04.2024 Tea", "03-04-05 Tea", "2024-02-30 Tea", "2024-13-01 Tea", "Release 12024.01.023"} {
			labelled(t, label).Has(titled()).Has(Fields{"problems": ofLength(1)})
		}
	})

	extended("feed/date/first-of-two", docsReading, "When a label starts with a date, a later one belongs to the title.", func(t *T) {
		labelled(t, "2024-01-02 What I did on 1999-12-31").Has(titled("What I did on 1999-12-31")).Has(Fields{"entries.0.date": "2024-01-02"})
	})

	extended("feed/date/zones", docsReading, "Times are compared and reported in UTC.", func(t *T) {
		feedReply(t, rssOf(
			rssItem("Tue, 02 Jan 2024 01:00:00 +0900", "Tokyo", "/a"), rssItem("Mon, 1 Jan 2024 20:00:00 -0500", "Lima", "/b"), rssItem("Mon, 01 Jan 2024 18:00:00 PST", "Reno", "/c"),
		)).Has(titled("Reno", "Lima", "Tokyo")).Has(Fields{"entries.1.date": matching(`^2024-01-02.01:00`), "entries.2.date": matching(`^2024-01-01.16:00`)})
	})

	extended("feed/date/noon", "Subscribing to Gemini pages", "An entry with a date alone counts as 12:00 UTC.", func(t *T) {
		capsule := gemtextSite(t, "=> /a 2024-01-02 Noon\n")
		capsule.Serve("/atom", atomOf(atomEntry("2024-01-02T11:59:00Z", "Before", "/b"), atomEntry("2024-01-02T12:01:00Z", "After", "/c")))
		readFeeds(t.Session, []string{capsule.URL("/page"), capsule.URL("/atom")}).Has(titled("After", "Noon", "Before"))
	})
}

func registerFeedSelection() {
	threeDays := atomOf(atomEntry("2024-01-01T23:59:59Z", "One", "/1"), atomEntry("2024-01-02T00:00:00Z", "Two", "/2"), atomEntry("2024-01-03T09:00:00Z", "Three", "/3"))
	years := gemtextHeader + strings.Join(numbered("=> /%[1]d %[1]d-01-01 Year %[1]d\n", 1980, 2020), "")

	extended("feed/since/date", docsReading, "since as a date keeps the entries from the start of that day, and the rest do not count as left out.", func(t *T) {
		feedReply(t, threeDays, Args{"since": "2024-01-02"}).Has(titled("Three", "Two")).Has(Fields{"omitted": absent})
	})

	extended("feed/since/instant", docsReading, "since as an instant has its own zone, and is included.", func(t *T) {
		feedReply(t, threeDays, Args{"since": "2024-01-03T11:00:00+02:00"}).Has(titled("Three"))
	})

	extended("feed/since/nothing-new", docsReading, "A feed with nothing new is no problem.", func(t *T) {
		feedReply(t, threeDays, Args{"since": "2025-01-01"}).Has(titled()).Has(Fields{"problems": absent})
	})

	extended("feed/since/invalid", docsReading, "Any other since is INVALID_REQUEST, and nothing is fetched.", func(t *T) {
		capsule := t.Capsule()
		for _, since := range []string{"yesterday", "03/04/2024", "2024-02-30", "2024-01-02T03:04"} {
			readFeeds(t.Session, []string{capsule.URL("/")}, Args{"since": since}).Fails("INVALID_REQUEST").Has(Fields{"error.message": containing("since")})
		}
		t.Untouched(capsule)
	})

	extended("feed/limit", docsReading, "limit keeps the newest entries, 30 by default, and omitted counts the rest.", func(t *T) {
		feedReply(t, years).Has(Fields{"entries": ofLength(30), "entries.29.title": "Year 1990", "omitted": 10})
		feedReply(t, years, Args{"limit": 2}).Has(titled("Year 2019", "Year 2018")).Has(Fields{"omitted": 38})
	})

	extended("feed/budget", docsReading, "Entries that pass the result budget are counted as omitted too.", func(t *T) {
		result := fits(t, feedReply(t, gemtextHeader+strings.Join(numbered("=> /%d 2024-01-02 Post\n", 0, 3000), ""), Args{"limit": 5000}), defaultBudget)
		result.Has(Fields{"omitted": 3000 - len(result.List("entries")), "entries.100": present})
	})

	extended("feed/url-limit", docsReading, "Fifty URLs are read. More are INVALID_REQUEST, and none is fetched.", func(t *T) {
		hole := gopher.start(t)
		for _, path := range numbered("/%d", 0, 50) {
			hole.publishListing(path, "Phlog", listedLink{path + "/post", "2024-01-02 Post"})
		}
		urls := numbered(hole.listingURL("/%d"), 0, 51)
		readFeeds(t.Session, urls).Fails("INVALID_REQUEST")
		t.Untouched(hole.Server)
		readFeeds(t.Session, urls[:50], Args{"limit": 50}).Has(titled(slices.Repeat([]string{"Post"}, 50)...))
	})
}

func registerFeedProblems() {
	const problem = "problems.0.message"
	good := atomEntry("2024-01-02T00:00:00Z", "Good", "/a")

	extended("feed/problem/each-by-url", docsReading, "Each feed that fails is reported by URL, and the call is no error even if all do.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/gone", "51 "+secret+"\r\n")
		capsule.Serve("/prompt", "10 "+secret+"\r\n")
		capsule.Serve("/identity", "60 "+secret+"\r\n")
		capsule.Serve("/image", "20 image/png\r\n"+pngFile)
		urls := []string{capsule.URL("/gone"), "https://" + capsule.Address() + "/", capsule.URL("/prompt"), capsule.URL("/identity"), capsule.URL("/image")}
		result := readFeeds(t.Session, urls)
		result.Has(titled()).Has(Fields{"problems.*.url": urls, "problems.0.code": "PERMANENT_ERROR", "problems.1.code": "INVALID_REQUEST"})
		observed(t, "our messages", strings.Join(result.Texts("problems.*.message"), " "), lacking(secret))
		observed(t, "isError", result.Reply.IsError, false)
	})

	extended("feed/problem/no-dates", docsReading, "A page without a dated entry is reported.", func(t *T) {
		for _, reply := range []string{gemtextHeader + "=> /a Undated\n", gemtextHeader, atomOf()} {
			feedReply(t, reply).Has(titled()).Has(Fields{problem: words})
		}
	})

	extended("feed/problem/some-undated", docsReading, "Entries without a date are reported, and never take the feed's own.", func(t *T) {
		feedReply(t, atomOf(good, `<entry><title>Undated</title><link href="/b"/></entry>`, atomEntry("soon", "Vague", "/c"))).Has(titled("Good")).Has(Fields{problem: words})
	})

	extended("feed/problem/malformed-xml", docsReading, "XML that breaks off is reported.", func(t *T) {
		for _, document := range []string{atomStart + good + "<entry><title>Cut", "<feed><<<", atomStart + strings.Repeat("<entry>", 100000)} {
			feedReply(t, atomHeader+document).Has(Fields{"kind": "feed", problem: words})
		}
	})

	extended("feed/problem/cut-short", docsReading, "A feed that was cut short is reported.", func(t *T) {
		capsule := gemtextSite(t, "=> /a 2024-01-02 Tea\n"+fillerLines(4096))
		readFeeds(t.With(smallReplies), []string{capsule.URL("/page")}).Has(Fields{"problems.*.url": []string{capsule.URL("/page")}})
	})

	extended("feed/xml/entities", docsSecurity, "Entities that a feed defines are neither expanded nor fetched.", func(t *T) {
		outside := t.Hole()
		definitions := []string{`<!ENTITY e0 "laugh">`, `<!ENTITY far SYSTEM "http://` + outside.Address() + `/">`}
		for i := 1; i < 10; i++ {
			definitions = append(definitions, fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10)))
		}
		document := "<!DOCTYPE feed [" + strings.Join(definitions, "") + "]>" + atomStart + atomEntry("2024-01-02T00:00:00Z", "&e9;&far;", "/a") + "</feed>"
		feedReply(t, atomHeader+document).Hides("laughlaugh").Has(Fields{"kind": "feed"})
		t.Untouched(outside)
	})
}
