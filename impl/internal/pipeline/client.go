// Package pipeline is the one path that every request takes, whatever its protocol:
// the guard, robots.txt, the cache, the host's turn, the connection, the exchange.
package pipeline

import (
	"context"
	"io"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Client runs requests under one prefix's settings.
type Client struct {
	settings settings.FetchSettings
	timeout  time.Duration
	guard    guard.Guard
	pins     *pin.Store // nil when pinning is off
	pacer    *pace.Pacer
	memory   *memory.Ledger

	cache     cache
	downloads flights[cacheKey, *Reply]
	policies  *lru.Cache[origin, *policy]
	probes    flights[origin, probeResult]
}

// NewClient returns a client whose replies count against ledger. The hosts in s must be normalized.
func NewClient(s settings.FetchSettings, network guard.Network, pins *pin.Store, ledger *memory.Ledger) *Client {
	return &Client{
		settings: s,
		timeout:  seconds(s.TimeoutSeconds),
		guard: guard.Guard{
			Network:      network,
			AllowedHosts: s.AllowedHosts,
			AllowedPorts: s.AllowedPorts,
			AllowLocal:   s.AllowLocalHosts,
		},
		pins:     pins,
		pacer:    pace.New(s),
		memory:   ledger,
		cache:    newCache(s, ledger),
		policies: lru.New[origin, *policy](ledger.Notes, maxPolicies),
	}
}

// Admit refuses a server that the settings rule out. It does no I/O.
func (c *Client) Admit(to uri.Endpoint) error { return c.guard.Admit(to) }

// Timeout is how long one request may take, with its robots.txt and its redirects.
func (c *Client) Timeout() time.Duration { return c.timeout }

// WouldSubmit reports whether fetching req in that mode would hand its data to the server.
func (c *Client) WouldSubmit(req Request, mode CacheMode) bool {
	return req.Submits && c.cache.get(req, mode) == nil && !c.cache.needsEarlierReply(req, mode)
}

var errSubmissionGone = fault.Invalid(
	"The reply to that input is no longer held, and reading on would submit the input again.",
).WithHint(fault.ResubmitInput)

// Fetch returns a server's answer, which may be a Refusal or Incomplete. An error means that there was none.
// The caller releases the response, and does so before it waits for another.
func (c *Client) Fetch(ctx context.Context, req Request, opts Options) (Response, error) {
	t, err := c.newTrip(req.Endpoint, opts)
	if err != nil {
		return Response{}, err
	}
	if err := t.obeyRobots(ctx, req); err != nil {
		return Response{}, err
	}
	if reply := c.cache.get(req, opts.Cache); reply != nil {
		response := t.respond(req, reply)
		response.Cached = true
		return response, nil
	}
	if c.cache.needsEarlierReply(req, opts.Cache) {
		return Response{}, errSubmissionGone
	}

	if err := ctx.Err(); err != nil {
		return Response{}, err
	}
	download := t.download(ctx, req)
	reply, err := download.wait(ctx)
	if err != nil {
		download.leave()
		return Response{}, err
	}
	t.timeLeft -= reply.took
	response := t.respond(req, reply)
	response.submitted = req.Submits
	response.leave = download.leave
	return response, nil
}

// Stream writes the exact bytes of a body to w. It uses neither cache nor robots.txt nor
// the size cap, and its timeout starts again whenever bytes arrive.
func (c *Client) Stream(ctx context.Context, req Request, w io.Writer) (Response, error) {
	t, err := c.newTrip(req.Endpoint, Options{Purpose: ForPerson})
	if err != nil {
		return Response{}, err
	}
	reply, err := t.send(ctx, req, limits{timeout: c.timeout, sink: w})
	if err == nil && reply.Incomplete != nil {
		err = reply.Incomplete.Fault
	}
	return Response{Reply: reply}, err
}

// Forget drops what is remembered of a host, as it was fetched under a pin or an identity that has changed.
func (c *Client) Forget(at uri.Endpoint) {
	c.cache.forget(at.Host)
	c.policies.DeleteFunc(func(o origin, _ *policy) bool { return o.Endpoint == at })
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
