package feed_test

import "testing"

func TestTheFieldsOfAnItemMayBeCDATA(t *testing.T) {
	for _, name := range []string{"pubDate", "dc:date", "updated", "modified"} {
		expect(t, rss("<title>A</title><"+name+"><![CDATA[2024-03-14]]></"+name+">"), "2024-03-14|A|")
	}
	f := parse(rss(updated + "<title>A</title><guid> <![CDATA[post-1]]> </guid><link><![CDATA[a]]></link>"))
	if got := described(f.Entries); got != "A|a|post-1||false|0" || !f.Syndicated {
		t.Errorf("got %s", got)
	}
}

func TestPublishedCountsBeforeCreated(t *testing.T) {
	const published, created = "<published>2024-03-14</published>", "<created>2020-01-01</created>"
	for _, dates := range []string{published + created, created + published, published + "<issued/>"} {
		expect(t, atom("<title>A</title>"+dates), "2024-03-14|A|")
	}
}

func TestAnItemWithoutADateIsDatedByItsTitleBeforeItsLink(t *testing.T) {
	expect(t, rss("<title>2024-03-14 10:00 A</title><link>2020-01-01</link>"), "2024-03-14|2024-03-14 10:00 A|2020-01-01")
	if f := parseAt(site+"/2024-03-14/feed.xml", rss("<title>A</title>")); summary(f) != "unreadable 1" {
		t.Errorf("the feed's own URL dates an item: %s", summary(f))
	}
}

func TestWhichTitleCounts(t *testing.T) {
	for titles, want := range map[string]string{
		`<title href="a">A</title>`:                                     "A",
		`<title>A</title><title>B</title>`:                              "A",
		`<dc:title>A &amp;amp; B</dc:title><summary>C</summary>`:        "A & B",
		`<dc:title>B</dc:title><atom:title>A</atom:title>`:              "A",
		`<title type="TEXT/HTML">&lt;i>A&lt;/i></title>`:                "A",
		"<title> </title><summary>Tea\n  and cake</summary>":            "Tea and cake",
		"<title type='html'>&lt;p> &lt;/p></title><summary>A</summary>": "A",
	} {
		expect(t, atom(updated+titles), "2024-03-14|"+want+"|")
	}
}

func TestAnItemsBestURLCountsWhereverItStands(t *testing.T) {
	worstFirst := []struct{ element, url string }{
		{`<link rel="enclosure" href="a.ogg"/>`, "a.ogg"},
		{`<guid isPermaLink="True">b</guid>`, "b"},
		{`<content src="c"/>`, "c"},
		{`<link href="https://h/d"/>`, "https://h/d"},
		{`<link rel="http://www.iana.org/assignments/relation/alternate" href="nex://h/e"/>`, "nex://h/e"},
		{`<link rel="Alternate" href="gemini://h/log/f">`, "f"},
	}
	worse := ""
	for _, next := range worstFirst {
		expect(t, atom(updated+"<title>A</title>"+worse+next.element), "2024-03-14|A|"+next.url)
		expect(t, atom(updated+"<title>A</title>"+next.element+worse), "2024-03-14|A|"+next.url)
		worse = next.element
	}
	for links, want := range map[string]string{
		`<link href="a"/><link href="b"/>`:           "a",
		`<link href="nex://h/b"/><link href="a"/>`:   "a",
		`<link/><enclosure url="a"/>`:                "a",
		`<link href="a">Read it</link>`:              "a",
		`<link rel="replies" href="a"/>`:             "",
		`<media:content src="a"/><x:link>b</x:link>`: "",
		`<guid>post-1</guid>`:                        "",
	} {
		expect(t, atom(updated+"<title>A</title>"+links), "2024-03-14|A|"+want)
	}
	expect(t, rss(updated+`<title>A</title><atom:link href="a"/>`), "2024-03-14|A|a")
}

func TestAnItemOfRSS1IsNamedByWhatItIsAbout(t *testing.T) {
	f := parse(`<rdf:RDF><item rdf:about="a"><title>A</title>` + updated + "</item></rdf:RDF>")
	if got := described(f.Entries); got != "A|a|a||false|0" {
		t.Errorf("got %s", got)
	}
}

func TestAnItemHasItsSummaryOnlyIfItsPostCannotBeRead(t *testing.T) {
	for page, want := range map[string]string{
		atom(updated + "<summary>Tea</summary><content>Jam</content>"):                 "Tea",
		atom(updated + "<summary> </summary><content>Jam</content>"):                   "Jam",
		atom(updated + "<summary>Use &lt;b> for bold</summary>"):                       "Use <b> for bold",
		atom(updated + "<itunes:summary>Tea</itunes:summary>"):                         "",
		atom(updated + `<summary>Tea</summary><link href="a"/>`):                       "",
		atom(updated + `<summary>Tea</summary><link href="a?1"/>`):                     "Tea",
		atom(updated + `<summary>Tea</summary><link href="a.ogg"/>`):                   "Tea",
		rss(updated + "<content:encoded><![CDATA[<p>Tea&#8;</p>]]></content:encoded>"): "Tea",
		rss(updated + "<dc:description>Tea</dc:description>"):                          "Tea",
	} {
		if got := parse(page).Entries[0].Excerpt.Text; got != want {
			t.Errorf("%s has the excerpt %q, want %q", page, got, want)
		}
	}
}

func TestWhatIsNoItemOfAFeed(t *testing.T) {
	const entry = "<entry><title>A</title>" + updated + "</entry>"
	expect(t, "<feed><entry/>"+entry+"</feed>", "2024-03-14|A|")
	expect(t, "<feed><x:entry>"+updated+"</x:entry>"+entry+"</feed>", "2024-03-14|A|")
	expect(t, "<feed>"+entry+"</feed></html>", "2024-03-14|A|")
	expect(t, "<feed/>")
	expect(t, "<html>"+entry+"</html>")
}

func TestTheFirstChannelNamesAFeedAndItsBase(t *testing.T) {
	f := parse(`<rss><channel xml:base="sub/"><title>Tea &amp;amp; jam</title><title>Other</title><channel xml:base="x/">
		<item><title>A</title><link>a</link>` + updated + "</item></channel></rss>")
	if f.Title != "Tea & jam" || summary(f) != "2024-03-14|A|sub/a" {
		t.Errorf("got %+v", f)
	}
	if title := parse("<feed><title>a &amp;lt; b</title></feed>").Title; title != "a &lt; b" {
		t.Errorf("Atom's title is %q", title)
	}
}

func TestAStrayOrMissingEndTagCostsNoField(t *testing.T) {
	expect(t, atom("<category/><title>A</title><category>Tea</category>"+updated), "2024-03-14|A|")
	expect(t, atom("</link>b<title>A</title>"+updated), "2024-03-14|A|")
	expect(t, atom(`<link href="a"><title>A</title><link href="b"></link>`+updated), "2024-03-14|A|a")
}

func TestAnItemWithoutALinkHasTheURLOfItsFeed(t *testing.T) {
	f := parse(`<feed xml:base="sub/"><entry><title>A</title>` + updated + "</entry></feed>")
	if entry := f.Entries[0]; entry.URL != here || !entry.Inline {
		t.Errorf("got %+v", entry)
	}
}
