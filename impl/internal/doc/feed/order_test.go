package feed_test

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
)

func TestDayAndMonthFollowTheirPage(t *testing.T) {
	expect(t, "=> a 03/04/2024 A", "ambiguous 1")
	expect(t, "=> a 03/04/2024 A\n=> b 14/03/2024 B", "2024-04-03|A|a", "2024-03-14|B|b")
	expect(t, "=> a 03/04/2024 A\n=> b 03/14/2024 B", "2024-03-14|B|b", "2024-03-04|A|a")
	expect(t, "=> a 03/04/2024 A\n=> b 14.03.2024 B", "2024-04-03|A|a", "2024-03-14|B|b")
	expect(t, "=> a 3/4/2024 A\n=> b 14/3/2024 B\n=> c 3/15/2024 C",
		"2024-03-15|C|c", "2024-03-14|B|b", "ambiguous 1")
	expect(t, "Updated on Monday\n14/03/2024\n=> a 03/01/2024 A", "2024-01-03|A|a")
	expect(t, rss("<title>A</title><pubDate>03/04/2024</pubDate><item><title>B</title><pubDate>14/03/2024</pubDate>"),
		"2024-04-03|A|", "2024-03-14|B|")
}

func TestTheOrderOfEntriesIsNoEvidence(t *testing.T) {
	expect(t, "=> a 05-11-2022 A\n=> b 07-11-2022 B\n=> c 06-12-2022 C", "ambiguous 3")
}

func TestTheURLDatesAPostWhoseLabelIsAmbiguous(t *testing.T) {
	expect(t, "=> 2024-04-03.gmi 03/04/2024 A\n=> b 01/02/2024 B", "2024-04-03|A|2024-04-03.gmi", "ambiguous 1")
}

func TestShortYears(t *testing.T) {
	want := []string{"1999-03-14|B|b", "1998-12-25|A|a"}
	expect(t, "=> a 25.12.98 A\n=> b 14.03.99 B", want...)
	expect(t, "=> a A (12/25/98)\n=> b B (3/14/99)", want...)
	expect(t, "=> a 98-12-25 A\n=> b 99-03-14 B", want...)
	expect(t, "=> a 25.12.98 A\n=> b 02.01.04 B", "2004-01-02|B|b", "1998-12-25|A|a")
	expect(t, "=> a 14.03.24 A\n=> b 15.03.24 B", "ambiguous 2")
	expect(t, "## 2024-03-14\n=> a Release 10.15.22\n=> 14.0.10.gmi B", "2024-03-14|Release 10.15.22|a",
		"2024-03-14|B|14.0.10.gmi")
}

func TestArchiveHasTheOrderOfItsLog(t *testing.T) {
	index := parse("=> a 14/03/2024 A")
	for page, want := range map[string]string{
		"=> b 03/04/2023 B":                    "2023-04-03|B|b",
		"=> b 03/04/2023 B\n=> c 01/14/2023 C": "2023-03-04|B|b\n2023-01-14|C|c",
	} {
		archive, err := feed.Parse(t.Context(), documentOf(page), date.Range{}, index.Order)
		if err != nil || summary(archive) != want {
			t.Errorf("%s gives %s, %v", page, summary(archive), err)
		}
	}
}
