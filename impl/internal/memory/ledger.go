// Package memory counts the bytes of the whole process in one ledger. Large replies take turns at its gate,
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

// Ledger is safe for concurrent use.
type Ledger struct {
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

// New returns a ledger with room for a cache of that size.
func New(cacheBytes int) *Ledger {
	l := &Ledger{Replies: lru.NewMemory(cacheBytes), Notes: lru.NewMemory(notesBytes)}
	l.Arrival = newGate(l)
	l.Work = newGate(l)
	l.Held = semaphore.NewWeighted(heldBytes)
	return l
}

// Total returns the bytes that a ledger with a cache of that size stays within, unless one reply needs more.
func Total(cacheBytes int) int64 { return int64(min(cacheBytes, 1<<40)) + workBytes + notesBytes }

// count adds to the bytes that are reserved, or takes from them.
func (l *Ledger) count(bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reserved += bytes
	l.Replies.Lend(max(l.reserved-workBytes, 0))
}
