package feed_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// A check is a change to a followed site, and what the next call then gives.
type check struct {
	changed pages
	args    arguments
	want    summary
}

func TestChecks(t *testing.T) {
	const (
		fresh   = "=> /new 2025-01-01 New\n"
		toFeed  = "=> /atom.xml Feed\n"
		toTiny  = "=> /t Tinylog\n"
		toNotes = "=> /notes Notes\n"
	)
	teaItem, jamItem := item("2024-01-02", "Tea", "/tea"), item("2023-06-01", "Jam", "/jam")
	for _, test := range []struct {
		rule   string
		pages  pages // followed at /
		checks []check
	}{
		{
			"beside an index, a dead link is no problem, and neither a feed nor a link that only may be a log is tried",
			pages{"/": toLog + toTiny + toFeed, "/log": tea, "/t": note, "/atom.xml": atom(teaItem)},
			[]check{{
				changed: pages{"/": toLog + "=> /dead Phlog\n" + toTiny + toFeed + toNotes},
				want:    summary{asked: "/log /t / /dead"},
			}},
		},
		{
			"an index of past years is a log, though its tinylog is empty",
			pages{"/": toLog + toTiny, "/log": tea, "/t": note},
			[]check{{changed: pages{"/log": "=> /2023/ 2023\n", "/t": "Empty.\n"}, want: summary{asked: "/log /t /"}}},
		},
		{
			"a link that only may be a log is tried beside a tinylog",
			pages{"/": toTiny, "/t": note},
			[]check{{
				changed: pages{"/": toTiny + toNotes, "/notes": fresh},
				want:    summary{titles: "New", asked: "/t / /notes", used: "/t /notes"},
			}},
		},
		{
			"a front page that is a part of the log is read once, and leads to a new part",
			pages{"/": tea},
			[]check{
				{changed: pages{"/": tea + toTiny, "/t": note}, want: summary{titles: "Note", asked: "/ /t", used: "/ /t"}},
				{want: summary{titles: "Note", asked: "/ /t"}},
			},
		},
		{
			"the front page is searched for logs, and not the last page that was read",
			pages{"/": tea + toLog, "/log": tea},
			[]check{{
				changed: pages{"/": tea + toLog + toTiny, "/t": note},
				want:    summary{titles: "Note", asked: "/ /log /t", used: "/ /log /t"},
			}},
		},
		{
			"a feed stays a part of the log while it has nothing of its own",
			pages{"/": toLog + toFeed, "/log": tea, "/atom.xml": atom(teaItem, jamItem)},
			[]check{{changed: pages{"/atom.xml": atom(teaItem)}, want: summary{asked: "/log /atom.xml /"}}},
		},
		{
			"a feed's copy of a post is no news once the log has dropped it",
			pages{"/": toLog + toFeed, "/log": tea, "/atom.xml": atom(jamItem, item("2024-01-02", "TEA", "/copy"))},
			[]check{{changed: pages{"/log": fresh}, want: summary{titles: "New", asked: "/log /atom.xml /"}}},
		},
		{
			"a page that is refused is dropped if the log has others",
			pages{"/": toLog + toTiny, "/log": tea, "/t": note},
			[]check{
				{
					changed: pages{"/t": gone},
					want:    summary{asked: "/log /t /", used: "/log", problem: failedPages(1, model.CodePermanentError)},
				},
				{changed: pages{"/": toLog}, want: summary{asked: "/log /"}},
			},
		},
		{
			"the only page is kept, and the front page is asked only if it is refused",
			pages{"/": toLog, "/log": tea},
			[]check{
				{changed: pages{"/log": gone}, want: summary{asked: "/log /", problem: "PERMANENT_ERROR"}},
				{changed: pages{"/log": busy}, want: summary{asked: "/log", problem: "TEMPORARY_ERROR"}},
				{changed: pages{"/log": jam, "/": busy}, want: summary{titles: "Jam", asked: "/log /"}},
			},
		},
		{
			"what every check would say again is left out",
			pages{"/": tea},
			[]check{{
				changed: pages{"/": tea + "2020-01-01 Moved\n=> /a 03/04/2024 A\n=> /old/ Older\n" + toNotes, "/old/": file},
				want:    summary{titles: "A", asked: "/ /old/"},
			}},
		},
		{
			"an empty feed is no problem, but one that breaks off is",
			pages{"/": "2 text/plain\r\n<feed></feed>"},
			[]check{
				{want: summary{asked: "/"}},
				{changed: pages{"/": "2 text/xml\r\n<feed>" + teaItem}, want: summary{titles: "Tea", asked: "/", problem: brokenOff}},
			},
		},
		{
			"a log that has lost its dates is a problem",
			pages{"/": tea},
			[]check{{changed: pages{"/": "=> /a Closed\n"}, want: summary{asked: "/", problem: noLog}}},
		},
		{
			"the archives of a site without dates are not read",
			pages{"/": "=> /a A\n=> /old Older\n"},
			[]check{{want: summary{asked: "/"}}},
		},
		{
			"an archive is read until a check has got past it, whatever since says",
			pages{"/": jam},
			[]check{
				{
					changed: pages{"/": fresh + "=> /2024/ 2024\n", "/2024/": tea},
					args:    arguments{Since: "2025"},
					want:    summary{titles: "New", asked: "/ /2024/"},
				},
				{want: summary{titles: "New Tea", asked: "/"}},
			},
		},
		{
			"a check that finds no recent post has not got any further",
			pages{"/": tea},
			[]check{
				{changed: pages{"/": "=> /2023/ 2023\n"}, want: summary{asked: "/"}},
				{changed: pages{"/": "=> /2025/ 2025\n", "/2025/": fresh}, want: summary{titles: "New", asked: "/ /2025/"}},
			},
		},
		{
			"a post that two pages list is shown as the first has it, and stays one post when that drops it",
			pages{"/": tea + toLog, "/log": tea},
			[]check{
				{
					changed: pages{"/": fresh + toLog, "/log": "=> /new 2025-01-01 Again\n"},
					want:    summary{titles: "New", asked: "/ /log"},
				},
				{changed: pages{"/": tea + toLog}, want: summary{titles: "New", asked: "/ /log"}},
			},
		},
	} {
		t.Run(test.rule, func(t *testing.T) {
			s := startSite(t, test.pages)
			s.follow("/")
			for _, c := range test.checks {
				s.publish(c.changed)
				s.expect(s.feed(c.args), c.want)
			}
		})
	}
}

