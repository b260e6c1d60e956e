package memory

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Gate lets any number of small replies through at once. The larger they are, the fewer places there are for them.
// The limits on connections and calls bound how many small ones there are.
type Gate struct {
	ledger *Ledger
	sizes  []*size // in the order in which a pass takes their places, which rules out a deadlock
}

// size is the places for the passes that have reserved more than so many bytes.
type size struct {
	above   int
	places  *semaphore.Weighted
	waiting atomic.Int32
}

func newGate(ledger *Ledger) *Gate {
	return &Gate{ledger: ledger, sizes: []*size{
		{above: 128 << 10, places: semaphore.NewWeighted(48)},
		{above: 1 << 20, places: semaphore.NewWeighted(6)},
		{above: 4 << 20, places: semaphore.NewWeighted(1)},
	}}
}

// Pass is the memory that one goroutine has reserved for one reply. A nil one counts nothing.
// Its holder must not wait for another reply, which may be waiting for this one's place.
type Pass struct {
	gate     *Gate
	bytes    int
	places   atomic.Int32 // it has one in each of the first so many sizes
	released atomic.Bool
}

// NewPass returns an empty pass. That of a nil gate is nil.
func (g *Gate) NewPass() *Pass {
	if g == nil {
		return nil
	}
	return &Pass{gate: g}
}

// Reserve adds bytes to the pass. It first waits for a place in each size that this takes it into.
func (p *Pass) Reserve(ctx context.Context, bytes int) error {
	if p == nil || p.released.Load() {
		return nil
	}
	for _, next := range p.gate.sizes[p.places.Load():] {
		if p.bytes+bytes <= next.above {
			break
		}
		if err := next.awaitPlace(ctx); err != nil {
			return err
		}
		p.places.Add(1)
	}
	p.bytes += bytes
	p.gate.ledger.count(bytes)
	return nil
}

func (s *size) awaitPlace(ctx context.Context) error {
	if s.places.TryAcquire(1) {
		return nil
	}
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	return s.places.Acquire(ctx, 1)
}

// IsInTheWay reports whether the pass has a place that another waits for. Any goroutine may ask.
func (p *Pass) IsInTheWay() bool {
	if p == nil {
		return false
	}
	for _, held := range p.gate.sizes[:p.places.Load()] {
		if held.waiting.Load() > 0 {
			return true
		}
	}
	return false
}

// Release gives everything back. From then on, the pass counts nothing.
func (p *Pass) Release() {
	if p == nil || p.released.Swap(true) {
		return
	}
	p.gate.ledger.count(-p.bytes)
	for _, held := range p.gate.sizes[:p.places.Swap(0)] {
		held.places.Release(1)
	}
}
