package pace

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// host is what the pacer remembers of one host name, whatever the port.
type host struct {
	name        string
	turns       *rate.Limiter
	connections *semaphore.Weighted

	// Pacer.mu guards these.
	requests    int
	pausedUntil time.Time
	lastPause   time.Duration
}

func (h *host) takeTurn(ctx context.Context, giveUp time.Time) error {
	turn := h.turns.Reserve()
	wait := turn.Delay()
	if wait > max(time.Until(giveUp), 0) {
		turn.Cancel()
		return h.queueTooLong(wait)
	}
	err := sleep(ctx, wait)
	if err != nil {
		turn.Cancel()
	}
	return err
}

func (h *host) queueTooLong(wait time.Duration) error {
	return notSent(wait, "Too many requests are ahead of this one for %s", h.name)
}

// enter returns a host, and keeps it in the table until leave.
func (p *Pacer) enter(name string) *host {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	if h == nil {
		p.sweep()
		h = &host{
			name:        name,
			turns:       rate.NewLimiter(p.rate, p.burst),
			connections: semaphore.NewWeighted(maxHostConnections),
		}
		p.hosts[name] = h
	}
	h.requests++
	return h
}

func (p *Pacer) leave(h *host) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h.requests--
}

// sweep drops idle hosts each time the table has doubled.
func (p *Pacer) sweep() {
	const smallestTable = 256
	if len(p.hosts) < max(p.sweepAbove, smallestTable) {
		return
	}
	maps.DeleteFunc(p.hosts, func(_ string, h *host) bool {
		hasAllTurns := p.rate == rate.Inf || h.turns.Tokens() >= float64(p.burst)
		return h.requests == 0 && hasAllTurns && time.Since(h.pausedUntil) > maxPause
	})
	p.sweepAbove = 2 * len(p.hosts)
}
