//go:build limits

package robustness

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

// These tests serve replies of the largest size, so only make limits runs them.

const largestReply = 16<<20 - 1024

// fill returns a body of the largest size: start, and then unit again and again.
func fill(start, unit string) string {
	return start + strings.Repeat(unit, (largestReply-len(start))/len(unit))
}

// A load is some calls at once, on ten hosts that answer every request alike.
type load struct {
	name     string
	protocol fake.Protocol
	reply    func() string
	// calls gets a function that returns the URL of any number.
	calls func(url func(number int) string) []mcpclient.Params
}

func reads(count int, args call.Arguments) func(func(int) string) []mcpclient.Params {
	return eachOf("smolnet_read", count, args)
}

func eachOf(tool string, count int, args call.Arguments) func(func(int) string) []mcpclient.Params {
	return func(url func(int) string) (calls []mcpclient.Params) {
		for number := range count {
			args.URL = url(number)
			calls = append(calls, toolCall(tool, args))
		}
		return calls
	}
}

func allIn(tool string, count int) func(func(int) string) []mcpclient.Params {
	return func(url func(int) string) []mcpclient.Params {
		var args call.Arguments
		for number := range count {
			args.URLs = append(args.URLs, url(number))
		}
		return []mcpclient.Params{toolCall(tool, args)}
	}
}

// repeated makes each of the calls several times, so that most of them share a download.
func repeated(times int, calls func(func(int) string) []mcpclient.Params) func(func(int) string) []mcpclient.Params {
	return func(url func(int) string) []mcpclient.Params { return slices.Repeat(calls(url), times) }
}

func batches(count, size int) func(func(int) string) []mcpclient.Params {
	return func(url func(int) string) (calls []mcpclient.Params) {
		for batch := range count {
			ownURL := func(number int) string { return url(batch*size + number) }
			calls = append(calls, allIn("gopher_batch_fetch", size)(ownURL)...)
		}
		return calls
	}
}

func proseOf(bytes int) func() string {
	return func() string { return strings.Repeat(prose, bytes/len(prose)) }
}

func of(start, unit string) func() string { return func() string { return fill(start, unit) } }

func distinct(start, format string) func() string {
	return func() string {
		var body strings.Builder
		body.WriteString(start)
		for i := 0; body.Len() < largestReply-200; i++ {
			fmt.Fprintf(&body, format, i)
		}
		return body.String()
	}
}

const (
	plain   = "20 text/plain\r\n"
	gemtext = "20 text/gemini\r\n"
	html    = "20 text/html\r\n"
	atom    = "20 application/atom+xml\r\n"
	prose   = "The tide turns at dusk, and the boats come in.\r\n"
)

var loads = []load{
	{"a batch of texts", fake.Gopher, of("", prose), allIn("gopher_batch_fetch", 50)},
	{"a batch of gemtext", fake.Gemini, of(gemtext, "```\n"), allIn("gemini_batch_fetch", 50)},
	{"reads of text", fake.Gopher, of("", prose), reads(16, call.Arguments{Find: "boats come"})},
	{"batches of 300 KB texts", fake.Gopher, proseOf(300_000), batches(30, 50)},
	{"batches of 2 MB texts", fake.Gopher, proseOf(2_000_000), batches(30, 10)},
	{"reads that share downloads", fake.Gopher, of("", prose), repeated(4, reads(30, call.Arguments{}))},
	{"reads of text that triples", fake.Gopher, of("", "\x97"), reads(8, call.Arguments{})},
	{"reads of lines that triple", fake.Gopher, of("", "\x97\x97\x97\x97\x1b\r\n"), reads(4, call.Arguments{})},
	{"reads of UTF-16", fake.Gemini, of(plain+"\xff\xfe", "\x36\x83"), reads(4, call.Arguments{})},
	{"reads of relative links", fake.Gemini, of(gemtext, "=>a\n"), reads(8, call.Arguments{})},
	{"reads of headings", fake.Gemini, of(gemtext, "#a\n"), reads(4, call.Arguments{Section: "b"})},
	{"reads of error lines", fake.Gopher, of("", "3a\t\t\t\n"), reads(8, call.Arguments{})},
	{"find in links", fake.Gemini, of(gemtext, "=>a:\n"), reads(2, call.Arguments{Find: "b"})},
	{"find of a near miss", fake.Gemini, of(plain, "a"), reads(1, call.Arguments{Find: strings.Repeat("a", 511) + "b"})},
	{"find of many words", fake.Gemini, distinct(plain, "w%d "), reads(2, call.Arguments{Find: "w7 w9 tide"})},
	{"HTML of short words", fake.Gemini, of(html, "a "), reads(4, call.Arguments{})},
	{"HTML of attributes", fake.Gemini, of(html+"<p ", "a "), reads(2, call.Arguments{})},
	{"HTML of distinct attributes", fake.Gemini, distinct(html+"<p ", "a%x "), reads(4, call.Arguments{})},
	{"HTML of cells", fake.Gemini, of(html+"<table><tr>", "<td>a"), reads(2, call.Arguments{})},
	{
		"HTML under a long base", fake.Gemini,
		of(html+`<base href="`+strings.Repeat("../", 2700)+`">`, "<img src=a>"), reads(2, call.Arguments{}),
	},
	{
		"a call for Atom feeds", fake.Gemini,
		distinct(atom+"<feed>", `<entry><title>T</title><link href="/%d"/><updated>2024-03-14T10:00:00Z</updated></entry>`),
		allIn("smolnet_feed", 50),
	},
	{"a feed of attributes", fake.Gemini, of(atom+"<feed ", "a "), allIn("smolnet_feed", 2)},
	{"a log of near dates", fake.Gemini, of(gemtext, "=> a 2020 "+strings.Repeat("1 mar - ", 120)+"\n"), allIn("smolnet_feed", 1)},
	{"a log of posts", fake.Gemini, distinct(gemtext, "=> %d 2024-03-14 T\n"), allIn("smolnet_feed", 4)},
	{
		"searches of indexes", fake.Gemini, distinct(gemtext, "=> /%d/ Post\n"),
		eachOf("smolnet_search", 2, call.Arguments{Query: "post", MaxPages: 9}),
	},
	{
		"a search of many words", fake.Gemini, distinct(plain, "w%d "),
		eachOf("smolnet_search", 2, call.Arguments{Query: "w77"}),
	},
}

