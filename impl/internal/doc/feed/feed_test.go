package feed

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestDatedLabels(t *testing.T) {
	for _, label := range []string{
		"2024-03-14 Tea", "2024-03-14 - Tea", "2024/3/14: Tea", "2024.03.14 — Tea", "2024–03–14 Tea", "[2024-03-14] Tea", "20240314 Tea",
		"2024-03-14 09:30 Tea", "2024-03-14T09:30:00Z Tea", "2024-03-14_Tea", "Tea (2024-03-14)", "Tea - 2024-03-14", "Tea [2024/03/14]",
		"14 March 2024 Tea", "Thu, 14 Mar 2024 | Tea", "Tea, MARCH 14th, 2024", "14.03.2024 Tea", "03/14/2024 Tea",
		"Tea          2024-Mar-14 09:30     1.2 KB",
	} {
		if day, title, err := splitLabel(label); err != nil || day.Format(time.RFC3339) != "2024-03-14T12:00:00Z" || title != "Tea" {
			t.Errorf("%q gives %v, %q, %v", label, day, title, err)
		}
	}
	for label, want := range map[string]error{
		"03/04/2024 Tea": errAmbiguous, "Tea (1.2.2024)": errAmbiguous,
		"2024-02-30 Tea": errNoDate, "Archive 2024": errNoDate, "What 2024-03-14 was like": errNoDate, "2024-03-145": errNoDate,
	} {
		if _, _, err := splitLabel(label); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", label, err, want)
		}
	}
	for _, want := range []string{"Notes on 2020-01-01", "*nix tips", "-5 degrees", "**Bold** post", "3:10 to Yuma"} {
		for _, date := range []string{"2024-03-14 ", "[2024-03-14] - ", "2024-03-14T10:00:00.123Z "} {
			if _, title, _ := splitLabel(date + want); title != want {
				t.Errorf("%q has the title %q", date+want, title)
			}
		}
	}
}

func TestFeedTimes(t *testing.T) {
	for _, written := range []string{"2024-03-14T10:30:00+01:00", "Thu, 14 Mar 2024 09:30:00 GMT", "14 Mar 2024 04:30 EST", "2024-03-14 10:30:00+0100", "2024-03-14T09:30:00.000"} {
		if when, timed, err := parseTime(written); err != nil || !timed || !when.Equal(time.Date(2024, 3, 14, 9, 30, 0, 0, time.UTC)) {
			t.Errorf("%q gives %v, %v", written, when, err)
		}
	}
}

func readXML(t *testing.T, body string) (entries []Entry, losses Losses) {
	r := reader{yield: func(entry Entry) { entries = append(entries, entry) }}
	r.readXML(t.Context(), text.Sanitize(body), uri.Split("gemini://h/atom.xml"))
	return entries, r.Losses
}

func TestXMLTitles(t *testing.T) {
	for title, want := range map[string]string{
		`<title>Tips&amp;notes, a &lt;b&gt;</title>`:               "Tips&notes, a <b>",
		`<title><![CDATA[Tea &amp; cake&#8217;s]]></title>`:        "Tea & cake’s",
		`<title type="html">&lt;b&gt;B&lt;/b&gt; &amp;lt;</title>`: "B <",
	} {
		if entries, _ := readXML(t, "<feed><entry>"+title+"<updated>2024-03-14</updated></entry></feed>"); entries[0].Title != want {
			t.Errorf("%s gives %q", title, entries[0].Title)
		}
	}
}

func TestXMLIsBounded(t *testing.T) {
	if _, losses := readXML(t, "<feed>"+strings.Repeat("<a>", 1000)+strings.Repeat("</a>", 1000)+"</feed>"); losses.MalformedLine == 0 {
		t.Error("endless nesting is accepted")
	}

	var items strings.Builder
	for day := range 5000 {
		fmt.Fprintf(&items, `<entry><link href="%d"/><updated>%s</updated></entry>`, day, time.Unix(int64(day)*86400, 0).UTC().Format(time.RFC3339))
	}
	entries, losses := readXML(t, `<feed xml:base="/log/">`+items.String()+"</feed>\r\n.\r\n")
	if len(entries) != 5000 || entries[4999].URL != "gemini://h/log/4999" || losses != (Losses{}) {
		t.Errorf("read %d entries, and lost %+v", len(entries), losses)
	}
}

func FuzzFeed(f *testing.F) {
	f.Add(`<?xml version="1.0" encoding="koi8-r"?><feed><entry><title type="xhtml"><b>a</b>&amp;#27;</title><link href="b"/><updated>2024-03-14</updated></entry></feed>`)
	f.Add("<rss><item><title>a</item><item><pubDate>3/4/2024")
	f.Fuzz(func(t *testing.T, body string) {
		_, _, _ = splitLabel(body)
		entries, _ := readXML(t, body)
		for _, e := range entries {
			if all := e.Title + e.URL; all != text.Sanitize(all) || uri.Split(e.URL).Scheme == "" {
				t.Errorf("%+v is not clean", e)
			}
		}
	})
}
