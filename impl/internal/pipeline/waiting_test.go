package pipeline

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// These tests run on synctest's clock, which needs pipes for sockets. Every figure is exact.

const (
	megabyte = 1 << 20
	timeout  = 30 * time.Second
)

// reply is how a server answers: so many bytes at once, and then either the end or so many each second.
type reply struct {
	atOnce    int
	ends      bool
	perSecond int
}

var (
	prompt   = reply{atOnce: 100, ends: true}
	silent   = reply{}
	dripping = reply{perSecond: 1}
	slow     = reply{perSecond: 8 << 10}
)

// pipes is a network whose servers send the reply that the request describes.
type pipes struct {
	mu       sync.Mutex
	requests int
}

func (*pipes) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
}

func (p *pipes) DialContext(context.Context, string, string) (net.Conn, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests++
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		var r reply
		_, err := fmt.Fscanln(server, &r.atOnce, &r.ends, &r.perSecond)
		for bytes := r.atOnce; err == nil; bytes = r.perSecond {
			_, err = server.Write(make([]byte, bytes))
			if r.ends {
				return
			}
			time.Sleep(time.Second)
		}
	}()
	return client, nil
}

// onPipes runs a test with a client under the default settings, and lets all that it started end.
func onPipes(t *testing.T, name string, test func(*testing.T, *Client, *pipes)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s, network := settings.Defaults().Gopher.FetchSettings, new(pipes)
			s.AllowLocalHosts = true
			test(t, NewClient(s, guard.Network{Resolver: network, Dialer: network}, nil, memory.New(megabyte)), network)
			time.Sleep(time.Hour)
		})
	})
}

func (r reply) from(host string) Request {
	wire := fmt.Sprintln(r.atOnce, r.ends, r.perSecond)
	return Request{
		Endpoint: uri.Endpoint{Host: host + ".example", Port: 70},
		Key:      wire,
		Wire:     wire,
		Receive:  func(conn *Conn) (Head, io.Reader, error) { return Head{}, conn, nil },
	}
}

// timed fetches and releases a reply, and returns how long that took.
func timed(t *testing.T, c *Client, req Request) (Response, time.Duration) {
	started := time.Now()
	response, err := c.Fetch(t.Context(), req, Options{})
	response.Release()
	if err != nil {
		t.Errorf("%s: %v", req.Host, err)
	}
	return response, time.Since(started)
}

func TestHowLongACallToAHealthyHostWaitsBehindOthers(t *testing.T) {
	for name, c := range map[string]struct {
		calls, hostsEach int
		reply            reply
		want             time.Duration
	}{
		"one call to fifty silent hosts":  {1, 50, silent, 0},
		"one call to fifty slow hosts":    {1, 50, slow, 0},
		"two calls to fifty silent hosts": {2, 50, silent, stalledAfter},
		"twenty calls to hosts that drip": {20, 1, dripping, stalledAfter},
		"sixty calls to silent hosts":     {60, 1, silent, 3 * stalledAfter},
		"twenty downloads that progress":  {20, 1, slow, timeout},
	} {
		onPipes(t, name, func(t *testing.T, client *Client, network *pipes) {
			var others sync.WaitGroup
			for call := range c.calls {
				share := new(Share)
				for host := range c.hostsEach {
					others.Go(func() {
						response, _ := client.Fetch(t.Context(), c.reply.from(fmt.Sprint("h", call, "-", host)), Options{Share: share})
						response.Release()
					})
				}
			}
			synctest.Wait()
			if _, took := timed(t, client, prompt.from("healthy")); took != c.want {
				t.Errorf("it waits %v, want %v", took, c.want)
			}
			others.Wait()
			if most := c.calls*c.hostsEach + 1; network.requests > most {
				t.Errorf("%d requests were sent for %d URLs", network.requests, most)
			}
		})
	}
}

func TestAHugeReplyIsCutShortOnlyIfItHasStalledAndIsInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		perSecond, otherBytes int
		wantCut               bool
	}{
		"a drip in the way":         {1, 3 * megabyte, true},
		"a drip beside a large one": {1, megabyte, false},
		"a slow reply in the way":   {8 << 10, 3 * megabyte, false},
	} {
		onPipes(t, name, func(t *testing.T, client *Client, _ *pipes) {
			go func() {
				time.Sleep(time.Second)
				other, _ := timed(t, client, reply{atOnce: c.otherBytes, ends: true}.from("other"))
				if other.Incomplete != nil || len(other.Body) != c.otherBytes {
					t.Errorf("the other reply has %d bytes, and ends with %v", len(other.Body), other.Incomplete)
				}
			}()
			huge, took := timed(t, client, reply{atOnce: 3 * megabyte, perSecond: c.perSecond}.from("huge"))
			want := timeout
			if c.wantCut {
				want = stalledAfter
			}
			if isCut := strings.Contains(huge.Incomplete.Fault.Message, "stalled"); isCut != c.wantCut || took != want {
				t.Errorf("it ends after %v with %v", took, huge.Incomplete.Fault)
			}
		})
	}
}

func TestASharedBodyKeepsItsPlaceUntilItsLastCallerIsDone(t *testing.T) {
	onPipes(t, "two callers", func(t *testing.T, client *Client, network *pipes) {
		huge := reply{atOnce: 3 * megabyte, ends: true}
		blocker := client.memory.Arrival.NewPass() // so that both callers join before the download ends
		_ = blocker.Reserve(t.Context(), 16*megabyte)
		for _, work := range []time.Duration{time.Second, time.Minute} {
			go func() {
				response, _ := client.Fetch(t.Context(), huge.from("shared"), Options{})
				time.AfterFunc(work, response.Release)
			}()
		}
		synctest.Wait()
		blocker.Release()
		next, took := timed(t, client, huge.from("next"))
		if took != time.Minute || next.Incomplete != nil || network.requests != 2 {
			t.Errorf("the next takes %v and ends with %v, after %d requests", took, next.Incomplete, network.requests)
		}
	})
}
