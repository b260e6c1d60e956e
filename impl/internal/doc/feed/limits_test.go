package feed_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// numbered repeats a line that has one %d, counting from 1.
func numbered(line string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, line, i+1)
	}
	return lines.String()
}

func TestAURLHasAtMost2048Bytes(t *testing.T) {
	for size, want := range map[int]string{
		2048: "1 entries, 0 unreadable, 2 links, 1 archives, 1 signposts",
		2049: "0 entries, 1 unreadable, 0 links, 0 archives, 0 signposts",
	} {
		name := strings.Repeat("x", size-len(here))
		f := parse(fmt.Sprintf("=> %[1]s 2024-03-14 Tea\n=> %[1]s Older\n=> %[1]s Gemlog", name))
		got := fmt.Sprintf("%d entries, %d unreadable, %d links, %d archives, %d signposts",
			len(f.Entries)+len(f.Undated), f.Unreadable, len(f.Links), len(f.Archives), len(f.Signposts))
		if got != want {
			t.Errorf("with %d bytes: %s, want %s", size, got, want)
		}
	}
}

func TestTheFirst300ArchivesAreKept(t *testing.T) {
	for _, page := range []string{
		numbered("=> p%d Older\n", 301),
		"<feed>" + numbered(`<link rel="next" href="p%d"/>`, 301) + "</feed>",
	} {
		if archives := parse(page).Archives; len(archives) != 300 || archives[299].URL != here+"p300" {
			t.Errorf("%.30s… has %d archives", page, len(archives))
		}
	}
}

func TestThe20LikeliestSignpostsAreKeptInThePagesOrder(t *testing.T) {
	signposts := parse(numbered("=> p%d Notes\n", 25) + "=> last Gemlog").Signposts
	var got strings.Builder
	for _, signpost := range signposts {
		got.WriteString(strings.TrimPrefix(signpost.URL, here) + " ")
	}
	if want := "last " + numbered("p%d ", 19); got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}

func TestOnlyTheFirst5000LinksMayBeSignposts(t *testing.T) {
	signposts := parse(strings.Repeat("=> a\n", 4999) + "=> b Blog\n=> c Blog").Signposts
	if len(signposts) != 1 || signposts[0].URL != here+"b" {
		t.Errorf("got %v", signposts)
	}
}

func TestLongFieldsAreCut(t *testing.T) {
	long := strings.Repeat("x", 1500)
	title := long[:200-len("…")] + "…"
	f := parse("<feed><title>" + long + "</title><entry><title>" + long + "</title><id>" + long + "</id>" + updated + "</entry>")
	if entry := f.Entries[0]; f.Title != title || entry.Title != title || entry.ID != long[:1000] {
		t.Errorf("got the titles %s and %s, and the ID %s", f.Title, entry.Title, entry.ID)
	}
	if got := parse("## 2024-03-14\n" + long).Entries[0].FirstLine; got != long[:80] {
		t.Errorf("the first line is %s", got)
	}
	expect(t, rss(updated+"<description>"+long+"</description>"), "2024-03-14|"+long[:100-len("…")]+"…|")
}

func TestABaseOfMoreThan1000BytesIsIgnored(t *testing.T) {
	folder := strings.Repeat("x", 999) + "/"
	for base, want := range map[string]string{folder: folder + "a", "x" + folder: "a"} {
		expect(t, atom(updated+`<title>A</title><link xml:base="`+base+`" href="a"/>`), "2024-03-14|A|"+want)
	}
}

func TestAnExcerptHasAtMost2000Characters(t *testing.T) {
	for _, letter := range []string{"x", "茶", "𠮷"} {
		full := strings.Repeat(letter, 2000)
		cut := strings.Repeat(letter, 1999) + "…"
		for post, want := range map[string]string{full: full, full + letter: cut, full + "\nmore": cut} {
			if got := feed.ExcerptOf(documentOf(post), "").Text; got != want {
				t.Errorf("%d bytes of %s give %d, want %d", len(post), letter, len(got), len(want))
			}
		}
	}
}

