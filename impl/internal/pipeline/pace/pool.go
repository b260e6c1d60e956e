package pace

import (
	"context"
	"slices"
	"sync"
	"time"
)

// When every connection is taken and a call has none, another request gives way to it: one that has stalled,
// or one that has run for greedyAfter in a call that has several.
const (
	greedyAfter  = 2 * time.Second
	reclaimEvery = 100 * time.Millisecond
)

// pool is a number of connections. A free one goes to the call that holds the fewest.
type pool struct {
	size     int
	reclaims bool // slow requests give way

	mu      sync.Mutex
	holders []*claim
	waiters []*claim // in the order of arrival
}

// claim is a permit's place in one pool.
type claim struct {
	*Permit
	granted   chan struct{}
	since     time.Time // when it was granted
	givingWay bool
}

// acquire reports whether it got a connection before giveUp. Either way, the permit must be released.
func (p *pool) acquire(ctx context.Context, permit *Permit, giveUp time.Time) bool {
	c := &claim{Permit: permit}
	if p.enqueue(c) {
		return true
	}
	ctx, stop := context.WithDeadline(ctx, giveUp)
	defer stop()
	var nextReclaim <-chan time.Time
	if p.reclaims && !permit.ticket.GaveWay {
		nextReclaim = time.Tick(reclaimEvery)
	}
	for {
		select {
		case <-c.granted:
			return true
		case <-ctx.Done():
			return false
		case <-nextReclaim:
			p.reclaimFor(c)
		}
	}
}

func (p *pool) enqueue(c *claim) (granted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.holders) < p.size {
		p.grant(c)
		return true
	}
	c.granted = make(chan struct{})
	p.waiters = append(p.waiters, c)
	return false
}

func (p *pool) grant(c *claim) {
	c.since = time.Now()
	p.holders = append(p.holders, c)
}

// release takes a permit out of the pool, whether it holds a connection, waits for one or neither.
func (p *pool) release(permit *Permit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isIts := func(c *claim) bool { return c.Permit == permit }
	p.holders = slices.DeleteFunc(p.holders, isIts)
	p.waiters = slices.DeleteFunc(p.waiters, isIts)
	if len(p.waiters) == 0 || len(p.holders) == p.size {
		return
	}
	held := p.heldByCall()
	next := 0
	for i, waiter := range p.waiters {
		if held[waiter.call] < held[p.waiters[next].call] {
			next = i
		}
	}
	p.grant(p.waiters[next])
	close(p.waiters[next].granted)
	p.waiters = slices.Delete(p.waiters, next, next+1)
}

func (p *pool) heldByCall() map[call]int {
	held := map[call]int{}
	for _, holder := range p.holders {
		held[holder.call]++
	}
	return held
}

// reclaimFor asks the most stalled request to give way, if the waiter's call has no connection.
func (p *pool) reclaimFor(waiter *claim) {
	p.mu.Lock()
	defer p.mu.Unlock()
	held := p.heldByCall()
	oneIsOnItsWay := slices.ContainsFunc(p.holders, func(c *claim) bool { return c.givingWay })
	if held[waiter.call] > 0 || oneIsOnItsWay {
		return
	}
	var slowest *claim
	for _, holder := range p.holders {
		isGreedy := held[holder.call] > 1 && time.Since(holder.since) >= greedyAfter
		mayGiveWay := holder.ticket.GiveWay != nil && (isGreedy || holder.stalledFor() >= StalledAfter)
		if mayGiveWay && (slowest == nil || holder.stalledFor() > slowest.stalledFor()) {
			slowest = holder
		}
	}
	if slowest != nil {
		slowest.givingWay = true
		slowest.ticket.GiveWay()
	}
}

func (c *claim) stalledFor() time.Duration {
	if progressed := c.progressed.Load(); progressed != nil {
		return time.Since(*progressed)
	}
	return time.Since(c.since)
}
