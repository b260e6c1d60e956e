package feed_test

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestACallGivesTenThousandEntriesAndCountsTheRestInRange(t *testing.T) {
	s := startSite(t, pages{"/log": numbered("=> /%d 2024-01-02 A\n", 20_001) + jam})
	got := s.feed(arguments{Since: "2024", Limit: 10_001}, "/log")
	if len(got.Entries) != 10_000 || got.Omitted != 10_001 || got.NextOffset != 10_000 {
		t.Errorf("got %d entries, %d omitted, and the next offset %d", len(got.Entries), got.Omitted, got.NextOffset)
	}
}

func TestAnOffsetIsBelowTwentyThousand(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	want := &model.Feed{Entries: []model.Entry{}}
	if got := s.feed(arguments{Offset: 19_999}, "/log"); !reflect.DeepEqual(got, want) {
		t.Errorf("offset 19999 gives %+v", got)
	}
	_, err := s.app.Feeds.Feed(t.Context(), s.call, arguments{URLs: []string{s.URL("/log")}, Offset: 20_000, Limit: 1})
	if !fault.Has(err, model.CodeInvalidRequest) {
		t.Errorf("offset 20000 gives %v", err)
	}
}

func TestEntriesOfOneDayAreInTheOrderOfTheURLs(t *testing.T) {
	s := startSite(t, pages{"/a": "=> /1 2024-01-02 One\n=> /2 2024-01-02 Two\n", "/b": tea + "=> /1 2024-01-02 Uno\n"})
	for want, paths := range map[string][]string{"One Two Tea Uno": {"/a", "/b"}, "Tea Uno One Two": {"/b", "/a"}} {
		if got := titlesOf(s.feed(arguments{}, paths...)); got != want {
			t.Errorf("%s give %s", paths, got)
		}
	}
}

