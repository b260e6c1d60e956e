package feed_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	site = "gemini://h"
	here = site + "/log/"
)

func documentOf(body string) *doc.Document {
	source := doc.Source{URL: here, Media: text.Media{Type: text.Gemtext}, Body: body}
	decode := gemtext.Decode
	if strings.HasPrefix(body, "<") {
		decode = plain.Decode
	}
	document, err := decode(context.Background(), source)
	if err != nil {
		panic(err)
	}
	document.URL = here
	return document
}

func parse(body string) *feed.Feed { return parseAt(here, body) }

func parseAt(url, body string) *feed.Feed {
	document := documentOf(body)
	document.URL = url
	parsed, err := feed.Parse(context.Background(), document, date.Range{}, date.Order{})
	if err != nil {
		panic(err)
	}
	return parsed
}

// summary writes each entry as date|title|URL, and then what was dropped.
func summary(parsed *feed.Feed) string {
	var lines []string
	for _, entry := range parsed.Entries {
		layout := time.DateOnly
		if entry.Date.Timed {
			layout = time.DateTime
		}
		url := strings.TrimPrefix(entry.URL, here)
		lines = append(lines, entry.Date.Time.Format(layout)+"|"+entry.Title+"|"+url)
	}
	if parsed.Ambiguous > 0 {
		lines = append(lines, fmt.Sprint("ambiguous ", parsed.Ambiguous))
	}
	if parsed.Unreadable > 0 {
		lines = append(lines, fmt.Sprint("unreadable ", parsed.Unreadable))
	}
	if parsed.BrokenOff {
		lines = append(lines, "broken off")
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, body string, want ...string) {
	t.Helper()
	if got := summary(parse(body)); got != strings.Join(want, "\n") {
		t.Errorf("%s\ngives\n%s\nwant\n%s", body, got, strings.Join(want, "\n"))
	}
}

func TestOnlyTheNewestInRangeAreKept(t *testing.T) {
	const days = 2 * feed.MaxEntries
	first := time.Date(1950, 1, 1, 12, 0, 0, 0, time.UTC)
	var page strings.Builder
	for day := range days {
		fmt.Fprintf(&page, "=> p%d %s\n", day, first.AddDate(0, 0, day).Format(time.DateOnly))
	}
	for _, inRange := range []int{days, feed.MaxEntries + 5, 10} {
		last := first.AddDate(0, 0, inRange-1)
		wanted := date.Range{Until: last}
		parsed, err := feed.Parse(t.Context(), documentOf(page.String()), wanted, date.Order{})
		if err != nil {
			t.Fatal(err)
		}
		var held []feed.Entry
		for _, entry := range parsed.Entries {
			if wanted.Holds(entry.Date) {
				held = append(held, entry)
			}
		}
		counted := len(held) + parsed.Excess
		if len(parsed.Entries) > feed.MaxEntries || counted != inRange || !held[0].Date.Time.Equal(last) {
			t.Errorf("of %d: kept %d from %v, and counted %d more", inRange, len(held), held[0].Date, parsed.Excess)
		}
	}
}

func TestEntriesOfOneDayKeepTheirOrder(t *testing.T) {
	const count = 40
	for start, pair := range map[string]string{
		"<feed>":    "<entry><title>%d</title>" + updated + "</entry><entry><updated>2020-01-01</updated></entry>",
		"# Dated\n": "=> ./ 2024-03-14 %d\n=> a 2020-01-01\n",
		"# Below\n": "=> a %d\n2024-03-14\n=> a A\n2020-01-01\n",
	} {
		var titles strings.Builder
		for _, entry := range parse(start + numbered(pair, count)).Entries[:count] {
			titles.WriteString(entry.Title + " ")
		}
		if titles.String() != numbered("%d ", count) {
			t.Errorf("%s gives %s", pair, &titles)
		}
	}
}

func TestAFeedKeepsNoneOfItsDocumentInMemory(t *testing.T) {
	for _, body := range []string{
		"# Log\n## 2024-03-14 10:00 Tea\nHot\n=> a 2020-01-01 A\n=> b 2020-02-30 B\n=> c Older\n=> d Gemlog",
		atom(updated + `<id>1</id><title>A</title><link href="https://h/"/><summary>Tea</summary>`),
	} {
		document := documentOf(strings.Clone(body))
		all := weak.Make(unsafe.StringData(document.Text.String()))
		parsed, err := feed.Parse(t.Context(), document, date.Range{}, date.Order{})
		runtime.GC()
		if err != nil || all.Value() != nil {
			t.Errorf("%+v holds on to its document, %v", parsed, err)
		}
	}
}