func TestTheStyleOfALongPageIsThatOfAllOfIt(t *testing.T) {
	filler := strings.Repeat(strings.Repeat("~", 1023)+"\n", 65)
	for page, want := range map[string]string{
		"=> a 2024-04-03 A\n" + filler + "=> b 2024-03-14 B":        "2024-04-03|A|a\n2024-03-14|B|b",
		"# A\n2024-03-14T10:00:00Z\tA\n" + filler + "2024-03-13\nB": "2024-03-14 10:00:00|A|\n2024-03-13|B|",
		"=> a 03/04/2024 A\n" + filler + "=> b 14/03/2024 B":        "2024-04-03|A|a\n2024-03-14|B|b",
	} {
		if got := summary(parse(page)); got != want {
			t.Errorf("%.20s… gives %s", page, got)
		}
	}
}

func TestAPageThatStartsWithItsNewestKeeps20000InRange(t *testing.T) {
	const listed, tooNew, inRange = 31_000, 10, 30_500
	newest := time.Date(2024, 3, 14, 12, 0, 0, 0, time.UTC)
	daysBack := func(days int) time.Time { return newest.AddDate(0, 0, -days) }
	var page strings.Builder
	for day := range listed {
		page.WriteString("=> x:a " + daysBack(day).Format(time.DateOnly) + "\n")
	}
	wanted := date.Range{Since: daysBack(tooNew + inRange - 1), Until: daysBack(tooNew)}
	f, err := feed.Parse(t.Context(), documentOf(page.String()), wanted, date.Order{})
	if err != nil || len(f.Entries) != 20_000 {
		t.Fatalf("kept %d, %v", len(f.Entries), err)
	}
	got := fmt.Sprint(f.Entries[0].Date.Time, f.Entries[19_999].Date.Time, f.Oldest.Time, f.Excess)
	if want := fmt.Sprint(daysBack(tooNew), daysBack(tooNew+19_999), daysBack(listed-1), inRange-20_000); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWorkingMemoryGrowsWithAPageUpTo16MiB(t *testing.T) {
	for size, want := range map[int]int{1000: 6000, 3 << 20: 16 << 20} {
		if got := feed.WorkingBytes(&doc.Document{Text: text.NewText(strings.Repeat("x", size))}); got != want {
			t.Errorf("%d bytes need %d, want %d", size, got, want)
		}
	}
}

func TestAtMost20000UndatedEntriesAndOtherLinksAreKept(t *testing.T) {
	undated := parse("<rss>" + strings.Repeat("<item>", 20_001) + "</item>")
	links := parse(strings.Repeat("=> x:\n", 20_001)).Links
	if len(undated.Undated) != 20_000 || undated.Unreadable != 20_001 || len(links) != 20_000 {
		t.Errorf("kept %d of %d undated entries, and %d links", len(undated.Undated), undated.Unreadable, len(links))
	}
}

// steps is a context that counts how often it is asked, which the reader does at each token.
type steps struct {
	context.Context
	count int
}

func (s *steps) Err() error {
	s.count++
	return nil
}

func TestUnclosedTagsAreReadOnlyAFewTimes(t *testing.T) {
	const tags = 500
	ctx := &steps{Context: t.Context()}
	f, err := feed.Parse(ctx, documentOf(atom(updated+strings.Repeat("<a>", tags))), date.Range{}, date.Order{})
	if err != nil || len(f.Entries) != 1 || ctx.count > 10*tags {
		t.Errorf("got %+v, %v after %d steps", f, err, ctx.count)
	}
}

func TestEntriesOutOfRangeAreKeptWhileThereIsRoom(t *testing.T) {
	wanted := date.Range{Since: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}
	f, err := feed.Parse(t.Context(), documentOf("=> a 2024-03-14 A"), wanted, date.Order{})
	if err != nil || summary(f) != "2024-03-14|A|a" {
		t.Errorf("got %+v, %v", f, err)
	}
}