func TestTwoSpellingsOfALogListEachEntryOnce(t *testing.T) {
	for want, page := range map[string]string{"Note": note, "Tea": "=> /teaSLASH 2024-01-02 Tea\n"} {
		s := startSite(t, pages{
			"/log":  strings.ReplaceAll(page, "SLASH", ""),
			"/log/": strings.ReplaceAll(page, "SLASH", "/"),
		})
		if got := titlesOf(s.feed(arguments{}, "/log", "/log/")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAQueryIsShownOnlyWhereAnEntryNeedsIt(t *testing.T) {
	s := startSiteOf(t, newApp(t), fake.Gemini, pages{
		"/mixed": "20 text/xml\r\n<feed>" + item("2024-01-02", "Tea", "/tea") + item("2024-01-01", "Note", "") + "</feed>",
		"/moved": "30 /tiny\r\n", "/tiny": note + "## 03/04/2024 A\n", "/empty": "Prose.\n",
	})
	for path, want := range map[string]string{
		"/mixed?q": "/tea /mixed?q /mixed?q /mixed?q",
		"/moved?q": "/tiny /moved /moved",
		"/tiny?q":  "/tiny?q /tiny?q /tiny?q",
	} {
		result := s.feed(arguments{}, path)
		var urls []string
		for _, entry := range result.Entries {
			urls = append(urls, entry.URL, entry.Feed)
		}
		for _, problem := range result.Problems {
			urls = append(urls, problem.URL)
		}
		if got := s.paths(urls); got != want || result.Feeds != nil {
			t.Errorf("%s gives %s and %v", path, got, result.Feeds)
		}
	}

	s.publish(pages{"/log": tea})
	if got := s.feed(arguments{}, "/log?a", "/log?b").Entries; len(got) != 1 || got[0].Feed != s.URL("/log?a") {
		t.Errorf("got %+v", got)
	}

	unusable := "https://web.invalid/"
	problems := s.feed(arguments{URLs: []string{unusable + "?q"}}, "/empty?a", "/empty?b").Problems
	if len(problems) != 3 || problems[0].URL != unusable || problems[1].URL != s.URL("/empty") {
		t.Errorf("got %+v", problems)
	}
}

func TestWhatWasLeftOutIsCountedOverAllPages(t *testing.T) {
	const doubtful = "2020-01-02 Moved\n2020-01-01 Opened\n=> a 03/04/2024 A\n=> b 2024-02-30 B\n"
	s := startSite(t, pages{
		"/log/":  tea + doubtful + "=> /2023/ 2023\n",
		"/2023/": jam + doubtful + "=> c 2024-02-31 C\n",
	})
	want := []model.FeedProblem{{
		URL: s.URL("/log/"),
		Message: "Entries left out because the order of day, month and year in their dates is ambiguous: 2. " +
			"Entries left out because they have no readable date: 3. " +
			"Lines that start with a date, but were not taken for entries: 4.",
		LeftOut: []string{s.URL("/log/a"), s.URL("/log/b"), s.URL("/2023/a")},
	}}
	if got := s.feed(arguments{}, "/log/").Problems; !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

const brokenOff = "The XML breaks off; only the entries before that were read."

func TestOnlyXMLGivesEntriesFromAReplyThatIsCutShort(t *testing.T) {
	padding := strings.Repeat("\n", 2000)
	s := startSite(t, pages{
		"/atom": atom(`<link rel="next" href="/old"/>`, item("2024-01-02", "Tea", "/tea")) + padding,
		"/old":  atom(item("2023-06-01", "Jam", "/jam")),
		"/log":  tea + padding,
	}, func(s *settings.Settings) { s.Gopher.MaxResponseSize = 1024 })
	s.expect(s.feed(arguments{}, "/atom"), summary{titles: "Tea Jam", asked: "/atom /old", problem: brokenOff})
	if result := s.feed(arguments{}, "/log"); len(result.Entries) > 0 || result.Problems[0].Code == "" {
		t.Errorf("got %+v", result)
	}
}

func TestEachPostWithoutAnExcerptHasItsReason(t *testing.T) {
	s := startSite(t, pages{
		"/log":  numbered("=> /%d 2024-01-02 A\n", 3) + "=> /a.zip 2024-01-02 A\n=> spartan://a:99999/ 2024-01-02 A\n",
		"/1":    "# A\nHot.\n",
		"/2":    gone,
		"/3":    "2 application/octet-stream\r\n\x00\x01",
		"/atom": atom(`<entry><updated>2024-01-01</updated><link href="https://web.invalid/"/><summary>Cold.</summary></entry>`),
	})
	var got []string
	for _, entry := range s.feed(arguments{ExcerptChars: 100}, "/log", "/atom").Entries {
		got = append(got, entry.Excerpt+"|"+entry.NoExcerpt)
	}
	want := []string{"Hot.|", "|PERMANENT_ERROR", "|not text", "|not requested", "|INVALID_REQUEST", "Cold.|"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEntryHasNoExcerptUnlessOneIsAskedFor(t *testing.T) {
	s := startSite(t, pages{"/tiny": "# Tiny\n## 2024-01-02 10:30 Tea\nHot.\n"})
	want := []model.Entry{
		{Date: "2024-01-02T10:30:00+00:00", Title: "Tea", URL: s.URL("/tiny"), Feed: s.URL("/tiny"), Offset: len("# Tiny\n")},
	}
	if got := s.feed(arguments{}, "/tiny").Entries; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestNoPostIsRequestedWhoseExcerptWouldNotFit(t *testing.T) {
	s := startSite(t, pages{"/log": numbered("=> /%d 2024-01-02 A\n", 9)})
	s.call.Budget = 5000
	result := s.feed(arguments{ExcerptChars: 2000}, "/log")
	if len(s.asked) != 3 || len(result.Entries) != 2 || result.Omitted != 7 || result.NextOffset != 2 {
		t.Errorf("got %+v from %s", result, s.asked)
	}
}

func TestAnExcerptThatTheLogHoldsTakesOnlyItsOwnRoom(t *testing.T) {
	s := startSite(t, pages{"/tiny": numbered("## 2024-01-0%d\nHot.\n", 9)})
	s.call.Budget = 5000
	if result := s.feed(arguments{ExcerptChars: 2000}, "/tiny"); len(result.Entries) != 9 {
		t.Errorf("got %+v", result)
	}
}

func TestNoLogIsReadAfterTheDeadline(t *testing.T) {
	s := startSite(t, nil)
	s.On("/log", fake.HoldOpen())
	s.call = callWithin(0)
	if result := s.feed(arguments{}, "/log"); !strings.Contains(result.Problems[0].Message, "time ran out") {
		t.Errorf("got %+v", result)
	}
}

func TestAdviceOnPostsThatGotNoTurnIsGivenOnce(t *testing.T) {
	s := startSite(t, pages{"/log": tea + jam}, withTurns(1))
	result := s.feed(arguments{ExcerptChars: 100}, "/log")
	if result.Entries[1].NoExcerpt != "not reached in time" || strings.Count(result.NextStep, "ask again") != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestTheNewCertificatesOfALogAndOfAPostAreMentioned(t *testing.T) {
	a := newApp(t)
	other := startSiteOf(t, a, fake.Gemini, pages{"/tea": "Hot.\n"})
	s := startSiteOf(t, a, fake.Gemini, pages{"/log": "=> " + other.URLAt("localhost", "/tea") + " 2024-01-02 Tea\n"})
	warning := s.feed(arguments{ExcerptChars: 100}, "/log").TOFUWarning
	if !strings.HasPrefix(warning, s.Host) || !strings.Contains(warning, " localhost") {
		t.Errorf("got %q", warning)
	}
}

func TestANewCertificateIsMentionedThoughItBroughtNoPage(t *testing.T) {
	a := newApp(t)
	for _, reply := range []string{"10 Who?\r\n", "51 Gone\r\n"} {
		if result := startSiteOf(t, a, fake.Gemini, pages{"/": reply}).feed(arguments{}, "/"); result.TOFUWarning == "" {
			t.Errorf("%q gives %+v", reply, result)
		}
	}
}

func TestLongURLsLeaveRoomForEntries(t *testing.T) {
	long := "/" + strings.Repeat("a", 900)
	s := startSite(t, pages{"/": "=> " + long + " Gemlog\n", long: "=> " + long + "/tea 2024-01-02 Tea\n"})
	s.call.Budget = 2000
	result := s.feed(arguments{}, long)
	entry := result.Entries[0]
	for _, url := range []string{entry.URL, entry.Feed, s.follow(long).Feed.URL, s.follow("/").Feed.Used[0]} {
		if len(url) > 600 {
			t.Errorf("got %s", url)
		}
	}
}

func TestASlowHostHoldsUpNoOthersPosts(t *testing.T) {
	slow := startSite(t, nil)
	quick := startSiteOf(t, slow.app, fake.Spartan, nil)
	slow.publish(pages{
		"/log": numbered("=> /%d 2024-01-02 A\n", 32) + "=> " + quick.URLAt("localhost", "/jam") + " 2023-06-01 Jam\n",
	})
	prose := fake.Send(fake.Spartan.Header("text/plain") + "Hot.\n")
	wasAsked := make(chan struct{})
	slow.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Await(wasAsked), prose} })
	quick.Otherwise(func(fake.Request) fake.Script {
		close(wasAsked)
		return fake.Script{prose}
	})
	result := slow.feed(arguments{ExcerptChars: 100, Limit: 33}, "/log")
	wasMissed := func(entry model.Entry) bool { return entry.Excerpt != "Hot." }
	if len(result.Entries) != 33 || slices.ContainsFunc(result.Entries, wasMissed) {
		t.Errorf("got %+v", result.Entries)
	}
}

func TestALargeLogWaitsForTheMemoryOfItsEntries(t *testing.T) {
	s := startSite(t, pages{"/log": tea + strings.Repeat("a", 1<<20)})
	other := s.app.Loader.Memory.Work.NewPass()
	if err := other.Reserve(t.Context(), 5<<20); err != nil {
		t.Fatal(err)
	}
	var hasWaited, hasEnded atomic.Bool
	go func() {
		defer other.Release()
		for !hasWaited.Load() && !hasEnded.Load() {
			runtime.Gosched()
			hasWaited.Store(other.IsInTheWay())
		}
	}()
	defer hasEnded.Store(true)
	if titles := titlesOf(s.feed(arguments{}, "/log")); titles != "Tea" || !hasWaited.Load() {
		t.Errorf("got %q, after a wait: %t", titles, hasWaited.Load())
	}
}

func TestLargePagesGiveBackTheirMemory(t *testing.T) {
	// Each needs the one place that the gate has for more than 4 MiB.
	large := strings.Repeat("a", 2<<20+1000) + "\n"
	s := startSite(t, pages{"/log": tea + jam + large, "/tea": "Hot.\n" + large, "/jam": "Sweet.\n" + large})
	result := s.feed(arguments{ExcerptChars: 10}, "/log")
	if len(result.Entries) != 2 || result.Entries[0].Excerpt == "" || result.Entries[1].Excerpt == "" {
		t.Errorf("got %+v", result)
	}
}
