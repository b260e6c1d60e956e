package main

import (
	"bytes"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// figure is one measurement beside its goal.
type figure struct {
	what, value, goal string
}

func timeUnder(what string, took, goal time.Duration) figure {
	return figure{what, millis(took), judged("under "+goal.String(), took < goal)}
}

func ratioAtMost(what string, value, goal ratio) figure {
	return figure{what, value.String(), judged("at most "+goal.String(), value <= goal)}
}

func (b *bench) goals() {
	results := newTable("Single goals", "Work", "Measure", "Figure", "Goal")
	for _, row := range []struct {
		name    string
		measure func(*lab) []figure
	}{
		{"Gopher batch of 16 hosts that each take 200 ms", b.slowHosts(fake.Gopher, "/0/", "")},
		{"Gemini batch of 16 hosts that each take 200 ms", b.slowHosts(fake.Gemini, "/", corpus.GemtextHeader)},
		{"`find` in a cached 16 MiB English text", b.findInCached(english)},
		{"`find` in a cached 16 MiB CJK text", b.findInCached(japanese)},
		{"Search 500 Gopher pages of 20 KB", b.longSearch(phlog, time.Second)},
		{"Search 500 Gemini pages of 20 KB", b.longSearch(gemlog, 2*time.Second)},
		{"A second question about 1,000 Gopher pages, after a restart", b.secondQuestion(phlog)},
		{"A second question about 1,000 Gemini pages, after a restart", b.secondQuestion(gemlog)},
		{"Check 200 followed phlogs on 100 hosts that each take 200 ms", b.followedLogs(fake.Gopher)},
		{"Check 200 followed gemlogs on 100 hosts that each take 200 ms", b.followedLogs(fake.Gemini)},
		{"A known host among the pins", b.knownHost},
		{"A new host among the pins", b.newHost},
		{"64 HTTP clients, each fetching an 8-item menu", b.crowd},
	} {
		b.row(row.name, func(l *lab) {
			for _, f := range row.measure(l) {
				results.add(row.name, f.what, f.value, f.goal)
			}
		})
	}
}

func (b *bench) slowHosts(protocol fake.Protocol, path, header string) func(*lab) []figure {
	return func(l *lab) []figure {
		if runtime.GOOS == "darwin" {
			return []figure{{"macOS has one loopback address", absent, absent}}
		}
		var urls []string
		for i := range 16 {
			server := l.fakeAt(protocol, fmt.Sprintf("127.0.0.%d", i+1))
			server.On("/", fake.Delay(200*time.Millisecond), fake.Send(header+l.write.Text(500)+lastWords+"\n"))
			urls = append(urls, server.URL(path))
		}
		// Each trial has a new home, so every Gemini host is also pinned for the first time.
		trial := func() time.Duration {
			return b.overStdio(l, workload{settings: defaults, tools: func(c *client) {
				for _, result := range c.fetchBatch(urls) {
					requirePhrase(result.text, lastWords)
				}
			}})()
		}
		return []figure{timeUnder("time", b.medians(trial)[0], 500*time.Millisecond)}
	}
}

func (b *bench) findInCached(serve source) func(*lab) []figure {
	return func(l *lab) []figure {
		trial := func(size int) func() time.Duration {
			url, c := serve(l, size).url, l.spawn(b.subject, l.home(), defaults)
			return func() time.Duration {
				// A new download each time, so that nothing left by an earlier find can help.
				c.read(call.Arguments{URL: url, Refresh: true})
				return c.time(func() {
					result := c.read(call.Arguments{URL: url, Find: lastWords})
					require(result.CacheAgeSeconds != nil, "the text was not cached")
					requirePhrase(shown(result), lastWords)
				})
			}
		}
		medians := b.medians(trial(longSize), trial(10*longSize))
		return []figure{
			timeUnder("time", medians[1], 300*time.Millisecond),
			ratioAtMost("growth from 1.6 MiB", ratioOf(medians[1], medians[0]), maxGrowth),
		}
	}
}

func (b *bench) longSearch(format logFormat, goal time.Duration) func(*lab) []figure {
	const maxMemory = 100e6
	return func(l *lab) []figure {
		s, peak := format.serve(l, 499, 20_000), 0
		// A new process each time: the cache is on, as it is for a user, and empty.
		medians := b.medians(func() time.Duration {
			c := l.spawn(b.subject, l.home(), defaults)
			defer c.server.Kill()
			took := c.time(func() { s.search(c) })
			peak = max(peak, c.usage().Peak)
			return took
		})
		return []figure{
			timeUnder("time", medians[0], goal),
			{"peak memory", megabytes(peak), judged("under "+megabytes(maxMemory), peak < maxMemory)},
		}
	}
}

// amongPins times a visit with 10 pins in the store, and with 10,000.
func (b *bench) amongPins(l *lab, visit func(*client)) (few, many time.Duration) {
	trial := func(pins int) func() time.Duration {
		return b.overStdio(l, workload{settings: oneDownload, furnish: withPins(pins), tools: visit})
	}
	medians := b.medians(trial(10), trial(10_000))
	return medians[0], medians[1]
}

func (b *bench) knownHost(l *lab) []figure {
	few, many := b.amongPins(l, servedGemtext(1000)(l).fetch)
	return []figure{
		{"10 pins", millis(few), absent},
		{"10,000 pins", millis(many), absent},
		// The goal is the same cost. The rest is room for noise.
		ratioAtMost("ratio", ratioOf(many, few), 1.2),
	}
}

func (b *bench) newHost(l *lab) []figure {
	few, many := b.amongPins(l, func(c *client) {
		result := use[model.GeminiGemtext](c, "gemini_fetch", call.Arguments{URL: servedGemtext(1000)(l).url})
		require(result.RequestInfo.TOFUWarning.Get() != "", "a first visit was not reported as one")
	})
	return []figure{{"10 pins", millis(few), absent}, timeUnder("10,000 pins", many, 40*time.Millisecond)}
}

func (b *bench) crowd(l *lab) []figure {
	const sessions, calls = 64, 5
	listener := l.listen(b.subject, l.home(), target.Merge(defaults, uncached))
	hole := l.fake(fake.Gopher)
	menu := l.write.Menu(hole, 8)
	hole.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(menu)} })
	var clients []*client
	for range sessions {
		clients = append(clients, l.dial(listener))
	}

	var waits timings
	trial := func(calls int) func() time.Duration {
		return func() time.Duration {
			var took time.Duration
			var replies [][]byte
			took, waits, replies = fetchTogether(clients, hole, calls)
			for _, reply := range replies {
				requireCount("items", len(must(call.Decode[model.GopherMenu](succeeded(reply))).Items), 8)
			}
			return took
		}
	}
	medians := b.medians(trial(calls), trial(10*calls))
	return []figure{
		{"calls a second", grouped(int(sessions * 10 * calls / medians[1].Seconds())), absent},
		{"median wait", millis(waits.median()), absent},
		{"p99 wait", millis(waits.percentile(99)), absent},
		{"peak memory", megabytes(clients[0].usage().Peak), absent},
		ratioAtMost("growth from 5 to 50 calls each", ratioOf(medians[1], medians[0]), maxGrowth),
	}
}

// fetchTogether has all clients call at once, each for a URL of its own so that no download is shared.
func fetchTogether(clients []*client, hole *fake.Server, calls int) (took time.Duration, waits timings, replies [][]byte) {
	var lines [][]byte
	for i, c := range clients {
		for range calls {
			lines = append(lines, c.encodeCall("gopher_fetch", call.Arguments{URL: hole.URL(fmt.Sprint("/1/", i))}))
		}
	}
	waits, replies = make(timings, len(lines)), make([][]byte, len(lines))
	var running errgroup.Group
	start := time.Now()
	for i, c := range clients {
		running.Go(func() error {
			for n := i * calls; n < (i+1)*calls; n++ {
				sent := time.Now()
				reply, err := c.wire.send(lines[n], true)
				if err != nil {
					return err
				}
				waits[n], replies[n] = time.Since(sent), bytes.Clone(reply)
			}
			return nil
		})
	}
	check(running.Wait())
	return time.Since(start), waits, replies
}
