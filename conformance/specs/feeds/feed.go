package feeds

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func rssOf(items ...string) string {
	return "20 application/rss+xml\r\n" + `<rss version="2.0"><channel><title>Log</title>` + strings.Join(items, "") +
		"</channel></rss>"
}

func rssItem(date, title, link string) string {
	return fmt.Sprintf("<item><pubDate>%s</pubDate><title>%s</title><link>%s</link></item>", date, title, link)
}

var _ = Describe("Feed formats", Extended, Source(DocsLogs), func() {
	It("A gemfeed, Atom, RSS and a dated menu merge newest first, and a dead feed among them is reported.",
		ID("feed/merge"), func() {
			capsule := Gemini.Start()
			hole := Gopher.Start()
			dead := Gemini.Dead()
			capsule.PublishListing(
				"/gemlog",
				"# Log",
				Link("/1", "2024-01-01 One"),
				Link("/5", "2024-01-05 Five"),
			)
			capsule.Serve("/atom",
				AtomOf(AtomEntry("2024-01-02T08:00:00Z", "Two", "/2"), AtomEntry("2024-01-06T08:00:00Z", "Six", "/6")))
			capsule.Serve("/rss", rssOf(rssItem("Wed, 03 Jan 2024 08:00:00 GMT", "Three", capsule.URL("/3"))))
			hole.PublishListing("/phlog", "Phlog", Link("/4", "2024-01-04 Four"))
			gemlog := capsule.URL("/gemlog")
			atom := capsule.URL("/atom")
			rss := capsule.URL("/rss")
			phlog := hole.ListingURL("/phlog")
			result := ReadFeeds(Client, []string{gemlog, dead.URL("/"), atom, rss, phlog})
			Expect(result).To(Have(Titled("Six", "Five", "Four", "Three", "Two", "One"), Fields{
				"entries.*.feed":  []string{atom, gemlog, phlog, rss, atom, gemlog},
				"problems.*.url":  []string{dead.URL("/")},
				"problems.0.code": "FETCH_ERROR",
				"omitted":         Absent,
			}))
		})

	OnEach(LinkedProtocols, func(s *Site) {
		It("The dated links of a listing are its entries, and the posts are not fetched.", ID("feed/listing"), func() {
			s.PublishListing(
				"/log/",
				"2024-03-04 is prose",
				Link("/", "Home"),
				Link("/log/tea/", "2024-01-02 Tea"),
			)
			result := ReadFeeds(Client, []string{s.ListingURL("/log/")})
			Expect(result).To(Have(Fields{"kind": "feed", "omitted": Absent, "problems": Absent, "entries": []Fields{
				{"date": "2024-01-02", "title": "Tea", "url": s.ListingURL("/log/tea/"), "feed": s.ListingURL("/log/")},
			}}))
			Expect(s).To(HaveBeenAskedFor("/log/"))
		})
	})

	It("Atom is known by its content, under any XML or text type, and as a Gopher text.",
		ID("feed/xml-by-content"), func() {
			document := strings.TrimPrefix(AtomOf(AtomEntry("2024-01-02T00:00:00Z", "Tea", "/a")), AtomHeader)
			for _, mimeType := range []string{"text/xml", "application/xml", "text/plain"} {
				result := FeedReply("20 " + mimeType + "\r\n\ufeff<?xml version=\"1.0\"?>\n" + document)
				Expect(result).To(Have(Titled("Tea")))
			}
			hole := Gopher.Start()
			hole.Serve("/atom.xml", document+"\r\n.\r\n")
			result := ReadFeeds(Client, []string{hole.TextURL("/atom.xml")})
			Expect(result).To(Have(Titled("Tea"), Fields{"problems": Absent}))
		})

	It("An entry's URL is its alternate link, resolved against the feed.",
		ID("feed/atom/link"), Source("RFC 4287"), func() {
			result := FeedReply(AtomOf(`<entry><title>Tea</title><updated>2024-01-02T00:00:00Z</updated>` +
				`<link rel="replies" href="talk.gmi"/><link rel="alternate" href="tea.gmi"/>` +
				`<link rel="enclosure" href="tea.ogg"/></entry>`))
			Expect(result).To(Have(Fields{"entries.0.url": MatchRegexp(`^gemini://.*/log/tea\.gmi$`)}))
		})

	It("Entities and CDATA in titles are decoded, and their line breaks become spaces.", ID("feed/xml/titles"), func() {
		result := FeedReply(rssOf(
			rssItem("Tue, 02 Jan 2024 00:00:00 GMT", "Tea &amp;\n  cake", "/a"),
			rssItem("Mon, 01 Jan 2024 00:00:00 GMT", "<![CDATA[Salt & pepper]]>", "/b"),
		))
		Expect(result).To(Have(Titled("Tea & cake", "Salt & pepper")))
	})

	DescribeTable("A feed is decoded once, by the charset in its XML declaration or in its header.",
		ID("feed/xml/charset"),
		func(header string) {
			document := `<?xml version="1.0" encoding="koi8-r"?>` + AtomStart +
				AtomEntry("2024-01-02T00:00:00Z", "\xf0\xd2\xc9\xd7\xc5\xd4", "/a") + "</feed>"
			Expect(FeedReply(header + document)).To(Have(Titled("Привет")))
		},
		Entry("declaration", AtomHeader),
		Entry("header", "20 text/xml; charset=koi8-r\r\n"),
	)

	It("A feed cannot redirect into an identity's scope.",
		ID("feed/redirect/into-scope"), Source(DocsSecurity), func() {
			capsule := Gemini.Start()
			CreateIdentity(Client, capsule.URL("/app/"))
			capsule.Redirects("/log", "/app/delete")
			Expect(ReadFeeds(Client, []string{capsule.URL("/log")})).To(Have(Fields{"problems": HaveLen(1)}))
			Presented(capsule.Server, Nobody)
		})

	It("A feed that has moved is followed, and its links are resolved where it is now.", ID("feed/redirect"), func() {
		capsule := Gemini.Start()
		capsule.Redirects("/log", "/log/")
		capsule.PublishListing("/log/", "Log", Link("tea.gmi", "2024-01-02 Tea"))
		result := ReadFeeds(Client, []string{capsule.URL("/log")})
		Expect(result).To(Have(Fields{"entries.*.url": []string{capsule.URL("/log/tea.gmi")}}))
	})
})
