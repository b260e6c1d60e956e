package pace

import (
	"cmp"
	"context"
	"time"
)

const (
	firstPause = 2 * time.Second
	maxPause   = 5 * time.Minute
)

// Pause leaves a host alone for the time that it asked for, and returns how long that is from now.
// If it named no time, each pause doubles the last. The caller must hold a Permit for it.
func (p *Pacer) Pause(name string, asked time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	left := time.Until(h.pausedUntil)
	if asked == 0 && left > 0 { // requests that were in flight together count once
		return left
	}
	h.lastPause = min(cmp.Or(asked, 2*h.lastPause, firstPause), maxPause)
	left = max(h.lastPause, left)
	h.pausedUntil = time.Now().Add(left)
	return left
}

// ResetPause makes a host's next pause a short one again. The caller must hold a Permit for it.
func (p *Pacer) ResetPause(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if h := p.hosts[name]; !time.Now().Before(h.pausedUntil) {
		h.lastPause = 0
	}
}

func (p *Pacer) sitOutPause(ctx context.Context, h *host, startBy time.Time) error {
	p.mu.Lock()
	until := h.pausedUntil
	p.mu.Unlock()

	wait := time.Until(until)
	endsTooLate := wait > 0 && !startBy.IsZero() && until.After(startBy)
	if wait > p.maxSleep || endsTooLate {
		return notSent(wait, "%s asked for a pause", h.name)
	}
	return sleep(ctx, wait)
}

// PausedUntil returns when the pause that a host asked for ends, or zero if there is none.
func (p *Pacer) PausedUntil(name string) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	if h := p.hosts[name]; h != nil && time.Now().Before(h.pausedUntil) {
		return h.pausedUntil
	}
	return time.Time{}
}
