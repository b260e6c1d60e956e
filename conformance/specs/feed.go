package specs

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// readFeeds calls smolnet_feed.
func readFeeds(session *Session, urls []string, args ...Args) Result {
	return session.Call("smolnet_feed", append(args, Args{"urls": urls})...)
}

// feedReply reads the one feed of a new capsule that answers with reply.
func feedReply(reply string, args ...Args) Result {
	capsule := gemini.start()
	capsule.Serve("/log/feed", reply)
	return readFeeds(client, []string{capsule.URL("/log/feed")}, args...)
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
	return "20 application/rss+xml\r\n" + `<rss version="2.0"><channel><title>Log</title>` + strings.Join(items, "") +
		"</channel></rss>"
}

func rssItem(date, title, link string) string {
	return fmt.Sprintf("<item><pubDate>%s</pubDate><title>%s</title><link>%s</link></item>", date, title, link)
}

func titled(titles ...string) Fields {
	return Fields{"kind": "feed", "entries.*.title": append([]string{}, titles...)}
}

var _ = Describe("Feed formats", extended, Source(docsFollowing), func() {
	It("A gemfeed, Atom, RSS and a dated menu merge newest first, and a dead feed among them is reported.",
		ID("feed/merge"), func() {
			capsule := gemini.start()
			hole := gopher.start()
			dead := gemini.dead()
			capsule.publishListing(
				"/gemlog",
				"# Log",
				listedLink{"/1", "2024-01-01 One"},
				listedLink{"/5", "2024-01-05 Five"},
			)
			capsule.Serve("/atom",
				atomOf(atomEntry("2024-01-02T08:00:00Z", "Two", "/2"), atomEntry("2024-01-06T08:00:00Z", "Six", "/6")))
			capsule.Serve("/rss", rssOf(rssItem("Wed, 03 Jan 2024 08:00:00 GMT", "Three", capsule.URL("/3"))))
			hole.publishListing("/phlog", "Phlog", listedLink{"/4", "2024-01-04 Four"})
			gemlog := capsule.URL("/gemlog")
			atom := capsule.URL("/atom")
			rss := capsule.URL("/rss")
			phlog := hole.listingURL("/phlog")
			result := readFeeds(client, []string{gemlog, dead.URL("/"), atom, rss, phlog})
			Expect(result).To(Have(titled("Six", "Five", "Four", "Three", "Two", "One"), Fields{
				"entries.*.feed":  []string{atom, gemlog, phlog, rss, atom, gemlog},
				"problems.*.url":  []string{dead.URL("/")},
				"problems.0.code": "FETCH_ERROR",
				"omitted":         Absent,
			}))
		})

	onEach(linkedProtocols, func(s *site) {
		It("The dated links of a listing are its entries, and the posts are not fetched.", ID("feed/listing"), func() {
			s.publishListing(
				"/log/",
				"2024-03-04 is prose",
				listedLink{"/", "Home"},
				listedLink{"/log/tea/", "2024-01-02 Tea"},
			)
			result := readFeeds(client, []string{s.listingURL("/log/")})
			Expect(result).To(Have(Fields{"kind": "feed", "omitted": Absent, "problems": Absent, "entries": []Fields{
				{"date": "2024-01-02", "title": "Tea", "url": s.listingURL("/log/tea/"), "feed": s.listingURL("/log/")},
			}}))
			Expect(s).To(HaveBeenAskedFor("/log/"))
		})
	})

	It("Atom is known by its content, under any XML or text type, and as a Gopher text.",
		ID("feed/xml-by-content"), func() {
			document := strings.TrimPrefix(atomOf(atomEntry("2024-01-02T00:00:00Z", "Tea", "/a")), atomHeader)
			for _, mimeType := range []string{"text/xml", "application/xml", "text/plain"} {
				result := feedReply("20 " + mimeType + "\r\n\ufeff<?xml version=\"1.0\"?>\n" + document)
				Expect(result).To(Have(titled("Tea")))
			}
			hole := gopher.start()
			hole.Serve("/atom.xml", document+"\r\n.\r\n")
			result := readFeeds(client, []string{hole.textURL("/atom.xml")})
			Expect(result).To(Have(titled("Tea"), Fields{"problems": Absent}))
		})

	It("An entry's URL is its alternate link, resolved against the feed.",
		ID("feed/atom/link"), Source("RFC 4287"), func() {
			result := feedReply(atomOf(`<entry><title>Tea</title><updated>2024-01-02T00:00:00Z</updated>` +
				`<link rel="replies" href="talk.gmi"/><link rel="alternate" href="tea.gmi"/>` +
				`<link rel="enclosure" href="tea.ogg"/></entry>`))
			Expect(result).To(Have(Fields{"entries.0.url": MatchRegexp(`^gemini://.*/log/tea\.gmi$`)}))
		})

	It("Entities and CDATA in titles are decoded, and their line breaks become spaces.", ID("feed/xml/titles"), func() {
		result := feedReply(rssOf(
			rssItem("Tue, 02 Jan 2024 00:00:00 GMT", "Tea &amp;\n  cake", "/a"),
			rssItem("Mon, 01 Jan 2024 00:00:00 GMT", "<![CDATA[Salt & pepper]]>", "/b"),
		))
		Expect(result).To(Have(titled("Tea & cake", "Salt & pepper")))
	})

	DescribeTable("A feed is decoded once, by the charset in its XML declaration or in its header.",
		ID("feed/xml/charset"),
		func(header string) {
			document := `<?xml version="1.0" encoding="koi8-r"?>` + atomStart +
				atomEntry("2024-01-02T00:00:00Z", "\xf0\xd2\xc9\xd7\xc5\xd4", "/a") + "</feed>"
			Expect(feedReply(header + document)).To(Have(titled("Привет")))
		},
		Entry("declaration", atomHeader),
		Entry("header", "20 text/xml; charset=koi8-r\r\n"),
	)

	It("A feed cannot redirect into an identity's scope.",
		ID("feed/redirect/into-scope"), Source(docsSecurity), func() {
			capsule := gemini.start()
			createIdentity(client, capsule.URL("/app/"))
			capsule.redirects("/log", "/app/delete")
			Expect(readFeeds(client, []string{capsule.URL("/log")})).To(Have(Fields{"problems": HaveLen(1)}))
			presented(capsule.Server, nobody)
		})

	It("A feed that has moved is followed, and its links are resolved where it is now.", ID("feed/redirect"), func() {
		capsule := gemini.start()
		capsule.redirects("/log", "/log/")
		capsule.publishListing("/log/", "Log", listedLink{"tea.gmi", "2024-01-02 Tea"})
		result := readFeeds(client, []string{capsule.URL("/log")})
		Expect(result).To(Have(Fields{"entries.*.url": []string{capsule.URL("/log/tea.gmi")}}))
	})
})
