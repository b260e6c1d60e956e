package feed_test

import (
	"fmt"
	"testing"
)

func TestDatedLabels(t *testing.T) {
	for _, label := range []string{
		"2024-03-14 Tea", "2024-03-14 - Tea", "2024/3/14: Tea", "2024.03.14 — Tea", "2024–03–14 Tea",
		"2024-03-14; Tea", "[2024-03-14] Tea", "20240314 Tea", "2024-03-14_Tea", "2024-03-14. Tea",
		"2024 03 14 Tea", "📝 2024-03-14 Tea", "2024-03-14 09:30 Tea", "2024-03-14T09:30:00Z Tea",
		"2024-03-14\u00a0Tea", "2024-03-14\tTea", "2024年3月14日 Tea", "Tea (2024-03-14)", "Tea - 2024-03-14",
		"Tea [2024/03/14]", "Tea, MARCH 14th, 2024", "Tea | Thu 14 Mar 2024", "14 March 2024 Tea",
		"Thu, 14 Mar 2024 | Tea", "Mar. 14, 2024: Tea", "14th of March, 2024 Tea", "2024-Mar-14 Tea",
		"14.03.2024 Tea", "03/14/2024 Tea", "14. März 2024 Tea", "14 de marzo de 2024 Tea", "14 марта 2024 Tea",
		"Tea          2024-Mar-14 09:30     1.2 KB",
		"Tea 2024-03-14 00:30 CET", "Thu Mar 14 09:30:00 UTC 2024 Tea", "2024-03-14Tea", "2024年3月14日Tea",
		"20240314T0930Z Tea", "14-Mar-24 Tea", "14 Mar '24 Tea", "Mar 14, ’24: Tea", "Tea @ 2024-03-14",
	} {
		expect(t, "=> a "+label, "2024-03-14|Tea|a")
	}
}

func TestTitlesKeepTheirOwnPunctuation(t *testing.T) {
	for _, title := range []string{"Notes on 2020-01-01", "*nix tips", "-5 degrees", "**Bold** post", "3:10 to Yuma"} {
		for _, date := range []string{"[2024-03-14] - ", "2024-03-14T10:00:00.123Z "} {
			expect(t, "=> a "+date+title, "2024-03-14|"+title+"|a")
		}
	}
	expect(t, "=> a 2024-03-14 10:00 NASA news", "2024-03-14|NASA news|a")
	expect(t, "=> a 2024-03-14 10:00 WHAT a day", "2024-03-14|WHAT a day|a")
}

func TestWhatLooksDatedIsCounted(t *testing.T) {
	for _, label := range []string{
		"2918-03-14 Tea", "2024-02-30 Tea", "2024-03 Tea", "March 2024: Tea",
	} {
		expect(t, "=> a "+label, "unreadable 1")
	}
	for _, label := range []string{
		"Tea", "1.2.10 released", "May 5 things", "12345678 Tea", "Best of 2024", "10-12 cups",
	} {
		expect(t, "=> a "+label)
	}
}

func TestADatedLinkIsAPost(t *testing.T) {
	for _, label := range []string{
		"Ann - 2024-03-14 - Tea", "Tea (2024-03-14) [5 min]", "What 2024-03-14 was like",
	} {
		expect(t, "=> a "+label, "2024-03-14|"+label+"|a")
		expect(t, "=> gemini://other/ "+label, "2024-03-14|"+label+"|gemini://other/")
	}
	expect(t, "=> 2024-03-14.gmi Re: 2020-01-01 Tea", "2024-03-14|Re: 2020-01-01 Tea|2024-03-14.gmi")

	for _, title := range []string{"Journal", "Phlog", "Tinylog", "Feed", "Archive", "More", "News", "About", "2019"} {
		for _, name := range []string{"a", "journal.gmi", "about.gmi", "old.gmi", "old/"} {
			page := fmt.Sprintf("=> 2/%[1]s %[2]s (2024-03-14)\n=> 1/%[1]s %[2]s (2024-03-13)", name, title)
			expect(t, page, "2024-03-14|"+title+"|2/"+name, "2024-03-13|"+title+"|1/"+name)
			if parsed := parse(page); len(parsed.Signposts) > 0 || len(parsed.Archives) > 0 {
				t.Errorf("%s\nleads to %v and %v", page, parsed.Signposts, parsed.Archives)
			}
		}
	}
	expect(t, "=> gemlog/ Gemlog (updated 2024-03-14)")
}

