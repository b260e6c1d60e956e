package pace

import (
	"time"

	"golang.org/x/time/rate"
)

// UntilRested returns how long it is until a host has its whole burst again, and any pause is over.
// Work that starts a request only then goes at the usual rate, and keeps no other request waiting.
func (p *Pacer) UntilRested(name string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	if h == nil {
		return 0
	}
	wait := max(time.Until(h.pausedUntil), 0)
	if p.rate == rate.Inf {
		return wait
	}
	missingTurns := float64(p.burst) - h.turns.Tokens()
	return max(wait, time.Duration(missingTurns/float64(p.rate)*float64(time.Second)))
}
