package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

var siteRows = []wideRow{
	{"batch: Gopher, 5 posts of 2 KB", batchOfPosts(phlog)},
	{"batch: Gemini, 5 posts of 2 KB", batchOfPosts(gemlog)},
	{"search: Gopher, 50 pages of 2 KB", searchLog(phlog)},
	{"search: Gemini, 50 pages of 2 KB", searchLog(gemlog)},
	{"search: map, 50 pages of 2 KB", mapLog},
	{"feed: phlog, 500 entries", mergeFeeds(phlog, 1, 500)},
	{"feed: gemlog, 500 entries", mergeFeeds(gemlog, 1, 500)},
	{"feed: Atom, 500 entries", mergeFeeds(atom, 1, 500)},
	{"feed: 5 gemlogs of 50 entries", mergeFeeds(gemlog, 5, 50)},
}

// logFormat is a way to publish posts.
type logFormat struct {
	protocol fake.Protocol
	body     func(*corpus.Writer, int) string
	publish  func(*fake.Server, []corpus.Post) string
	// itemType comes before a post's path in its URL.
	itemType string
}

var (
	phlog  = logFormat{fake.Gopher, (*corpus.Writer).Text, corpus.Phlog, "/1"}
	gemlog = logFormat{fake.Gemini, (*corpus.Writer).Prose, corpus.Gemlog, ""}
	atom   = logFormat{fake.Gemini, (*corpus.Writer).Prose, corpus.Atom, ""}
)

// site is a log on a fake of its own.
type site struct {
	server *fake.Server
	index  string
	posts  []corpus.Post
	// urls are those of the posts.
	urls []string
	// answer is the URL of the one post, halfway down, that holds the clause.
	answer string
}

// clause is longer than a line, so hard-wrapped text always breaks it.
const clause = "the lessee shall return the brass sextant to the harbourmaster before the equinox"

func (f logFormat) serve(l *lab, posts, size int) site {
	server := l.fake(f.protocol)
	s := site{server: server, posts: l.write.Posts(posts, size, func(size int) string { return f.body(l.write, size) })}
	s.posts[posts/2].Body += corpus.Wrap("We agreed that " + clause + ".")
	s.index = f.publish(server, s.posts)
	for _, post := range s.posts {
		s.urls = append(s.urls, server.URL(f.itemType+post.Path()))
	}
	s.answer = s.urls[posts/2]
	return s
}

func batchOfPosts(format logFormat) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		s := format.serve(l, 5*scale, 2000)
		return workload{settings: oneDownload, tools: func(c *client) {
			for i, result := range c.fetchBatch(s.urls) {
				requirePhrase(result.text, s.posts[i].Body)
			}
		}}
	}
}

// pages counts the index too.
func (s site) pages() int {
	return len(s.posts) + 1
}

// search reads the whole site in one call, whatever the library has of it.
func (s site) search(c *client) {
	arguments := call.Arguments{URL: s.index, Query: strconv.Quote(clause), MaxPages: s.pages(), Refresh: true}
	result := use[model.Search](c, "smolnet_search", arguments)
	requireCount("pages read", result.PagesRead, s.pages())
	require(len(result.Hits) == 1 && result.Hits[0].URL == s.answer, "the hits are %v, want %s", result.Hits, s.answer)
}

func searchLog(format logFormat) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		s := format.serve(l, 50*scale-1, 2000)
		return workload{settings: target.Merge(defaults, uncached), tools: s.search, command: func(t *terminal) {
			printed := t.run("search", s.index, strconv.Quote(clause), "--refresh", "--max-pages", strconv.Itoa(s.pages()))
			requirePhrase(printed, s.answer)
		}}
	}
}

func mapLog(l *lab, scale int) workload {
	s := phlog.serve(l, 50*scale-1, 2000)
	return workload{
		settings: oneDownload,
		tools: func(c *client) {
			arguments := call.Arguments{URL: s.index, MaxPages: s.pages(), Refresh: true}
			result := use[model.SiteMap](c, "smolnet_search", arguments)
			requireCount("pages", len(result.Pages), s.pages())
		},
		command: func(t *terminal) {
			printed := t.run("search", s.index, "--refresh", "--max-pages", strconv.Itoa(s.pages()))
			requireCount("posts", strings.Count(printed, s.index+"20"), len(s.posts))
		},
	}
}

// mergeFeeds scales the entries of one log, or else the number of logs.
func mergeFeeds(format logFormat, logs, entries int) func(*lab, int) workload {
	const listed = 30
	return func(l *lab, scale int) workload {
		logs, entries := logs, entries
		if logs == 1 {
			entries *= scale
		} else {
			logs *= scale
		}
		var urls, dates []string
		for range logs {
			s := format.serve(l, entries, 0)
			urls, dates = append(urls, s.index), append(dates, s.posts[0].Date)
		}
		newest := slices.Max(dates)
		return workload{
			settings: target.Merge(defaults, uncached),
			tools: func(c *client) {
				feed := use[model.Feed](c, "smolnet_feed", call.Arguments{URLs: urls})
				requireCount("entries listed", len(feed.Entries), listed)
				requireCount("entries left out", feed.Omitted, logs*entries-listed)
				requirePhrase(feed.Entries[0].Date, newest)
			},
			command: func(t *terminal) { requirePhrase(t.run(append([]string{"feed"}, urls...)...), newest) },
		}
	}
}