func TestDatesThatMakeNoEntryAreCounted(t *testing.T) {
	page := "2024-01-02 Moved\n2024-01-01 Opened\n=> a 2024-03-14 A\n=> b 2024-03-13 B\n=> c 2024-03-12 C"
	if parsed := parse(page); len(parsed.Entries) != 3 || parsed.StrayDates != 2 {
		t.Errorf("got %+v", parsed)
	}
}

func TestDatesInNames(t *testing.T) {
	for _, name := range []string{
		"2024-03-14-tea.gmi", "20240314.txt", "tea_2024_03_14", "2024/03/14/tea/", "p20240314", "20240314.bliz",
	} {
		expect(t, "=> "+name+" Tea", "2024-03-14|Tea|"+name)
	}
	expect(t, "=> 2024-03-14-tea.gmi", "2024-03-14|tea|2024-03-14-tea.gmi")
	expect(t, "=> 2024-03-14.gmi — Tea", "2024-03-14|Tea|2024-03-14.gmi")
	expect(t, "=> 14.03.24.txt Tea", "ambiguous 1")
	expect(t, "=> 2024-03-14.gmi", "2024-03-14|2024-03-14.gmi|2024-03-14.gmi")
	expect(t, "=> 2024-03-14.gmi 2024-03-15 Tea", "2024-03-15|Tea|2024-03-14.gmi")
	expect(t, "=> p20240314.txt p20240314.txt   2026-Jan-01 09:30  1.2 KB", "2024-03-14|p20240314.txt|p20240314.txt")
	expect(t, "=> gemini://other/2024-03-14.gmi Their post\n=> 20240314.jpg A photo")
}

func TestDirectoryListing(t *testing.T) {
	const page = "=> .. ..   2026-01-01 10:00 CET\n=> 2019/ 2019/   2026-01-01 10:00 CET\n" +
		"=> rss.xml rss.xml   2026-01-01 10:00 CET\n=> tea.txt tea.txt   1.2K 2024-03-14 10:00 CET"
	expect(t, page, "2024-03-14|tea.txt|tea.txt")
	if parsed := parse(page); !parsed.Listing || len(parsed.Archives) != 1 {
		t.Errorf("got %+v", parsed)
	}
}

func TestAFileWithoutADateAmongDatedNamesIsNoNewestPost(t *testing.T) {
	const changed = "   2026-Jan-01 09:30\n"
	page := "=> 20240314 20240314" + changed + "=> 20240313 20240313" + changed + "=> header header" + changed
	expect(t, page, "2024-03-14|20240314|20240314", "2024-03-13|20240313|20240313", "unreadable 1")
}

func TestLinksUnderDates(t *testing.T) {
	want := []string{"2024-03-14|A|a", "2024-03-14|B|b", "2024-03-13|C|c"}
	for _, page := range []string{
		"## 2024-03-14\n=> a A\n=> b B\n\n## 2024-03-13\n=> c C\n\n" +
			"=> / Home\n=> https://x/ Made with x\n## Also\n=> d D",
		"--- 2024-03-14 ---\n=> a A\n=> b B\n--- 2024-03-13 ---\n=> c C",
		"## 2024/03/14\nNews.\n=> a A\nMore news.\n=> b B\n=> https://x/ X\n## 2024/03/13 C\nText.\n=> c Read more",
		"=> a A\nPosted on 2024-03-14\n=> b B\n2024-03-14\n=> c C\n2024-03-13\n\n=> https://x/ Made with x",
		"## 2024\n=> a Mar 14 A\n=> b 14 March: B\n### March 13\n=> c C",
		"=> a A\nOn tea.\n2024-03-14\n\n=> b B\nOn jam.\n2024-03-14\n\n=> c C\n2024-03-13",
		"### A\n2024-03-14\n=> a Read\n### B\n\n2024-03-14\n=> b Read more\n### C\n2024-03-13\n=> c C",
		"## March 2024\n=> a 03-14 A\n=> b 14/03 B\n=> c Mar 13 C",
	} {
		expect(t, page, want...)
	}
	expect(t, "Updated 2024-03-14\n2024-03-14\n=> a A\n## Last updated 2024-03-14\n=> b B")
}