func TestWhichPostsAreTheSame(t *testing.T) {
	withID := func(id, day, title string) string {
		return "<entry><id>" + id + "</id>" + strings.TrimPrefix(item(day, title, "/"+title), "<entry>")
	}
	for _, test := range []struct{ rule, before, after, news string }{
		{"another URL", tea, "=> /moved 2024-01-02 Tea\n", ""},
		{"another URL and day", tea, "=> /moved 2024-01-03 Tea\n", "Tea"},
		{"another URL beside the first", tea, tea + "=> /second 2024-01-02 Tea\n", "Tea"},
		{"another URL, without dates", "=> /a Tea\n", "=> /b Tea\n", "Tea"},
		{"a corrected title, listed twice", tea, strings.Repeat("=> /tea 2024-01-02 Chai\n", 2), ""},
		{"one URL on another day", tea, tea + "=> /tea 2024-02-02 Tea\n", "Tea"},
		{"one URL with another title", tea, tea + "=> /tea 2024-01-02 Chai\n", "Chai"},
		{"a heading at another time", "## 2024-01-02 10:00 Tea\n", "## 2024-01-02 11:00 Tea\n", "Tea"},
		{
			"an id that two have",
			atom(withID("1", "2024-01-02", "Tea")),
			atom(withID("1", "2024-01-02", "Tea"), withID("1", "2024-01-03", "Jam")), "Jam",
		},
		{"an id that is dropped", atom(withID("1", "2024-01-02", "Tea")), atom(item("2024-01-03", "Chai", "/Tea")), ""},
	} {
		s := startSite(t, pages{"/log": test.before})
		s.follow("/log")
		s.publish(pages{"/log": test.after})
		if got := titlesOf(s.feed(arguments{})); got != test.news {
			t.Errorf("%s: the news is %q, want %q", test.rule, got, test.news)
		}
	}
}

