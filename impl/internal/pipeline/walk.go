package pipeline

import (
	"context"
	"time"
)

// These methods tell a walk what it may do, and how fast.

// CacheTTL returns how long a reply is taken for current. It is zero if the cache is off.
func (c *Client) CacheTTL() time.Duration { return c.cache.ttl }

// Interval returns the time between requests to one host, once its burst is used. It is zero if pacing is off.
func (c *Client) Interval() time.Duration {
	if c.settings.RequestsPerMinute == 0 {
		return 0
	}
	return seconds(60 / c.settings.RequestsPerMinute)
}

// Burst returns how many requests a rested host may get at once.
func (c *Client) Burst() int { return c.settings.RequestBurst }

// PausedUntil returns when the pause that a host asked for ends, or zero if there is none.
func (c *Client) PausedUntil(host string) time.Time { return c.pacer.PausedUntil(host) }

// UntilRested returns how long it is until a request to a host would keep no other waiting.
func (c *Client) UntilRested(host string) time.Duration { return c.pacer.UntilRested(host) }

// CheckRobots returns the error that robots.txt would give a request, and fetches the file if need be.
func (c *Client) CheckRobots(ctx context.Context, req Request, purpose Purpose) error {
	t, err := c.newTrip(req.Endpoint, Options{Purpose: purpose})
	if err != nil {
		return err
	}
	return t.obeyRobots(ctx, req)
}

// Forbids reports whether the robots.txt that was last fetched, if any, forbids a request. It does no I/O.
func (c *Client) Forbids(req Request, purpose Purpose) bool {
	if !c.robotsApply(req, purpose) {
		return false
	}
	known, ok := c.policies.Get(originOf(req))
	if !ok || len(known.rules) == 0 {
		return false
	}
	_, isForbidden := known.rules.Forbids(c.agents(req, purpose), req.Robots.Paths)
	return isForbidden
}

// RobotsRequests returns how many requests it would now take to learn whether robots.txt allows one.
func (c *Client) RobotsRequests(req Request, purpose Purpose) int {
	if !c.robotsApply(req, purpose) {
		return 0
	}
	if known, _ := c.policies.Get(originOf(req)); known.isCurrent() {
		return 0
	}
	return len(req.Robots.Probes())
}
