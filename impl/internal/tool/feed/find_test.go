package feed_test

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

const (
	noLog        = "No dated entry was found. It may not be a feed. Advice."
	noLogButLink = "No dated entry was found. The links that are likeliest to have its posts are listed."
	oneAmbiguous = "Entries left out because the order of day, month and year in their dates is ambiguous: 1."
)

func TestWhichLinksAreTriedForALog(t *testing.T) {
	const threeLogs = "=> /a Gemlog\n=> /b Phlog\n=> /c Blog\n"
	testListings(t, []listing{
		{
			rule:  "a link that only may be a log is not tried from an index",
			pages: pages{"/": tea + "=> /notes Notes\n"},
			want:  summary{titles: "Tea", asked: "/", others: "/notes"},
		},
		{
			rule:  "it is tried from a journal",
			pages: pages{"/": "=> /notes Notes\n" + note, "/notes": tea},
			want:  summary{titles: "Note Tea", asked: "/ /notes", used: "/ /notes"},
		},
		{
			rule:  "it is tried after a tinylog, and after another like it",
			pages: pages{"/": "=> /t Tinylog\n=> /notes Notes\n=> /news News\n", "/t": note, "/notes": tea, "/news": jam},
			want:  summary{titles: "Note Tea Jam", asked: "/ /t /notes /news", used: "/t /notes /news"},
		},
		{
			rule:  "it is not tried after an index of years",
			pages: pages{"/": "=> /log Gemlog\n=> /notes Notes\n", "/log": "=> /2023/ 2023\n", "/2023/": jam},
			want:  summary{titles: "Jam", asked: "/ /log /2023/", used: "/log", others: "/notes"},
		},
		{
			rule:  "it is not tried after an index that a tinylog follows",
			pages: pages{"/": "=> /log Gemlog\n=> /t Tinylog\n=> /notes Notes\n", "/log": tea, "/t": note},
			want:  summary{titles: "Note Tea", asked: "/ /log /t", used: "/log /t", others: "/notes"},
		},
		{
			rule:  "it is tried after two links to a log without dates",
			pages: pages{"/": "=> /log Gemlog\n=> /log/ Posts\n=> /notes Notes\n", "/log": "Soon.\n", "/notes": tea},
			want:  summary{titles: "Tea", asked: "/ /log /notes", used: "/notes", others: "/log"},
		},
		{
			rule:  "a likelier link of a page that was tried goes first",
			pages: pages{"/": "=> /notes Notes\n=> /news News\n", "/notes": "=> /log Gemlog\n", "/log": tea},
			want:  summary{titles: "Tea", asked: "/ /notes /log", used: "/log", others: "/news"},
		},
		{
			rule:  "a page that a redirect has led to is not tried again",
			pages: pages{"/": "=> /a Gemlog\n=> /b Phlog\n", "/a": "3 /b\r\n", "/b": tea},
			want:  summary{titles: "Tea", asked: "/ /a /b", used: "/a"},
		},
		{
			rule:  "nor is the URL that it came from",
			pages: pages{"/a": "3 /b\r\n", "/b": "=> /a Gemlog\n"},
			want:  summary{asked: "/a /b", problem: noLog},
		},
		{
			rule:  "a feed beyond the three tries is not named beside an index",
			pages: pages{"/": threeLogs + "=> /atom.xml Feed\n=> /d Diary\n", "/a": tea, "/b": jam, "/c": note},
			want:  summary{titles: "Note Tea Jam", asked: "/ /a /b /c", used: "/a /b /c", others: "/d"},
		},
		{
			rule:  "it is named if there is no index",
			pages: pages{"/": threeLogs + "=> /atom.xml Feed\n", "/a": note, "/b": note, "/c": note},
			want:  summary{titles: "Note Note Note", asked: "/ /a /b /c", used: "/a /b /c", others: "/atom.xml"},
		},
		{
			rule:  "a link that fails is counted, and named if it may come back",
			pages: pages{"/": threeLogs, "/a": gone, "/b": busy, "/c": tea},
			want: summary{
				titles: "Tea", asked: "/ /a /b /c", used: "/c", others: "/b",
				problem: failedPages(2, model.CodePermanentError),
			},
		},
		{
			rule:  "below a log only an index is tried",
			pages: pages{"/ann/": tea + "=> t Tinylog\n=> log Gemlog\n", "/ann/log": jam},
			want:  summary{titles: "Tea Jam", asked: "/ann/ /ann/log", used: "/ann/ /ann/log"},
		},
	})
}

