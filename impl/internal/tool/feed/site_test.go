package feed_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// Pages and replies of a Spartan site, which has gemtext without the cost of TLS.
const (
	tea  = "=> /tea 2024-01-02 Tea\n"
	jam  = "=> /jam 2023-06-01 Jam\n"
	note = "## 2024-01-03 Note\n"
	file = "=> a.txt a.txt   2022-Jan-01 09:30\n"
	gone = "4 Gone\r\n"
	busy = "5 Busy\r\n"
)

// pages holds gemtext by its path, or a whole reply if that has a header.
type pages map[string]string

type arguments = model.FeedArguments

func atom(children ...string) string {
	return "2 application/atom+xml\r\n<feed>" + strings.Join(children, "") + "</feed>"
}

func item(day, title, link string) string {
	return fmt.Sprintf(`<entry><updated>%s</updated><title>%s</title><link href="%s"/></entry>`, day, title, link)
}

// numbered repeats a line with each number from 1.
func numbered(format string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format, i+1)
	}
	return lines.String()
}

// newApp returns one whose sites get a request for each page that it reads, and no other.
func newApp(t *testing.T, changes ...func(*settings.Settings)) *app.App {
	t.Helper()
	return apptest.New(t, func(s *settings.Settings) {
		s.GopherMCP.LibraryPath = library.InMemory
		for _, prefix := range []*settings.FetchSettings{&s.Gopher.FetchSettings, &s.Gemini.FetchSettings} {
			prefix.CacheEnabled = false
			prefix.RespectRobotsTxt = false
		}
		for _, change := range changes {
			change(s)
		}
	})
}

// withTurns allows a host so many requests. The next would have to wait beyond any deadline.
func withTurns(turns int) func(*settings.Settings) {
	return func(s *settings.Settings) {
		s.Gopher.RequestsPerMinute = 0.1
		s.Gopher.RequestBurst = turns
	}
}

// site is a fake server, with the app that reads it and the call that it does so in.
type site struct {
	*fake.Server
	t        *testing.T
	protocol fake.Protocol
	app      *app.App
	call     tool.Call
	// asked are the paths that the last feed call requested.
	asked []string
}

func startSite(t *testing.T, content pages, changes ...func(*settings.Settings)) *site {
	t.Helper()
	return startSiteOf(t, newApp(t, changes...), fake.Spartan, content)
}

func startSiteOf(t *testing.T, a *app.App, protocol fake.Protocol, content pages) *site {
	t.Helper()
	s := &site{Server: apptest.Site(t, protocol), t: t, protocol: protocol, app: a, call: callWithin(time.Minute)}
	s.publish(content)
	return s
}

func (s *site) publish(content pages) {
	for path, reply := range content {
		if !strings.Contains(reply, "\r\n") {
			reply = s.protocol.Header("text/gemini") + reply
		}
		s.Serve(path, reply)
	}
}

// feed lists the logs at the paths, or else those that are followed.
func (s *site) feed(args arguments, paths ...string) *model.Feed {
	s.t.Helper()
	args.Limit = cmp.Or(args.Limit, 30)
	for _, path := range paths {
		args.URLs = append(args.URLs, s.URL(path))
	}
	before := len(s.Paths())
	result, err := s.app.Feeds.Feed(s.t.Context(), s.call, args)
	if err != nil {
		s.t.Fatal(err)
	}
	s.asked = s.Paths()[before:]
	return result
}

func (s *site) follow(path string) *model.LibraryUpdate {
	s.t.Helper()
	update, err := s.app.Feeds.Follow(s.t.Context(), s.call, s.URL(path))
	if err != nil {
		s.t.Fatal(err)
	}
	return update
}

// summary is a result and the requests behind it. Each list has spaces between its items, and paths for URLs.
type summary struct {
	titles, asked string
	// These are used, other_links and archives_not_read.
	used, others, notRead string
	// problem is the code of the problem, or else its message.
	problem string
}

func (s *site) paths(urls []string) string {
	return strings.ReplaceAll(strings.Join(urls, " "), s.URL(""), "")
}

func titlesOf(result *model.Feed) string {
	var titles []string
	for _, entry := range result.Entries {
		titles = append(titles, entry.Title)
	}
	return strings.Join(titles, " ")
}

func (s *site) expect(result *model.Feed, want summary) {
	s.t.Helper()
	got := summary{titles: titlesOf(result), asked: s.paths(s.asked)}
	for _, source := range result.Feeds {
		got.used += s.paths(source.Used)
		got.others += s.paths(source.OtherLinks)
		got.notRead += s.paths(source.ArchivesNotRead)
	}
	for _, problem := range result.Problems {
		got.problem += cmp.Or(string(problem.Code), problem.Message)
	}
	if got != want {
		s.t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func failedPages(count int, first model.Code) string {
	return fmt.Sprintf("Pages of it that failed: %d. The first gave %s.", count, first)
}

// A listing is a call for one URL. That is the first which it should ask for.
type listing struct {
	rule  string
	pages pages
	args  arguments
	want  summary
}

func testListings(t *testing.T, listings []listing) {
	a := newApp(t)
	for _, l := range listings {
		t.Run(l.rule, func(t *testing.T) {
			s := startSiteOf(t, a, fake.Spartan, l.pages)
			s.expect(s.feed(l.args, strings.Fields(l.want.asked)[0]), l.want)
		})
	}
}
