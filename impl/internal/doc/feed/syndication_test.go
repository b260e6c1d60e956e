package feed_test

import "testing"

const updated = "<updated>2024-03-14</updated>"

func atom(entry string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><entry>` + entry + "</entry></feed>"
}

func rss(item string) string { return "<rss><channel><item>" + item + "</item></channel></rss>" }

func TestTimes(t *testing.T) {
	for _, written := range []string{
		"2024-03-14T10:30:00+01:00", "2024-03-14t09:30:00z", "2024-03-14 10:30:00+0100",
		"2024-03-14T09:30:00.000", "2024-03-14T15:00+05:30", "2024-03-13T23:30:00-10:00",
		"\n 2024-03-14T09:30:00Z\n", "2024-03-14 10:30 +0100 CET", "Thu, 14 Mar 2024 09:30:00 GMT",
		"14 Mar 2024 04:30 EST", "Thu, 14 Mar 24 09:30:00 UT", "14 Mar 2024 11:30 CEST",
		"Thursday, 14 March 2024 9:30:00 -0000", "thu,14 mar 2024 11:30:00 GMT+2",
		"Thu Mar 14 10:30:00 CET 2024", "Mon, 14 Mar 2024 10:30:00 +0100 (CET)",
		"Thursday, 14-Mar-24 09:30:00 GMT", "March 14, 2024 9:30 am", "14 Mar 2024 04:30:00 -500",
		"2024-03-14T06:00:00-03:30",
	} {
		expect(t, rss("<title>A</title><pubDate>"+written+"</pubDate>"), "2024-03-14 09:30:00|A|")
	}
	for _, zone := range []string{"BST", "IST", "XYZ", "A", "bst", "Europe/Berlin", "МСК+2", "+9999"} {
		expect(t, rss("<title>A</title><pubDate>14 Mar 2024 23:30:00 "+zone+"</pubDate>"), "2024-03-14|A|")
	}
	for _, written := range []string{"", "soon", "0001-01-01T00:00:00Z", "Thu, 14 Mar 2918 09:30:00 GMT"} {
		expect(t, rss("<pubDate>"+written+"</pubDate>"), "unreadable 1")
	}
}

func TestTwelveStartsEachHalfOfTheDay(t *testing.T) {
	expect(t, rss("<title>A</title><pubDate>March 14, 2024 12:30 am</pubDate>"), "2024-03-14 00:30:00|A|")
	expect(t, rss("<title>A</title><pubDate>March 14, 2024 12:30 pm</pubDate>"), "2024-03-14 12:30:00|A|")
}

func TestWhichDateCounts(t *testing.T) {
	const later = "<updated>2025-01-01</updated><modified>2025-01-01</modified>"
	for _, name := range []string{"published", "issued", "created", "pubdate", "PUBDATE", "dc:date"} {
		expect(t, atom("<title>A</title>"+later+"<"+name+">2024-03-14</"+name+">"), "2024-03-14|A|")
	}
	expect(t, atom("<title>A</title><published>soon</published>"+updated), "2024-03-14|A|")
	expect(t, atom("<source><title>B</title><published>2020-01-01</published></source><title>A</title>"+updated),
		"2024-03-14|A|")
}

func TestDateOfLastResort(t *testing.T) {
	expect(t, atom("<title>A</title><published>1970-01-01T00:00:00Z</published>"+updated), "2024-03-14|A|")
	expect(t, rss("<title>A</title><pubDate>2024-03-14T10:00:00-05:00Z</pubDate>"), "2024-03-14|A|")
	expect(t, rss("<title>A</title><pubDate>20240314T100000Z</pubDate>"), "2024-03-14|A|")
	expect(t, rss("<title>A</title><link>2024/03/14/a</link>"), "2024-03-14|A|2024/03/14/a")
	expect(t, rss("<title>2024-03-14 A</title><link>a</link>"), "2024-03-14|2024-03-14 A|a")
}

func TestUnclosedTagCostsNoOtherField(t *testing.T) {
	expect(t, rss("<title>A<link>a</link>"+updated), "2024-03-14|A|a")
	expect(t, rss("<title>A</title><br><link>a</link>"+updated), "2024-03-14|A|a")
}

func TestStrayQuoteCostsNoOtherEntry(t *testing.T) {
	const entry = `<entry><title>5" B</title><link href="b"/>` + updated + "</entry>"
	expect(t, `<feed><link rel="self/>`+entry+"</feed>", `2024-03-14|5" B|b`)
}