func TestWhichPagesAreUsedAsALog(t *testing.T) {
	const journal, ambiguous = "=> /j Journal (2024-01-03)\n", "=> /a 03/04/2024 A\n"
	testListings(t, []listing{
		{
			rule:  "a front page that lists files gives way to its log",
			pages: pages{"/": file + "=> /log Gemlog\n", "/log": tea},
			want:  summary{titles: "Tea", asked: "/ /log", used: "/log"},
		},
		{
			rule:  "without a log its files are the entries",
			pages: pages{"/": file + "=> /notes Notes\n", "/notes": "Prose.\n"},
			want:  summary{titles: "a.txt", asked: "/ /notes"},
		},
		{
			rule:  "any other folder that is asked for is a log",
			pages: pages{"/d/": file + "=> log Gemlog\n", "/d/log": tea},
			want:  summary{titles: "Tea a.txt", asked: "/d/ /d/log", used: "/d/ /d/log"},
		},
		{
			rule:  "a folder that only may be a log is left out beside one",
			pages: pages{"/": "=> /notes/ Notes\n" + note, "/notes/": file},
			want:  summary{titles: "Note", asked: "/ /notes/"},
		},
		{
			rule:  "it is used if there is no other",
			pages: pages{"/": "=> /notes/ Notes\n", "/notes/": file},
			want:  summary{titles: "a.txt", asked: "/ /notes/", used: "/notes/"},
		},
		{
			rule:  "a folder that is called a log is one",
			pages: pages{"/": tea + "=> /log/ Gemlog\n", "/log/": file},
			want:  summary{titles: "Tea a.txt", asked: "/ /log/", used: "/ /log/"},
		},
		{
			rule:  "a folder that is called an archive is left out, though the range does not reach it",
			pages: pages{"/": tea + "=> /all/ All posts\n", "/all/": file},
			args:  arguments{Since: "2025"},
			want:  summary{asked: "/ /all/"},
		},
		{
			rule:  "a post whose title sounds like a log is listed once",
			pages: pages{"/": journal, "/j": note},
			want:  summary{titles: "Journal", asked: "/ /j"},
		},
		{
			rule:  "with two entries it is a log",
			pages: pages{"/": journal, "/j": "## 2024-01-02 B\n## 2024-01-01 A\n"},
			want:  summary{titles: "Journal B A", asked: "/ /j", used: "/ /j"},
		},
		{
			rule:  "a log none of whose dates can be read is used, and they are counted",
			pages: pages{"/": "=> /log Gemlog\n", "/log": ambiguous},
			want:  summary{asked: "/ /log", used: "/log", problem: oneAmbiguous},
		},
		{
			rule:  "a page that only may be a log needs a date, and is not named without",
			pages: pages{"/": "=> /notes Notes\n", "/notes": ambiguous},
			want:  summary{asked: "/ /notes", problem: noLog},
		},
		{
			rule:  "the dates of a page that leads to a log are no problem",
			pages: pages{"/": ambiguous + "=> /log Gemlog\n=> /x Pictures\n", "/log": tea},
			want:  summary{titles: "Tea", asked: "/ /log", used: "/log"},
		},
		{
			rule:  "those of a page that leads to none are counted",
			pages: pages{"/": ambiguous},
			want:  summary{asked: "/", problem: noLog + " " + oneAmbiguous},
		},
		{
			rule:  "a log without dates is named",
			pages: pages{"/": "=> /log Gemlog\n", "/log": "=> /a A\n"},
			want:  summary{asked: "/ /log", others: "/log", problem: noLogButLink},
		},
		{
			rule: "a feed that repeats the log is not used, nor is its archive",
			pages: pages{
				"/": "=> /log Gemlog\n=> /atom.xml Feed\n", "/log": tea,
				"/atom.xml": atom(`<link rel="next" href="/old"/>`, item("2024-01-02", "TEA", "https://web.invalid/")),
			},
			want: summary{titles: "Tea", asked: "/ /log /atom.xml", used: "/log"},
		},
		{
			rule:  "an index that repeats the front page is used",
			pages: pages{"/": tea + "=> /log Gemlog\n", "/log": "=> /tea/ 2024-01-02 On tea\n"},
			want:  summary{titles: "Tea", asked: "/ /log", used: "/ /log"},
		},
		{
			rule:  "another post of an index may have the same day and title",
			pages: pages{"/": tea + "=> /log Gemlog\n", "/log": "=> /other 2024-01-02 Tea\n"},
			want:  summary{titles: "Tea Tea", asked: "/ /log", used: "/ /log"},
		},
		{
			rule:  "an empty feed leads to its archive",
			pages: pages{"/atom": atom(`<link rel="next" href="/old"/>`), "/old": atom(item("2024-01-02", "Tea", "/tea"))},
			want:  summary{titles: "Tea", asked: "/atom /old"},
		},
		{
			rule: "without a log, five other pages of the site are named, each once",
			pages: pages{"/d/p": "=> /about Me\n=> /d/ Up\n=> /a.zip Zip\n=> /q?x Vote\n=> gemini://other.invalid/x Friend\n" +
				"=> /a A\n=> /a A\n=> /b B\n=> /c C\n=> /e E\n=> /f F\n=> /g G\n"},
			want: summary{asked: "/d/p", others: "/a /b /c /e /f", problem: noLogButLink},
		},
	})
}
