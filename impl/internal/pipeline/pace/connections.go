package pace

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const maxHostConnections = 5

// Share keeps a call that makes many requests from taking all the connections. Its zero value is ready.
type Share struct {
	mu      sync.Mutex
	byPacer map[*Pacer]*semaphore.Weighted
}

// of returns the call's part of a pacer's connections, which is all but a fifth.
func (s *Share) of(p *Pacer) *semaphore.Weighted {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byPacer == nil {
		s.byPacer = map[*Pacer]*semaphore.Weighted{}
	}
	if s.byPacer[p] == nil {
		s.byPacer[p] = semaphore.NewWeighted(p.maxConnections - p.maxConnections/5)
	}
	return s.byPacer[p]
}

// Permit lets one request connect.
type Permit struct {
	pacer *Pacer
	host  *host

	common    []*semaphore.Weighted // those that it holds, of the ones that other hosts' requests wait for
	stepAside sync.Once
}

// Connect waits for one of the host's connections, then one of the call's, and then one of all.
// In that order, a request that waits for one host never holds up another host's.
func (p *Pacer) Connect(ctx context.Context, req Request) (*Permit, error) {
	h := p.enter(req.Host)
	giveUp := req.giveUp()
	if !acquire(ctx, h.connections, giveUp) {
		p.leave(h)
		return nil, cmp.Or(ctx.Err(), h.queueTooLong(p.maxSleep))
	}
	permit := &Permit{pacer: p, host: h}
	err := p.sitOutPause(ctx, h, req.StartBy) // a request ahead of this one may have been told to slow down
	if err == nil && req.Share != nil {
		err = permit.take(ctx, req.Share.of(p), giveUp)
	}
	if err == nil {
		err = permit.take(ctx, p.connections, giveUp)
	}
	if err != nil {
		permit.Release()
		return nil, err
	}
	return permit, nil
}

func (p *Permit) take(ctx context.Context, connections *semaphore.Weighted, giveUp time.Time) error {
	if !acquire(ctx, connections, giveUp) {
		return cmp.Or(ctx.Err(), notSent(p.pacer.maxSleep, "Other requests are using the connections"))
	}
	p.common = append(p.common, connections)
	return nil
}

// acquire reports whether it got a connection. One that is free is taken even after giveUp.
func acquire(ctx context.Context, connections *semaphore.Weighted, giveUp time.Time) bool {
	if connections.TryAcquire(1) {
		return true
	}
	ctx, stop := context.WithDeadline(ctx, giveUp)
	defer stop()
	return connections.Acquire(ctx, 1) == nil
}

// StepAside is for a request that has stalled. It goes on, but counts only against its own host.
func (p *Permit) StepAside() {
	p.stepAside.Do(func() {
		for _, connections := range p.common {
			connections.Release(1)
		}
	})
}

// Release ends the permit.
func (p *Permit) Release() {
	p.StepAside()
	p.host.connections.Release(1)
	p.pacer.leave(p.host)
}