func TestJournals(t *testing.T) {
	const tinylog = "# Tiny é\nauthor: @a\n\n## 2024-03-14 10:00 +0200\nTea.\n=> 2024-01-01.gmi Mine\n\n" +
		"## Wed 13 Mar 2024 03:04 PM MST Cake\n=> gemini://other/ 2020-01-01 Theirs\n\n## 2024-03-12 10:00 BST\nJam"
	expect(t, tinylog, "2024-03-14 08:00:00|Tea.|", "2024-03-13 22:04:00|Cake|", "2024-03-12|Jam|")
	if offset := parse(tinylog).Entries[0].Offset; offset != 21 {
		t.Errorf("the first entry starts at character %d", offset)
	}
	expect(t, "## 2024-03-14, Thursday\n\n* Tea\n=> a A\n## 2024-03-13\nCake", "2024-03-14|Tea|", "2024-03-13|Cake|")
	expect(t, "# Diary: 2024-01-01 to 2024-03-31\n## 2024-03-14\nTea", "2024-03-14|Tea|")
	expect(t, "2024-03-14: Tea\nand more\n[2024-03-13] Cake", "2024-03-14|Tea|", "2024-03-13|Cake|")
	expect(t, "Entry: 2024-03-14\n\nTea\n\nEntry: 2024-03-13\nCake",
		"2024-03-14|Tea|", "2024-03-13|Cake|")
	expect(t, "2024-03-14 tea\nand more\n2024-03-13 cake\n2024-03-12 jam",
		"2024-03-14|tea|", "2024-03-13|cake|", "2024-03-12|jam|")
	expect(t, "## Tea\n2024-03-14\nHot.\n## Cake\n2024-03-13\nCold.", "2024-03-14|Tea|", "2024-03-13|Cake|")
	expect(t, "# Diary\n2024-03-14\nTea\n2024-03-13\nCake", "2024-03-14|Tea|", "2024-03-13|Cake|")
	expect(t, "# 2020-01-01T00:00:00Z\tWithdrawn\n2024-03-14T10:00:00+01:00\tTea", "2024-03-14 09:00:00|Tea|")
	expect(t, "## 2024-03-14\nTea\n## Wed 13 Mar 10:00\nCake\n```\n## 2020-01-01\n```",
		"2024-03-14|Tea|", "unreadable 1")
}

func TestATinylogKeepsItsEntriesAmongManyDatedLinks(t *testing.T) {
	expect(t, "## 2024-03-14 10:00\nTea\n=> //other/a 2020-01-01 A\n=> //other/b 2020-01-02 B", "2024-03-14 10:00:00|Tea|")
}

func TestOlderPagesOfMicrologs(t *testing.T) {
	const line = "2024-03-14T10:00:00Z\tTea\n"
	for page, want := range map[string]string{
		"# nick = a\n# prev = 7abcdef old.txt\n" + line: here + "old.txt",
		line + "#prev=7abcdef https://web/old.txt":      "https://web/old.txt",
		"## 2024-03-14\nTea\n=> ../log2 weiter (next)":  site + "/log2",
	} {
		if archives := parse(page).Archives; len(archives) != 1 || archives[0].URL != want {
			t.Errorf("%s\ngives %v", page, archives)
		}
	}
}
