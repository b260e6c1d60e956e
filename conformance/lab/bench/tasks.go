package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// routes are two ways to one answer. Each stops as soon as it has the answer, and fails without it.
// What is sought lies halfway through, where it does on average.
type routes struct {
	fetch, smolnet func(*client)
}

var tasks = []struct {
	name    string
	prepare func(*lab) routes
}{
	{"Find a clause in a 320 KB text", findClause},
	{"Read one section of a 100 KB page", readSection},
	{"Read a 4 KB post made of info lines", readPost},
	{"Search a phlog of 300 posts", searchPhlog},
	{"Map a hole of 105 pages", mapHole},
	{"See what is new on five logs", seeNews},
}

// fetchUntil reads a page window by window, up to the one that completes the phrase.
func fetchUntil(url, phrase string) func(*client) {
	return func(c *client) {
		found := func(text string) bool { return holds(text, phrase) }
		requirePhrase(c.readOn(c.fetch(call.Arguments{URL: url}), found).text, phrase)
	}
}

func readFor(arguments call.Arguments, phrase string) func(*client) {
	return func(c *client) { requirePhrase(shown(c.read(arguments)), phrase) }
}

func findClause(l *lab) routes {
	hole := l.fake(fake.Gopher)
	hole.Serve("/lease.txt", l.write.Text(160_000)+corpus.Wrap("We agreed that "+clause+".")+l.write.Text(160_000))
	url := hole.URL("/0/lease.txt")
	return routes{fetchUntil(url, clause), readFor(call.Arguments{URL: url, Find: "return the brass sextant"}, clause)}
}

func readSection(l *lab) routes {
	capsule, section := l.fake(fake.Gemini), l.write.Prose(700)
	capsule.Serve("/guide.gmi", corpus.GemtextHeader+l.write.Sections(50_000)+"## Mooring fees\n\n"+section+l.write.Sections(50_000))
	url := capsule.URL("/guide.gmi")
	return routes{fetchUntil(url, section), readFor(call.Arguments{URL: url, Section: "Mooring fees"}, section)}
}

func readPost(l *lab) routes {
	s := phlog.serve(l, 1, 4000)
	return routes{fetchUntil(s.answer, s.posts[0].Body), readFor(call.Arguments{URL: s.answer}, s.posts[0].Body)}
}

func searchPhlog(l *lab) routes {
	// Four posts of this size fit in one batch's result budget.
	const size, batch = 2500, 4
	s := phlog.serve(l, 300, size)
	return routes{
		fetch: func(c *client) {
			for index := c.fetch(call.Arguments{URL: s.index}); ; index = c.fetch(call.Arguments{URL: s.index, Offset: index.next}) {
				for urls := range slices.Chunk(index.links, batch) {
					for _, post := range c.fetchBatch(urls) {
						if holds(c.readToEnd(post).text, clause) {
							return
						}
					}
				}
				require(index.next != 0, "no post holds the clause")
			}
		},
		smolnet: func(c *client) {
			for arguments := (call.Arguments{URL: s.index, Query: `"return the brass sextant"`}); ; {
				result := use[model.Search](c, "smolnet_search", arguments)
				if len(result.Hits) > 0 {
					require(result.Hits[0].URL == s.answer, "the hit is %s, want %s", result.Hits[0].URL, s.answer)
					requirePhrase(result.Hits[0].Snippet, clause)
					return
				}
				require(result.Cursor != "", "the search ended without a hit")
				arguments.Cursor = result.Cursor
			}
		},
	}
}

func requireAll(urls, found []string) {
	for _, url := range urls {
		require(slices.Contains(found, url), "%s is not among the %d URLs found", url, len(found))
	}
}

// mapHole lets the fetch route read only the menus, since their links name every text.
func mapHole(l *lab) routes {
	hole, top := l.fake(fake.Gopher), corpus.Info(l.write.Text(600))
	var pages []string
	for range 8 {
		folder, menu := fmt.Sprintf("/shelf-%d/", len(pages)), corpus.Info(l.write.Text(300))
		for i := range 12 {
			selector := fmt.Sprintf("%snote-%d.txt", folder, i)
			hole.Serve(selector, l.write.Text(3000))
			menu += corpus.Item(hole, '0', l.write.Title(), selector)
			pages = append(pages, hole.URL("/0"+selector))
		}
		hole.Serve(folder, menu+corpus.Terminator)
		top += corpus.Item(hole, '1', l.write.Title(), folder)
		pages = append(pages, hole.URL("/1"+folder))
	}
	hole.Serve("/", top+corpus.Terminator)
	root := hole.URL("/1/")
	return routes{
		fetch: func(c *client) {
			found := c.readToEnd(c.fetch(call.Arguments{URL: root})).links
			for _, menu := range c.fetchBatch(found) {
				found = append(found, c.readToEnd(menu).links...)
			}
			requireAll(pages, found)
		},
		smolnet: func(c *client) {
			var found []string
			for arguments := (call.Arguments{URL: root}); ; {
				result := use[model.SiteMap](c, "smolnet_search", arguments)
				for _, page := range result.Pages {
					found = append(found, page.URL)
				}
				if arguments.Cursor = result.Cursor; arguments.Cursor == "" {
					break
				}
			}
			requireAll(pages, found)
		},
	}
}

// seeNews lets the fetch route read each index only as far as its first old entry.
func seeNews(l *lab) routes {
	const since = "2026-06-20"
	var logs []site
	var indexes, news []string
	for _, format := range []logFormat{phlog, phlog, gemlog, gemlog, atom} {
		logs = append(logs, format.serve(l, 60, 0))
	}
	firstOld := map[string]string{}
	for _, s := range logs {
		fresh := slices.IndexFunc(s.posts, func(post corpus.Post) bool { return post.Date < since })
		indexes, news = append(indexes, s.index), append(news, s.urls[:fresh]...)
		firstOld[s.index] = s.posts[fresh].Date
	}
	return routes{
		fetch: func(c *client) {
			var seen strings.Builder
			for _, index := range slices.Concat(c.fetchBatch(indexes[:2]), c.fetchBatch(indexes[2:])) {
				index = c.readOn(index, func(text string) bool { return strings.Contains(text, firstOld[index.url]) })
				fmt.Fprintln(&seen, index.text, index.links)
			}
			for _, url := range news {
				requirePhrase(seen.String(), url)
			}
		},
		smolnet: func(c *client) {
			var found []string
			for _, entry := range use[model.Feed](c, "smolnet_feed", call.Arguments{URLs: indexes, Since: since}).Entries {
				found = append(found, entry.URL)
			}
			requireAll(news, found)
			requireCount("entries", len(found), len(news))
		},
	}
}
