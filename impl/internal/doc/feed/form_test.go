package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
)

func TestDatedLinesOpenSectionsOnlyIfTheyAreTheMost(t *testing.T) {
	const two = "2024-03-14 Tea\n2024-03-13 Jam\n"
	expect(t, "2024-03-14 Tea")
	expect(t, two+"=> //other/ 2020-01-01 A", "2024-03-14|Tea|", "2024-03-13|Jam|")
	expect(t, two+"=> a 2020-01-02 A\n=> b 2020-01-01 B", "2020-01-02|A|a", "2020-01-01|B|b")
	expect(t, "## 2020-01-02 A\n"+two+"## 2020-01-01 B", "2020-01-02|A|", "2020-01-01|B|")
}

func TestOneDateAloneOrThoseInASectionAreNotStray(t *testing.T) {
	for _, page := range []string{
		"Welcome\nto my log\n2024-03-14\n=> a 2024-03-13 A",
		"## 2020-01-02 A\n2024-03-14 Tea\n2024-03-13 Jam\n## 2020-01-01 B",
	} {
		if got := parse(page).StrayDates; got != 0 {
			t.Errorf("%s\nhas %d stray dates", page, got)
		}
	}
}

func TestAHeadingIsDatedAtEitherEnd(t *testing.T) {
	expect(t, "## Tea (2024-03-14)\n## 2024-03-13 Updated", "2024-03-14|Tea|", "2024-03-13|Updated|")
	expect(t, "## 2024-03-13 - 2024-03-14", "2024-03-13|2024-03-14|")
	expect(t, "=> a A\n2024-03-14\n=> b B\n2024-03-13\n## 2024-03-12 Jam", "2024-03-14|A|a", "2024-03-13|B|b", "2024-03-12|Jam|")
}

