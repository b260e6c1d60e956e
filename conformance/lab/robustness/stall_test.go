package robustness

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// stalledSites are servers that would hold a request for ever, each in its own way.
func stalledSites(t *testing.T, r route) []*fake.Server {
	sites := []*fake.Server{
		r.site(t, silently),
		r.site(t, func(listing string) fake.Script {
			return fake.Script{fake.Drip(strings.Repeat(listing, 1000), 100*time.Millisecond)}
		}),
		r.site(t, func(listing string) fake.Script { return fake.Script{fake.Send(listing), fake.HoldOpen()} }),
	}
	if r.usesTLS() {
		// A server without TLS never answers the handshake.
		sites = append(sites, route{protocol: fake.Nex}.site(t, silently))
	}
	return sites
}

// abandoned reports whether the client has closed every connection to site.
func abandoned(site *fake.Server) bool {
	for _, exchange := range site.Exchanges() {
		if !exchange.HungUp && site.Open() > 0 {
			return false
		}
	}
	return true
}

func TestTheDeadlineEndsEveryStall(t *testing.T) {
	forAll(t, everyRoute, func(t *testing.T, r route) {
		s, sites := start(t, newHome(t), target.Both("TIMEOUT_SECONDS", "1")), stalledSites(t, r)
		var calls sync.WaitGroup
		for i, site := range sites {
			calls.Go(func() {
				if result := s.call(r.to(site, "a")); result.whole() || (result.code() != "" && result.code() != "FETCH_ERROR") {
					t.Errorf("stall %d is neither FETCH_ERROR nor marked as incomplete: %s", i, result.text)
				}
			})
		}
		calls.Wait()
		for i, site := range sites {
			NewWithT(t).Eventually(abandoned).WithArguments(site).Should(BeTrue(), "stall %d", i)
		}
	})
}

func TestCancellationClosesTheSocket(t *testing.T) {
	forAll(t, everyRoute, func(t *testing.T, r route) {
		g := NewWithT(t)
		// The deadline is beyond our patience, so only the cancellation can close a socket.
		s := start(t, newHome(t), target.Both("TIMEOUT_SECONDS", "300"))
		for i, site := range stalledSites(t, r) {
			ctx, cancel := context.WithCancel(t.Context())
			ended := make(chan error, 1)
			go func() {
				_, err := s.try(ctx, r.to(site, "a"))
				ended <- err
			}()
			g.Eventually(site.Connections).Should(Equal(1))
			// Long enough, as a rule, for the exchange to reach its stall.
			time.Sleep(100 * time.Millisecond)
			cancel()
			g.Expect(<-ended).To(MatchError(context.Canceled), "stall %d", i)
			g.Eventually(abandoned).WithArguments(site).Should(BeTrue(), "stall %d", i)
		}
		s.succeeds(r.to(r.site(t, promptly), "a"))
	})
}

func TestCancellationStopsAWalk(t *testing.T) {
	g := NewWithT(t)
	capsule := startFake(t, fake.Gemini)
	s := start(t, newHome(t), target.Both("REQUESTS_PER_MINUTE", "600"), target.Both("REQUEST_BURST", "1"))
	ctx, cancel := context.WithCancel(t.Context())
	capsule.Otherwise(func(request fake.Request) fake.Script {
		if request.Path != "/" {
			cancel()
		}
		return promptly("20 text/gemini\r\n=> a/\n=> b/\n=> c/\n")
	})
	_, err := s.try(ctx, route{"smolnet_search", fake.Gemini}.with(capsule.URL("/")))
	g.Expect(err).To(MatchError(context.Canceled))
	// A walk that went on would ask for ten pages a second.
	g.Consistently(capsule.Connections, 1500*time.Millisecond).Should(BeNumerically("<", 10))
}

func TestTwoHundredCallersShareOneConnection(t *testing.T) {
	forAll(t, everyRoute, func(t *testing.T, r route) {
		s, released := start(t, newHome(t), target.Both("TIMEOUT_SECONDS", "60")), make(chan struct{})
		site := r.site(t, func(listing string) fake.Script { return fake.Script{fake.Await(released), fake.Send(listing)} })
		var calls sync.WaitGroup
		for range 200 {
			calls.Go(func() { s.succeeds(r.to(site, "a")) })
		}
		NewWithT(t).Eventually(site.Connections).ShouldNot(BeZero())
		time.AfterFunc(500*time.Millisecond, func() { close(released) })
		calls.Wait()
		NewWithT(t).Expect(site.Connections()).To(Equal(1))
	})
}
