// Package memory is the one budget of bytes for the process. Downloads and decoding draw on it,
// and the cache gives way to them.
package memory

import (
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

const (
	// workBytes is what the work in progress has beside the cache.
	workBytes = 40 << 20
	// sharedBytes is the part of that which leases use side by side. One lease at a time may go beyond it,
	// as far as its reply needs, so that some work can always finish.
	sharedBytes = 24 << 20
	// heldBytes is the part of sharedBytes that all holds may take.
	heldBytes = 12 << 20
	// smallLease never waits. The limits on connections and calls bound how many there are.
	smallLease = 1 << 20
	// notesBytes is for what is remembered about servers.
	notesBytes = 8 << 20
)

// Budget is safe for concurrent use.
type Budget struct {
	// Replies holds the cache. It shrinks while the work in progress needs more than its own part.
	Replies *lru.Memory
	// Notes holds robots.txt rules, cursors and the like, which a large reply does not push out.
	Notes *lru.Memory

	mu        sync.Mutex
	leased    int // with what is held
	held      int
	overdrawn *lease        // the one that may go beyond sharedBytes, or nil
	waiting   [stages]int   // the leases that wait for room
	freed     chan struct{} // closed when bytes come back; nil if nobody waits
}

// New returns a budget with room for a cache of that size.
func New(cacheBytes int) *Budget {
	return &Budget{Replies: lru.NewMemory(cacheBytes), Notes: lru.NewMemory(notesBytes)}
}

// Total returns the bytes that a budget with a cache of that size stays within, unless one reply needs more.
func Total(cacheBytes int) int64 { return int64(min(cacheBytes, 1<<40)) + workBytes + notesBytes }

// Hold is bytes that are set aside for work that could do without them.
type Hold struct {
	budget *Budget
	bytes  int
}

// NewHold returns an empty hold.
func (b *Budget) NewHold() *Hold { return &Hold{budget: b} }

// TryAdd never waits. It reports whether there was room.
func (h *Hold) TryAdd(bytes int) bool {
	h.budget.mu.Lock()
	defer h.budget.mu.Unlock()
	if h.budget.held+bytes > heldBytes {
		return false
	}
	h.bytes += bytes
	h.budget.held += bytes
	h.budget.add(bytes)
	return true
}

// Release ends the hold.
func (h *Hold) Release() {
	h.budget.mu.Lock()
	defer h.budget.mu.Unlock()
	h.budget.held -= h.bytes
	h.budget.giveBack(h.bytes)
}

// add counts bytes as leased. The caller holds b.mu.
func (b *Budget) add(bytes int) {
	wasBorrowing := b.leased > workBytes
	b.leased += bytes
	if wasBorrowing || b.leased > workBytes {
		b.Replies.Lend(max(b.leased-workBytes, 0))
	}
}

// giveBack undoes add, and wakes the leases that wait. The caller holds b.mu.
func (b *Budget) giveBack(bytes int) {
	b.add(-bytes)
	b.wake()
}

func (b *Budget) wake() {
	if b.freed != nil {
		close(b.freed)
		b.freed = nil
	}
}