func TestTitles(t *testing.T) {
	for title, want := range map[string]string{
		`<title>Tips&amp;notes, a &lt;b&gt;</title>`:                     "Tips&notes, a <b>",
		`<title type="text">a &amp;lt; b</title>`:                        "a &lt; b",
		`<title type="html">&lt;b&gt;B&lt;/b&gt; &amp;lt;</title>`:       "B <",
		`<title type='html'><![CDATA[<i>a</i>&rsquo;s]]></title>`:        "a’s",
		`<title type="xhtml"><div>a <b>b</b> &amp;lt;</div></title>`:     "a b &lt;",
		`<title>Q & A &notes; I <3 &#8;tea&#x202e;</title>`:              "Q & A &notes; I <3 tea",
		`<media:title>B</media:title><!-- <title> --><title>A</title>`:   "A",
		`<title xmlns="urn:other">B</title><title>A</title>`:             "A",
		`<title/><content type="html">&lt;p>A&lt;/p>&lt;p>B</content>`:   "A B",
		`<content><entry><title>B</title></content><title>A</title><br>`: "A",
	} {
		expect(t, atom(updated+title), "2024-03-14|"+want+"|")
	}
	expect(t, rss(updated+"<title><![CDATA[Tea &amp; cake&#8217;s]]></title>"), "2024-03-14|Tea & cake’s|")
	expect(t, rss(updated+"<description>&lt;p&gt;Tea&#8; time&lt;/p&gt;</description>"), "2024-03-14|Tea time|")
}

func TestLinks(t *testing.T) {
	for link, want := range map[string]string{
		`<link href="https://h/a"/><link rel="alternate" href="gemini://h/log/a"/>`:   "a",
		`<link href="https://h/a"/><link href="gopher://h/0/a"/>`:                     "gopher://h/0/a",
		`<link rel="replies" href="b"/><link rel="enclosure" href="c"/><link href=a>`: "a",
		`<link xml:base="sub/" href = 'a?x=1&amp;y&copy=2'/>`:                         "sub/a?x=1&y&copy=2",
		"<link>\n a b\n</link>":                             "a%20b",
		`<guid>gemini://h/log/a</guid>`:                     "a",
		`<guid isPermaLink="false">gemini://h/log/a</guid>`: "",
		`<content src="a" type="text/gemini"/>`:             "a",
		`<id>urn:uuid:1</id><enclosure url="a.ogg"/>`:       "a.ogg",
	} {
		expect(t, atom("<title>A</title>"+link+updated), "2024-03-14|A|"+want)
	}
}

func TestTheTitleIsTheChannels(t *testing.T) {
	for _, before := range []string{
		"<image><title>Logo</title></image>", "<textInput><title>Ask</title></textInput>",
		"<itunes:title>Cast</itunes:title>", "<item><title>A</title></item>", `<itunes:image href="a"/>`,
		"<description>On tea</description>",
	} {
		if title := parse("<rss><channel>" + before + "<title>Log</title></channel></rss>").Title; title != "Log" {
			t.Errorf("after %s, the title is %q", before, title)
		}
	}
}

func TestWholeDocuments(t *testing.T) {
	const want = "2024-03-14|A|sub/a"
	expect(t, `<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e "<b>">]><?pi?><!-- a > b -->
		<a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="/log/x"><a:entry xml:base="sub/"><a:title>A</a:title>
		<a:link href="a"/><a:updated>2024-03-14</a:updated></a:entry></a:feed>`+"\n.\n", want)
	expect(t, `<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
		<channel><items><rdf:li resource="sub/a"/></items></channel>
		<item rdf:about="x"><title>A</title><link>sub/a</link><d:date>2024-03-14</d:date></item></rdf:RDF>`, want)

	const entry = `<entry><title>A</title><link href="sub/a"/>` + updated
	expect(t, `<feed xmlns="https://w3.org/2005/atom/">`+entry+"</entry></feed>", want)
	expect(t, "<feed>"+entry+entry+"</entry></feed>", want, want)
	expect(t, "<feed>"+entry+"</entry>"+entry, want, "broken off")

	paged := parse(`<feed><title>Log</title><link rel="next" href="?page=2"/><link rel="self" href="a"/></feed>`)
	if paged.Title != "Log" || len(paged.Archives) != 1 || paged.Archives[0].URL != here+"?page=2" {
		t.Errorf("got %+v", paged)
	}
}
