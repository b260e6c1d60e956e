package pipeline

import (
	"cmp"
	"context"
	"maps"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

const (
	maxHostConnections = 5
	maxQueue           = time.Minute
	firstPause         = 2 * time.Second
	maxPause           = 5 * time.Minute
)

// pacer decides when a request may go out.
type pacer struct {
	rate       rate.Limit
	burst      int
	maxSleep   time.Duration // the longest pause that a call sits out
	slots      *semaphore.Weighted
	mu         sync.Mutex
	hosts      map[string]*host
	sweepAbove int
}

type host struct {
	bucket      *rate.Limiter
	connections *semaphore.Weighted
	users       int
	pausedUntil time.Time
	lastPause   time.Duration
}

func newPacer(s settings.FetchSettings) *pacer {
	return &pacer{
		rate:     cmp.Or(rate.Limit(s.RequestsPerMinute/60), rate.Inf),
		burst:    s.RequestBurst,
		maxSleep: seconds(s.TimeoutSeconds),
		slots:    semaphore.NewWeighted(int64(cmp.Or(s.MaxConcurrentRequests, math.MaxInt32))),
		hosts:    map[string]*host{},
	}
}

// ticket is what a request needs before it connects.
type ticket struct {
	host               string
	hadTurn            bool // a probe has waited for it
	connections, slots int64
	startBy            time.Time // may be zero
}

// admit waits for the host's turn, then for a connection to it, and only then takes a slot:
// a request that waits for one host never holds up another host's.
func (p *pacer) admit(ctx context.Context, t ticket) (release func(), err error) {
	h := p.enter(t.host)
	defer func() {
		if err != nil {
			p.leave(h)
		}
	}()
	if err := p.sitOutPause(ctx, h, t); err != nil {
		return nil, err
	}
	by := time.Now().Add(maxQueue)
	if !t.startBy.IsZero() && t.startBy.Before(by) {
		by = t.startBy
	}
	if !t.hadTurn {
		if err := takeTurn(ctx, h, t.host, by); err != nil {
			return nil, err
		}
	}
	if err := p.acquire(ctx, h.connections, t.connections, t.host, by); err != nil {
		return nil, err
	}
	// A request ahead of this one may have been told to slow down.
	if err = p.sitOutPause(ctx, h, t); err == nil {
		err = p.acquire(ctx, p.slots, t.slots, t.host, by)
	}
	if err != nil {
		h.connections.Release(t.connections)
		return nil, err
	}
	return func() {
		p.slots.Release(t.slots)
		h.connections.Release(t.connections)
		p.leave(h)
	}, nil
}

func takeTurn(ctx context.Context, h *host, name string, by time.Time) error {
	turn := h.bucket.Reserve()
	wait := turn.Delay()
	if wait > max(time.Until(by), 0) {
		turn.Cancel()
		return queueTooLong(name, wait)
	}
	err := sleep(ctx, wait)
	if err != nil {
		turn.Cancel()
	}
	return err
}

func (p *pacer) acquire(ctx context.Context, from *semaphore.Weighted, n int64, name string, by time.Time) error {
	if n == 0 || from.TryAcquire(n) {
		return nil
	}
	queue, stop := context.WithDeadline(ctx, by)
	defer stop()
	if from.Acquire(queue, n) != nil {
		return cmp.Or(ctx.Err(), queueTooLong(name, p.maxSleep))
	}
	return nil
}

func (p *pacer) sitOutPause(ctx context.Context, h *host, t ticket) error {
	p.mu.Lock()
	until := h.pausedUntil
	p.mu.Unlock()
	wait := time.Until(until)
	if wait > p.maxSleep || wait > 0 && !t.startBy.IsZero() && until.After(t.startBy) {
		return fault.New(model.CodeSlowDown, "%s asked for a pause, so nothing was sent.", t.host).RetryAfter(wait).Then(tryLater)
	}
	return sleep(ctx, wait)
}

const tryLater = "Try again after retry_after_seconds."

func queueTooLong(host string, wait time.Duration) error {
	return fault.New(model.CodeSlowDown, "Too many requests are ahead of this one for %s, so nothing was sent.", host).RetryAfter(wait).Then(tryLater)
}

// heed starts the pause that a reply asks for, and returns its length. Without a number, each doubles the last.
func (p *pacer) heed(name string, head Head) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	paused := time.Until(h.pausedUntil)
	switch {
	case !head.SlowDown:
		if paused <= 0 {
			h.lastPause = 0
		}
		return 0
	case head.Pause == 0 && paused > 0: // requests that were in flight together count once
		return paused
	}
	h.lastPause = min(cmp.Or(head.Pause, 2*h.lastPause, firstPause), maxPause)
	h.pausedUntil = time.Now().Add(max(h.lastPause, paused))
	return max(h.lastPause, paused)
}

func (p *pacer) enter(name string) *host {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	if h == nil {
		p.sweep()
		h = &host{bucket: rate.NewLimiter(p.rate, p.burst), connections: semaphore.NewWeighted(maxHostConnections)}
		p.hosts[name] = h
	}
	h.users++
	return h
}

func (p *pacer) leave(h *host) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h.users--
}

// sweep forgets the hosts that a new entry would describe as well, each time the table has doubled.
func (p *pacer) sweep() {
	const smallest = 256
	if len(p.hosts) < max(p.sweepAbove, smallest) {
		return
	}
	maps.DeleteFunc(p.hosts, func(_ string, h *host) bool {
		return h.users == 0 && time.Since(h.pausedUntil) > maxPause && (p.rate == rate.Inf || h.bucket.Tokens() >= float64(p.burst))
	})
	p.sweepAbove = 2 * len(p.hosts)
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