// startHosts starts servers, each a host of its own, that answer every request alike.
func startHosts(t *testing.T, protocol fake.Protocol, count int, script fake.Script) (sites []*fake.Server) {
	for host := range count {
		site, err := fake.Start(fake.Config{Protocol: protocol, Host: fmt.Sprint("127.0.0.", host+1), Unrecorded: true})
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		t.Cleanup(site.Close)
		site.Otherwise(func(fake.Request) fake.Script { return script })
		sites = append(sites, site)
	}
	return sites
}

// begin starts the hosts and the server, under its default limits.
func (l load) begin(t *testing.T) (server, []mcpclient.Params) {
	sites := startHosts(t, l.protocol, 10, fake.Script{fake.Send(l.reply())})
	url := func(number int) string {
		path := fmt.Sprint("/page", number)
		if l.protocol == fake.Gopher {
			path = "/0" + path
		}
		return sites[number%len(sites)].URL(path)
	}
	return start(t, newHome(t), defaultLimits()), l.calls(url)
}

func defaultLimits() target.Settings {
	return target.Merge(
		target.DefaultWindows(),
		target.Both("MAX_RESPONSE_SIZE", target.Unset),
		target.Both("TIMEOUT_SECONDS", target.Unset),
	)
}

var turnedAway = regexp.MustCompile(`"code":"(FETCH_ERROR|SLOW_DOWN|INVALID_REQUEST|BLOCKED)"[^}]*`)

func callAll(ctx context.Context, s server, calls []mcpclient.Params) (errs []error) {
	errs = make([]error, len(calls))
	var running sync.WaitGroup
	for i, params := range calls {
		running.Go(func() {
			var result *mcpclient.ToolResult
			result, errs[i] = s.Call(ctx, params)
			if errs[i] == nil && turnedAway.Match(result.Structured) {
				errs[i] = fmt.Errorf("the work was not done: %s", turnedAway.Find(result.Structured))
			}
		})
	}
	running.Wait()
	return errs
}

func cpuOf(t *testing.T, s server) time.Duration {
	used, err := usage.Of(s.Process.PID())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return used.CPU
}

func TestLimitsOfMemory(t *testing.T) {
	for _, l := range loads {
		t.Run(l.name, func(t *testing.T) {
			s, calls := l.begin(t)
			const hostsPatience = time.Minute
			ctx, stop := context.WithTimeout(t.Context(), hostsPatience)
			defer stop()
			started := time.Now()
			g := NewWithT(t)
			errs := callAll(ctx, s, calls)
			peak := peakMegabytes(t, s)
			t.Logf("%d MB, %.1f s, %.1f CPU s", peak, time.Since(started).Seconds(), cpuOf(t, s).Seconds())
			g.Expect(peak).To(BeNumerically("<", 200), "megabytes")
			g.Expect(errs).To(HaveEach(Succeed()))
		})
	}
}

func TestLimitsOfWorkAfterACancel(t *testing.T) {
	// The first comes during the downloads, and the others while the replies are worked on.
	for _, moment := range []time.Duration{100 * time.Millisecond, 400 * time.Millisecond, 1500 * time.Millisecond} {
		for _, l := range loads {
			t.Run(fmt.Sprint(l.name, " at ", moment), func(t *testing.T) { l.cancelAt(t, moment) })
		}
	}
}

func (l load) cancelAt(t *testing.T, moment time.Duration) {
	s, calls := l.begin(t)
	ctx, cancel := context.WithTimeout(t.Context(), moment)
	defer cancel()
	callAll(ctx, s, calls)
	time.Sleep(500 * time.Millisecond)
	before := cpuOf(t, s)
	time.Sleep(300 * time.Millisecond)
	const tidying = 50 * time.Millisecond // the runtime hands memory back
	NewWithT(t).Expect(cpuOf(t, s) - before).To(BeNumerically("<", tidying))
}
