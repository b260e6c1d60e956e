package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

const (
	sideWarmUp = 20
	// sideRounds is the fewest calls that have a 99th percentile.
	sideRounds  = 100
	startRounds = 7
)

// fetchRow is one call that two servers answer in turn.
type fetchRow struct {
	name string
	// goal is how many times faster than the Python server 0.5.1 the subject should be.
	goal   ratio
	cached bool
	serve  func(*lab) served
}

// served is a page on a fake, with what a complete result holds.
type served struct {
	from      *fake.Server
	tool, url string
	content   string
}

var fetchRows = []fetchRow{
	{name: "Cached 8-item menu", goal: 10, cached: true, serve: servedMenu(8)},
	{name: "8-item menu", goal: 3, serve: servedMenu(8)},
	{name: "1,000-item menu", goal: 4, serve: servedMenu(1000)},
	{name: "48 KB text", goal: 4, serve: servedText(48_000)},
	{name: "1 KB gemtext, full handshake", goal: 2.5, serve: servedGemtext(1000)},
	{name: "48 KB gemtext", goal: 6, serve: servedGemtext(48_000)},
}

func servedMenu(items int) func(*lab) served {
	return func(l *lab) served {
		hole := l.fake(fake.Gopher)
		menu := l.write.Menu(hole, items)
		hole.Serve("/menu", menu)
		return served{hole, "gopher_fetch", hole.URL("/1/menu"), strings.TrimSuffix(menu, corpus.Terminator)}
	}
}

func servedText(size int) func(*lab) served {
	return func(l *lab) served {
		hole, text := l.fake(fake.Gopher), l.write.Text(size)[:size]
		hole.Serve("/text", text)
		return served{hole, "gopher_fetch", hole.URL("/0/text"), text}
	}
}

func servedGemtext(size int) func(*lab) served {
	return func(l *lab) served {
		capsule, gemtext := l.fake(fake.Gemini), l.write.Sections(size)[:size]
		capsule.Serve("/page", corpus.GemtextHeader+gemtext)
		return served{capsule, "gemini_fetch", capsule.URL("/page"), gemtext}
	}
}

// fetched is what the fetch results of every version have in common.
type fetched struct {
	Text  string
	Items []struct {
		Type, Title, Selector, Host string
		Port                        int
	}
	Document struct{ Lines []struct{ Content string } }
}

// content puts the page together again.
func (f fetched) content() string {
	var page strings.Builder
	page.WriteString(f.Text)
	for _, item := range f.Items {
		fmt.Fprintf(&page, "%s%s\t%s\t%s\t%d\r\n", item.Type, item.Title, item.Selector, item.Host, item.Port)
	}
	for _, line := range f.Document.Lines {
		page.WriteString(line.Content + "\n")
	}
	return page.String()
}

func (s served) fetch(c *client) {
	got := use[fetched](c, s.tool, call.Arguments{URL: s.url}).content()
	require(strings.TrimSpace(got) == strings.TrimSpace(s.content), "the result (%d bytes) is not the page (%d bytes)", len(got), len(s.content))
}

// sideFigures is one server's half of a row. It is zero for a server that is not there.
type sideFigures struct {
	median, p99, cpu time.Duration
	memory           int
}

func (b *bench) side() {
	servers := []target.Target{b.subject}
	if other := strings.Fields(b.Compare); len(other) > 0 {
		servers = append(servers, target.Target{Command: other})
	}
	speed := newTable("Side by side", "Work", "Median", "Other", "Ratio", "Goal")
	var details [][]string
	report := func(name string, goal ratio, figures [2]sideFigures) {
		ours, other := figures[0], figures[1]
		speed.add(compared(name, millis, ours.median, other.median, goal)...)
		details = append(details, []string{
			name, millis(ours.p99), millis(other.p99), ratioOf(other.p99, ours.p99).String(),
			millis(ours.cpu), millis(other.cpu), ratioOf(other.cpu, ours.cpu).String(),
			megabytes(ours.memory), megabytes(other.memory), ratioOf(other.memory, ours.memory).String(),
		})
	}
	const start = "Start to `tools/list`"
	b.row(start, func(l *lab) {
		figures := b.starts(l, servers)
		report(start, 40, figures)
		speed.add(compared("Memory at start", megabytes, figures[0].memory, figures[1].memory, 3)...)
	})
	for _, row := range fetchRows {
		b.row(row.name, func(l *lab) { report(row.name, row.goal, b.fetches(l, servers, row)) })
	}
	costs := newTable("Side by side: tails and costs",
		"Work", "p99", "Other", "Ratio", "CPU per call", "Other", "Ratio", "Peak memory", "Other", "Ratio")
	for _, cells := range details {
		costs.add(cells...)
	}
}

func compared[Figure int | time.Duration](name string, format func(Figure) string, ours, other Figure, goal ratio) []string {
	gain := ratioOf(other, ours)
	return []string{name, format(ours), format(other), gain.String(), judged(fmt.Sprintf("%gx", float64(goal)), gain == 0 || gain >= goal)}
}

func (b *bench) starts(l *lab, servers []target.Target) (figures [2]sideFigures) {
	used := make([][]usage.Usage, len(servers))
	var trials []func() time.Duration
	for i, server := range servers {
		home := l.home()
		trials = append(trials, func() time.Duration {
			start := time.Now()
			c := l.spawn(server, home, defaults)
			reply := c.askForTools()
			elapsed := time.Since(start)
			used[i] = append(used[i], c.usage())
			c.server.Kill()
			require(len(resultOf[toolList](reply).Tools) > 0, "the server lists no tools")
			return elapsed
		})
	}
	for i, times := range alternate(startRounds, b.Time, trials...) {
		var cpu time.Duration
		for _, start := range used[i] {
			cpu += start.CPU
			figures[i].memory = max(figures[i].memory, start.Peak)
		}
		figures[i].median, figures[i].cpu = times.median(), cpu/time.Duration(len(times))
	}
	return figures
}

func (b *bench) fetches(l *lab, servers []target.Target, row fetchRow) (figures [2]sideFigures) {
	page, settings := row.serve(l), whole
	if !row.cached {
		settings = target.Merge(whole, uncached)
	}
	var clients []*client
	var trials []func() time.Duration
	for _, server := range servers {
		c := l.spawn(server, l.home(), settings)
		clients = append(clients, c)
		trials = append(trials, func() time.Duration { return c.time(func() { page.fetch(c) }) })
	}
	alternate(sideWarmUp, 0, trials...)
	for i, c := range clients {
		figures[i].cpu = c.usage().CPU
	}
	connections := page.from.Connections()

	all := alternate(sideRounds, b.Time, trials...)

	for i, times := range all {
		used := clients[i].usage()
		figures[i] = sideFigures{times.median(), times.percentile(99), (used.CPU - figures[i].cpu) / time.Duration(len(times)), used.Peak}
		if !row.cached {
			connections += len(times)
		}
	}
	requireCount("connections to the fake", page.from.Connections(), connections)
	return figures
}