func TestOnlyUnreadEntriesComeWithAMark(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": tea + jam})
	if read := s.feed(arguments{Since: "2024"}); titlesOf(read) != "Tea" || read.Mark != "" || read.NextStep != "" {
		t.Errorf("got %+v", read)
	}
	both := s.feed(arguments{Since: "2023"})
	if both.Entries[0].Read == nil || both.Entries[1].Read != nil || both.NextStep != "Advice." {
		t.Errorf("got %+v", both)
	}
	update, err := s.app.Feeds.MarkRead(t.Context(), ` "`+strings.ToUpper(both.Mark)+`" `)
	if want := "Entries marked read: 1. Still unread: 0."; err != nil || update.Message != want {
		t.Errorf("got %+v and %v, want %q", update, err, want)
	}
}

func TestAPostWithoutADateIsListedAndNotLeftOut(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": tea + "=> /a 03/04/2024 A\n=> /2024/ 2024\n", "/2024/": busy})
	if result := s.feed(arguments{}); titlesOf(result) != "A" || result.Problems[0].LeftOut != nil {
		t.Errorf("got %+v", result)
	}
}

func TestASlowHostHoldsUpNoOthersCheck(t *testing.T) {
	slow := startSite(t, nil)
	quick := startSiteOf(t, slow.app, fake.Spartan, nil)
	sendTea := fake.Send(fake.Spartan.Header("text/gemini") + tea)
	quick.Otherwise(func(fake.Request) fake.Script { return fake.Script{sendTea} })
	paths := strings.Fields(numbered("/%d ", 4))
	for _, path := range paths {
		slow.publish(pages{path: tea})
		slow.follow(path)
	}
	if _, err := slow.app.Feeds.Follow(t.Context(), slow.call, quick.URLAt("localhost", "/log")); err != nil {
		t.Fatal(err)
	}
	wasAsked := make(chan struct{})
	for _, path := range paths {
		slow.On(path, fake.Await(wasAsked), sendTea)
	}
	quick.Otherwise(func(fake.Request) fake.Script {
		close(wasAsked)
		return fake.Script{sendTea}
	})
	if result := slow.feed(arguments{}); result.Checked != 5 || result.Problems != nil {
		t.Errorf("got %+v", result)
	}
}

func TestACommandChecksAtAnyOffset(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": "=> /new 2025-01-01 New\n" + jam})
	s.call.ForPerson = true
	s.expect(s.feed(arguments{Offset: 1}), summary{titles: "Jam", asked: "/log"})
}

func TestACallThatIsOutOfTimeStillListsWhatIsUnread(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": jam})
	if checked := s.feed(arguments{}); strings.Contains(checked.NextStep, "not reached") {
		t.Errorf("got %+v", checked)
	}
	s.call = callWithin(0)
	s.call.Budget = 8000
	late := s.feed(arguments{})
	s.expect(late, summary{titles: "Jam"})
	if late.Checked != 0 || late.NotReached != 1 || !strings.Contains(late.NextStep, "not reached") {
		t.Errorf("got %+v", late)
	}
}

func TestALogWhoseServerSaysSlowDownWasReached(t *testing.T) {
	s := startSiteOf(t, newApp(t), fake.Gemini, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": "44 600\r\n"})
	s.expect(s.feed(arguments{}), summary{asked: "/log", problem: "TEMPORARY_ERROR"})
}

func TestProgressCountsTheLogs(t *testing.T) {
	s := startSite(t, pages{"/a": tea, "/b": jam})
	s.follow("/a")
	s.follow("/b")
	for _, paths := range [][]string{nil, {"/a", "/b"}} {
		var progress [][2]int
		s.call.Progress = func(done, total int) { progress = append(progress, [2]int{done, total}) }
		s.feed(arguments{}, paths...)
		if !slices.Equal(progress, [][2]int{{1, 2}, {2, 2}}) {
			t.Errorf("for %v it is %v", paths, progress)
		}
	}
}
