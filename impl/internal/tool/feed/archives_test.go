package feed_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
)

const oneArchiveNotRead = "Archives that were not read: 1."

func TestWhichArchivesAreRead(t *testing.T) {
	const year, older = "=> /2023/ 2023\n", "=> /old Older\n"
	testListings(t, []listing{
		{
			rule:  "an index of years is a log, even if none is in range",
			pages: pages{"/log": year},
			args:  arguments{Since: "2024"},
			want:  summary{asked: "/log"},
		},
		{
			rule:  "or if none can be read",
			pages: pages{"/log": year, "/2023/": busy},
			want: summary{
				asked: "/log /2023/", notRead: "/2023/",
				problem: oneArchiveNotRead + " " + failedPages(1, model.CodeTemporaryError),
			},
		},
		{
			rule:  "a link to older posts alone makes no log",
			pages: pages{"/log": older},
			want:  summary{asked: "/log", others: "/old", problem: noLogButLink},
		},
		{
			rule:  "a link that might do something is only named",
			pages: pages{"/atom": atom(`<link rel="next" href="/x?delete"/>`, item("2024-01-02", "Tea", "/tea"))},
			want:  summary{titles: "Tea", asked: "/atom", notRead: "/x?delete", problem: oneArchiveNotRead},
		},
		{
			rule:  "one whose query only picks a page is read as a part of the log",
			pages: pages{"/log": "=> /old?page=2 Older\n" + note, "/old": "## 2023-06-01 Jam\n"},
			want:  summary{titles: "Note Jam", asked: "/log /old"},
		},
		{
			rule:  "a folder of files is an archive if it has a period",
			pages: pages{"/log": tea + "=> /2022/ 2022\n", "/2022/": file},
			want:  summary{titles: "Tea a.txt", asked: "/log /2022/"},
		},
		{
			rule:  "or if the log is such a folder too",
			pages: pages{"/d/": "=> b.txt b.txt   2024-Jan-01 09:30\n" + older, "/old": file},
			want:  summary{titles: "b.txt a.txt", asked: "/d/ /old"},
		},
		{
			rule:  "the newest go first, and before them one that may hold any date",
			pages: pages{"/log": "=> /2022/ 2022\n" + year + older, "/old": tea, "/2023/": jam, "/2022/": file},
			want:  summary{titles: "Tea Jam a.txt", asked: "/log /old /2023/ /2022/"},
		},
		{
			rule:  "such a one is never spared",
			pages: pages{"/log": older + year + "=> /more More\n", "/old": tea, "/more": note},
			args:  arguments{Limit: 1},
			want:  summary{titles: "Note", asked: "/log /old /more", notRead: "/2023/"},
		},
		{
			rule:  "older posts are spared once their page has enough",
			pages: pages{"/log": tea + older},
			args:  arguments{Limit: 1},
			want:  summary{titles: "Tea", asked: "/log", notRead: "/old"},
		},
		{
			rule:  "an entry from within an archive's period does not spare it",
			pages: pages{"/log": "=> /pinned 2023-12-30 Pinned\n" + year, "/2023/": "=> /last 2023-12-31 Last\n"},
			args:  arguments{Limit: 1},
			want:  summary{titles: "Last", asked: "/log /2023/"},
		},
		{
			rule:  "nor does one that is out of range",
			pages: pages{"/log": tea + year, "/2023/": jam},
			args:  arguments{Limit: 1, Until: "2023"},
			want:  summary{titles: "Jam", asked: "/log /2023/"},
		},
		{
			rule:  "older posts may be of the day of the oldest, to its end",
			pages: pages{"/log": tea + older, "/old": "## 2024-01-02 23:00 Late\n"},
			args:  arguments{Since: "2024-01-02T22:00:00Z"},
			want:  summary{titles: "Late Tea", asked: "/log /old"},
		},
		{
			rule:  "the next page of an empty year has that year's period",
			pages: pages{"/log": year + "=> /2020/ 2020-2023\n", "/2023/": older, "/2020/": "=> /last 2023-12-31 Last\n"},
			args:  arguments{Limit: 1},
			want:  summary{titles: "Last", asked: "/log /2023/ /2020/", notRead: "/old"},
		},
	})
}

func TestAnArchiveThatGetsNoTurnHasNotFailed(t *testing.T) {
	// Its turn would come before the deadline, but too late for a request to end.
	every24Seconds := func(s *settings.Settings) { s.Gopher.RequestsPerMinute = 2.5 }
	s := startSite(t, pages{"/log": tea + "=> /2023/ 2023\n"}, withTurns(1), every24Seconds)
	s.call = callWithin(28 * time.Second)
	result := s.feed(arguments{}, "/log")
	s.expect(result, summary{titles: "Tea", asked: "/log", notRead: "/2023/", problem: oneArchiveNotRead})
	if result.NextOffset != 0 || !strings.Contains(result.NextStep, "by their URLs") {
		t.Errorf("got %+v", result)
	}
}

func TestTenSparedArchivesAreNamedAndTheRestCounted(t *testing.T) {
	s := startSite(t, pages{"/log": tea + numbered("=> /20%02[1]d/ 20%02[1]d\n", 12)})
	result := s.feed(arguments{Limit: 1}, "/log")
	source := result.Feeds[0]
	if source.URL != s.URL("/log") || len(source.ArchivesNotRead) != 10 || source.MoreArchives != 2 {
		t.Errorf("got %+v", source)
	}
	if result.NextOffset != 1 || !strings.Contains(result.NextStep, "a later offset") {
		t.Errorf("got %+v", result)
	}
}

func TestAnOffsetLeadsOnToASparedArchiveThoughAnotherCannotBeRead(t *testing.T) {
	s := startSite(t, pages{
		"/":    toLog + "=> /t Tinylog\n",
		"/log": tea + "=> /2020/ 2020\n",
		"/t":   "=> /2025/ 2025\n", "/2025/": atom(`<link rel="next" href="/x?delete"/>`),
	})
	if result := s.feed(arguments{Limit: 1}, "/"); result.NextOffset != 1 || len(result.Feeds[0].ArchivesNotRead) != 2 {
		t.Errorf("got %+v", result)
	}
}

func TestTwoHundredArchivesAreRead(t *testing.T) {
	s := startSite(t, nil)
	s.Otherwise(func(request fake.Request) fake.Script {
		number, _ := strconv.Atoi(strings.TrimPrefix(request.Path, "/p"))
		page := fmt.Sprintf("=> /post%d 2024-01-02 Tea\n=> /p%d Older posts\n", number, number+1)
		return fake.Script{fake.Send(fake.Spartan.Header("text/gemini") + page)}
	})
	result := s.feed(arguments{Since: "2024", Limit: 1}, "/p0")
	if result.Omitted != 200 || s.paths(result.Feeds[0].ArchivesNotRead) != "/p201" {
		t.Errorf("got %+v", result)
	}
}

func TestArchivesAreReadUpToFiftyThousandEntries(t *testing.T) {
	// Those without a usable date count too, and cost the least to read.
	undated := func(count int) string { return atom(strings.Repeat("<entry><title>A</title></entry>", count)) }
	s := startSite(t, pages{
		"/log":   tea + numbered("=> /200%[1]d/ 200%[1]d\n", 5),
		"/2005/": undated(20_000), "/2004/": undated(20_000), "/2003/": undated(9_998), "/2002/": jam,
	})
	result := s.feed(arguments{}, "/log")
	if titlesOf(result) != "Tea Jam" || s.paths(s.asked) != "/log /2005/ /2004/ /2003/ /2002/" {
		t.Errorf("got %+v from %s", result, s.asked)
	}
}
