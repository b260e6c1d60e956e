// Package memory is the one budget of bytes for the process. Large replies take turns at its gate,
// and the cache gives way to them.
package memory

import (
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

const (
	// workBytes is what the replies in progress have beside the cache.
	workBytes = 40 << 20
	// heldBytes is the part of that for finished replies that wait for the rest of their batch.
	heldBytes = 12 << 20
	// notesBytes is for what is remembered about servers.
	notesBytes = 8 << 20
)

// Budget is safe for concurrent use.
type Budget struct {
	// A reply passes the gate twice: as it arrives, and again for each caller who works on it.
	// Work never waits for an arrival, so a slow server holds up no reply that is already here.
	Arrival, Work *Gate
	// Held is bytes for replies that are kept after their work is done, by a caller that can do without.
	Held *semaphore.Weighted
	// Replies holds the cache. It shrinks while the replies in progress need more than their own part.
	Replies *lru.Memory
	// Notes holds robots.txt rules, cursors and the like, which a large reply does not push out.
	Notes *lru.Memory

	mu       sync.Mutex
	reserved int
}

// New returns a budget with room for a cache of that size.
func New(cacheBytes int) *Budget {
	b := &Budget{Replies: lru.NewMemory(cacheBytes), Notes: lru.NewMemory(notesBytes)}
	b.Arrival = newGate(b)
	b.Work = newGate(b)
	b.Held = semaphore.NewWeighted(heldBytes)
	return b
}

// Total returns the bytes that a budget with a cache of that size stays within, unless one reply needs more.
func Total(cacheBytes int) int64 { return int64(min(cacheBytes, 1<<40)) + workBytes + notesBytes }

// count adds to the bytes that are reserved, or takes from them.
func (b *Budget) count(bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reserved += bytes
	b.Replies.Lend(max(b.reserved-workBytes, 0))
}