func TestASectionStartsAtTheHeadingAboveItsDate(t *testing.T) {
	got := described(parse("Hi\n## Tea\n2024-03-14\n## Jam\n2024-03-13").Entries)
	if want := "Tea||2024-03-14||true|3\nJam||2024-03-13||true|21"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnUpdatedPostIsStillAPost(t *testing.T) {
	if f := parse("=> tea.gmi Tea, updated 2024-03-14"); len(f.Entries) != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestADateBelowALinkMustBeInItsParagraph(t *testing.T) {
	expect(t, "=> a A\n2024-03-14\n=> b B\n\n2024-03-13\nJam", "2024-03-14|2024-03-14|", "2024-03-13|Jam|")
	expect(t, "=> a A\n2024-03-14 Tea\n2024-03-13 Jam", "2024-03-14|Tea|", "2024-03-13|Jam|")
	expect(t, "=> / Home\n2024-03-14 Tea\n=> / Home\n2024-03-13 Jam", "2024-03-14|Tea|", "2024-03-13|Jam|")
	expect(t, "=> a A\n2024-03-14 10:00\n=> b B\n2024-03-13 10:00", "2024-03-14|A|a", "2024-03-13|B|b")
	expect(t, "=> //x/a A\n## 2024-03-14 Tea\nHot\n=> //x/b B\n## 2024-03-13 Jam", "2024-03-14|Tea|", "2024-03-13|Jam|")
}

func TestLinksArePostsIfMostSectionsLeadToThem(t *testing.T) {
	const tea, jam = "## 2024-03-14 Tea\n", "## 2024-03-13 Jam\n"
	const bun = "## 2024-03-12 Bun\nWarm\n"
	journal := []string{"2024-03-14|Tea|", "2024-03-13|Jam|"}
	expect(t, tea+"=> a A\n"+jam+"Sweet", journal...)
	expect(t, tea+"Hot\n=> a A\n=> b B\n"+jam+"Sweet", journal...)
	expect(t, tea+"Hot\n=> //x/a A\n"+jam+"Sweet\n=> //x/b B", journal...)
	expect(t, tea+"=> / Home\n=> //x/a A\n"+jam+"=> / Home\n=> //x/b B", journal...)
	expect(t, tea+"Hot\n=> a A", "2024-03-14|Tea|")
	expect(t, tea+"\n=> a A\n"+jam+"\n=> b B\n"+bun, "2024-03-14|A|a", "2024-03-13|B|b", "2024-03-12|Bun|")
	expect(t, tea+"Hot\n=> a A\n"+jam+"Sweet\n=> b B\n"+bun, "2024-03-14|A|a", "2024-03-13|B|b", "2024-03-12|Bun|")
	expect(t, tea+"Hot\n=> a A\n"+jam+"Sweet\n=> b B\n"+bun+"## 2024-03-11 Pie",
		append(journal, "2024-03-12|Bun|", "2024-03-11|Pie|")...)
	expect(t, "## 2024-03-14 10:00 Tea\n=> a A", "2024-03-14 10:00:00|Tea|")
}

func TestDatedLinksAndTimesDoNotHideThatLinksAreBelowDates(t *testing.T) {
	expect(t, "## 2024-03-14\n=> //x/a 2020-01-01 A\n=> b B", "2024-03-14|B|b", "2020-01-01|A|gemini://x/a")
	expect(t, "## 2024-03-14\n=> a A\n## 2024-03-13\n=> b B\n## 2024-03-12 10:00\n=> c C",
		"2024-03-14|A|a", "2024-03-13|B|b", "2024-03-12|C|c")
}

func TestOneTabAfterATimeMakesAPageTwtxt(t *testing.T) {
	expect(t, "2024-03-14T10:00:00Z\tTea\n# 2020-01-01 10:00 Withdrawn", "2024-03-14 10:00:00|Tea|")
}

func TestOnlyTheLinksThatOpenASectionMayLeadElsewhere(t *testing.T) {
	for _, gap := range []string{"\n", "See also\n"} {
		expect(t, "## 2024-03-14\n\n=> //x/a A\n=> //x/b B\n"+gap+"\n=> //x/c C\n=> d D",
			"2024-03-14|A|gemini://x/a", "2024-03-14|B|gemini://x/b", "2024-03-14|D|d")
	}
	expect(t, "## 2024-03-14\n=> a A\n## 2024-03-13\n=> b B\n## 2024-03-12\nJam\n\n=> //x/c C",
		"2024-03-14|A|a", "2024-03-13|B|b", "2024-03-12|Jam|")
}

func TestPagesThatAnySiteHasAreNoPostsOfADate(t *testing.T) {
	expect(t, "## 2024-03-14\n=> a A\n=> about.gmi Me\n=> b Gemlog\n=> atom.xml\n=> ../ Up\n=> c Notes",
		"2024-03-14|A|a", "2024-03-14|Notes|c")
}

func TestSectionsOnlyGroupLinksThatAreMoreThanThey(t *testing.T) {
	const first = "## 2024-03-14 Tea\nHot\n=> //x/a 2020-01-03 A\n"
	const more = "=> //x/b 2020-01-02 B\n=> c C\n=> //x/d 2020-01-01 D\n"
	expect(t, first, "2024-03-14|Tea|")
	expect(t, first+more+"## 2024-03-13 Jam\nSweet",
		"2024-03-13|Jam|", "2020-01-03|A|gemini://x/a", "2020-01-02|B|gemini://x/b", "2020-01-01|D|gemini://x/d")
}

func TestAJournalMayListAPostOfItsOwn(t *testing.T) {
	expect(t, "## 2024-03-14 Tea\nHot\n=> a 2020-01-01 A", "2024-03-14|Tea|", "2020-01-01|A|a")
}

func TestALinkToReadMoreHasTheTitleOfItsSection(t *testing.T) {
	for _, label := range []string{"Read more…", "Read here", "read on", "[READ]", "Continue reading →", "Link"} {
		expect(t, "## 2024-03-14 Tea\n=> a "+label, "2024-03-14|Tea|a")
	}
	expect(t, "## 2024-03-14 Tea\n=> //x/a More", "2024-03-14|Tea|gemini://x/a")
	expect(t, "## 2024-03-14\n=> a Read more", "2024-03-14|Read more|a")
}

func TestAShortLineGivesItsYearToTheDatesBelow(t *testing.T) {
	rule := strings.Repeat("-", 18)
	expect(t, rule+"2023"+rule+"\nSome words\n=> a Mar 14 A\n## 2022\n=> b Mar 14 B", "2023-03-14|A|a", "2022-03-14|B|b")
	for _, line := range []string{rule + "2023-" + rule, "Copyright 2023", "```\n2023\n```"} {
		expect(t, line+"\n=> a Mar 14 A")
	}
	expect(t, "## 2023\n## 2024-03-14\nTea\nMar 13 was wet\nMar 12 too", "2024-03-14|Tea|")
}

func TestAListingDatesOnlyTheFileThatItNames(t *testing.T) {
	for page, want := range map[string]bool{
		"=> tea.txt tea.txt 2024-03-14":                         true,
		"=> green-tea.txt green-t…   2024-Mar-14 09:30":         true,
		"=> green-tea.txt green-t..   2024-Mar-14 09:30":        true,
		"=> tea/ tea/   2024-Mar-14 09:30":                      true,
		"=> tea tea and cake 2024-03-14":                        false,
		"=> tea.txt Jam   2024-Mar-14 09:30":                    false,
		"=> tea.txt tea.txt 2024-03-14\n=> a 2024-03-13 A":      false,
		"=> tea.txt tea.txt 2024-03-14\n## 2024-03-13\nAt home": false,
	} {
		if f := parse(page); f.Listing != want || f.Entries[0].Date.String() != "2024-03-14" {
			t.Errorf("%s\ngives %+v", page, f)
		}
	}
	if parse("=> tea.txt Tea").Listing {
		t.Error("a page without dates is a listing")
	}
	const changed = "   2024-Mar-14 09:30\n"
	expect(t, "=> 20240313 20240313"+changed+"=> tea tea"+changed, "2024-03-14|tea|tea", "2024-03-13|20240313|20240313")
}

func TestWhichDateOfALinkCounts(t *testing.T) {
	expect(t, "=> 2020/01/01/2024-03-14.gmi A", "2024-03-14|A|2020/01/01/2024-03-14.gmi")
	expect(t, "=> 2020-01-01.gmi A (2024-03-14)", "2024-03-14|A|2020-01-01.gmi")
	expect(t, "=> 01-02-2024.gmi 03/04/2024 A\n=> b 14/03/2024 B", "2024-04-03|A|01-02-2024.gmi", "2024-03-14|B|b")
	expect(t, "=> 2024-03-14.txt 2024-03-14 Tea vs. jam", "2024-03-14|Tea vs. jam|2024-03-14.txt")
	expect(t, "=> 2024-03-14-v1.2", "2024-03-14|v1.2|2024-03-14-v1.2")
}

// described writes all that a list of entries holds, but for dates and excerpts.
func described(entries []feed.Entry) string {
	var lines []string
	for _, e := range entries {
		url := strings.TrimPrefix(e.URL, here)
		lines = append(lines, fmt.Sprint(e.Title, "|", url, "|", e.ID, "|", e.FirstLine, "|", e.Inline, "|", e.Offset))
	}
	return strings.Join(lines, "\n")
}

func TestAPageIsSortedIntoEntriesUndatedOnesAndLinks(t *testing.T) {
	f := parse(`# My   log
## 14 Mar 2024
- Tea
and cake
## 2024-03-12 Jam
=> //x/ Recipe
Sweet
## 2024-03-13
## Elsewhere
=> a 2024-02-30   Never
=> b Plain   link
=> c Older
=> / Home`)
	for got, want := range map[string]string{
		f.Title:           "My log",
		f.Oldest.String(): "2024-03-12",
		described(f.Entries): "Tea||14 Mar 2024|- Tea|true|11\n2024-03-13||2024-03-13||true|87\n" +
			"Jam||2024-03-12|Recipe|true|41",
		described(f.Undated): "Never|a|||false|0",
		described(f.Links): "Recipe|gemini://x/|||false|0\nPlain link|b|||false|0\nOlder|c|||false|0\n" +
			"Home|gemini://h/|||false|0",
	} {
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAnAmbiguousEntryIsKeptWithoutADate(t *testing.T) {
	if f := parse("=> a 03/04/2024 A"); described(f.Undated) != "A|a|||false|0" || !f.Oldest.IsZero() {
		t.Errorf("got %+v", f)
	}
}
