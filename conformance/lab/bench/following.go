package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// followedLogs times the check of 200 logs by a new process, which has read no robots.txt and cached no page.
func (b *bench) followedLogs(protocol fake.Protocol) func(*lab) []figure {
	const hosts, posts, latency = 100, 30, 200 * time.Millisecond
	paths := []string{"/a/", "/b/"}
	polite := target.Merge(
		defaults,
		target.Both("REQUESTS_PER_MINUTE", target.Unset),
		target.Both("RESPECT_ROBOTS_TXT", target.Unset),
	)
	return func(l *lab) []figure {
		if runtime.GOOS == "darwin" {
			return []figure{{"macOS has one loopback address", absent, absent}}
		}
		home := l.home()
		follower := l.spawn(b.subject, home, defaults)
		for i := range hosts {
			server := l.fakeAt(protocol, fmt.Sprintf("127.0.0.%d", i+1))
			for _, path := range paths {
				url, index := datedIndex(protocol, server, path, posts)
				server.Serve(path, index)
				use[model.LibraryUpdate](follower, "smolnet_library_update", call.Arguments{Action: "follow", URL: url})
				_, index = datedIndex(protocol, server, path, posts+1)
				server.On(path, fake.Delay(latency), fake.Send(index))
			}
			server.Otherwise(func(fake.Request) fake.Script {
				return fake.Script{fake.Delay(latency), fake.Send(noSuchPage(protocol))}
			})
		}

		c := l.spawn(b.subject, home, polite)
		took := c.time(func() {
			feed := use[model.Feed](c, "smolnet_feed", call.Arguments{})
			requireCount("feeds checked", feed.Checked, hosts*len(paths))
			require(feed.Problems == nil, "there are problems: %.300v", fmt.Sprint(feed.Problems))
			requireCount("unread posts", len(feed.Entries)+feed.Omitted, hosts*len(paths))
		})
		return []figure{timeUnder("time", took, 8*time.Second)}
	}
}

// datedIndex returns the URL and the reply of a log with one post a day.
func datedIndex(protocol fake.Protocol, server *fake.Server, path string, posts int) (url, reply string) {
	url = server.URL("/1" + path)
	if protocol == fake.Gemini {
		url = server.URL(path)
		reply = corpus.GemtextHeader
	}
	for day := range posts {
		date := time.Date(2024, time.January, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		if protocol == fake.Gemini {
			reply += fmt.Sprintf("=> %d.gmi %s A post\n", day, date)
		} else {
			reply += fmt.Sprintf("0%s A post\t%s%d.txt\t%s\t%d\r\n", date, path, day, server.Host, server.Port)
		}
	}
	return url, reply
}

func noSuchPage(protocol fake.Protocol) string {
	if protocol == fake.Gemini {
		return "51 Not found\r\n"
	}
	return "3Not found\t\terror.invalid\t1\r\n.\r\n"
}
