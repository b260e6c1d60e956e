package feed_test

import (
	"strings"
	"testing"
)

const noPeriod = "0001-01-01 0001-01-01"

// expectArchive takes the first and last day of the archive that a link leads to, or "" if it is none.
func expectArchive(t *testing.T, link, want string) {
	t.Helper()
	got := ""
	for _, archive := range parse("=> " + link).Archives {
		got = archive.Period.Since.Format("2006-01-02 ") + archive.Period.Until.Format("2006-01-02")
	}
	if got != want {
		t.Errorf("%q is the archive of %q, want %q", link, got, want)
	}
}

func TestArchives(t *testing.T) {
	for want, links := range map[string][]string{
		"2019-01-01 2019-12-31": {
			"a 2019 Archive", "2019/ Long ago", "a 2019 (12 posts)", "a 2019 13", "a 2019 00", "a 2019 1", "a 12 posts of 2019",
			"a March to May 2019", "a March 2019, page 2", "2018/ 2019", "2019/ Older posts", "2019/ 2019/   2024-Mar-14 09:30",
			"2019/ 2019 (2024-03-14)", "2019.gmi",
		},
		"2017-01-01 2019-12-31": {"a Posts from 2017-2019", "a 2019, 2018, 2017", "a 2017 to March 2019"},
		"2019-01-01 2019-01-31": {"2019/01/"},
		"2019-03-01 2019-03-31": {"a March 2019", "2019/03/", "2019-03/ Spring"},
		"2019-12-01 2019-12-31": {"2019/12/"},
		"0001-01-01 2019-12-31": {"a 2019 and earlier", "a 2018, 2019 and earlier"},
		"2019-02-07 2019-03-20": {"journal-1 2019-02-07 to 2019-03-20", "journal-1 Old: 2019-02-07 - 2019-03-20"},
		noPeriod: {
			"a Older posts", "?page=2 Next »", "old/ What I wrote before the move", "a See the older entries of my gemlog",
			"a Ann’s gemlog archive", "a Ann’s tinylog archive", "a Page 2", "a Posts 1000-1099", "page/2.gmi Onwards",
			"page/12/ Onwards", "a Older, page2", "./#older Older posts", "../log2 weiter (next)",
		},
		"": {
			"trip 2019-02-07 to 2019-03-20", "gemini://other/journal 2019-02-07 to 2019-03-20", "a The Internet Archive",
			"a Ann’s feed archive", "a My old bicycle", "a Best of 2019", "2019.gmi 2019-12-31 In review", "?delete Older posts",
			"archive.zip Archive", "gemini://other/ 2019 Archive", "/ Previous page", "a Posts", "a 12", "a Post 12345",
			"a Class of 2019 0x", "a 2019 0x", "2019/03.gmi Spring", "2019/tea/ Tea", "posts/12 Tea", "page/123.gmi Tea", "../log2 weiter",
		},
	} {
		for _, link := range links {
			expectArchive(t, link, want)
		}
	}
}

func TestTheWordsForAnArchive(t *testing.T) {
	for label, list := range map[string]string{
		"_": `archive archives archived Archiv archief archivo archivio arquivo Архив
			old older earlier before previous prev past more next all Ältere`,
		"_ 2":       "post entry entries articles page news notes years phlogs gemlogs posts",
		"_ archive": "the my of from for in to and year see view browse full list click here an",
	} {
		for word := range strings.FieldsSeq(list) {
			expectArchive(t, "a "+strings.Replace(label, "_", word, 1), noPeriod)
		}
	}
}

func TestNumberedPostsAreNoSeriesOfPages(t *testing.T) {
	for name, want := range map[string]int{"log": 1, "": 0} {
		if got := parseAt(here+name+"1.gmi", "=> "+here+name+"2.gmi Next: on jam").Archives; len(got) != want {
			t.Errorf("%s1.gmi has the archives %v", name, got)
		}
	}
}

func TestOnlyTwtxtsPrevCommentNamesAnArchive(t *testing.T) {
	for comment, want := range map[string]int{"# PREV = 7abcdef old.txt": 1, "# prev =": 0, "# url = old.txt": 0} {
		if got := parse(comment + "\n2024-03-14T10:00:00Z\tTea").Archives; len(got) != want {
			t.Errorf("%s gives %v", comment, got)
		}
	}
}

func TestAtomNamesItsOlderPages(t *testing.T) {
	f := parse(`<feed xml:base="sub/"><link rel="prev-archive" xml:base="2019/" href="a"/><link rel="next-archive" href="b"/>
		<link rel="previous" href="c"/><atom:link rel="next" href="d"/></feed>`)
	if len(f.Archives) != 2 || f.Archives[0].URL != here+"sub/2019/a" || f.Archives[1].URL != here+"sub/d" {
		t.Errorf("got %v", f.Archives)
	}
}
