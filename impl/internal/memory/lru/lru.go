// Package lru is a cache with two bounds: its own count of entries, and bytes that it shares with others.
//
// A new entry is always admitted, and an entry can grow. Later windows of a page depend on both,
// and the caches that weigh their entries offer neither.
package lru

import (
	"container/list"
	"sync"
)

// Memory is a number of bytes that caches share. The entry used longest ago goes first.
type Memory struct {
	mu     sync.Mutex
	limit  int
	lent   int
	used   int
	recent list.List // of *slot
}

// NewMemory returns room for limit bytes.
func NewMemory(limit int) *Memory { return &Memory{limit: limit} }

// slot is what a Memory knows of an entry of any type.
type slot struct {
	bytes  int
	remove func()
}

// evictOldest removes the entry at the back of a list of slots.
func evictOldest(recent *list.List) { recent.Back().Value.(*slot).remove() }

// Lend sets how much of the limit is needed elsewhere for now.
func (m *Memory) Lend(bytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lent = bytes
	m.shrink()
}

// shrink evicts entries until the rest fit. The newest stays, since it is being worked on.
func (m *Memory) shrink() {
	for m.used > m.limit-m.lent && m.recent.Len() > 1 {
		evictOldest(&m.recent)
	}
}

// Cache is safe for concurrent use.
type Cache[K, V comparable] struct {
	memory     *Memory
	maxEntries int
	entries    map[K]*entry[V]
	recent     list.List // of *slot
}

type entry[V any] struct {
	slot
	value    V
	inMemory *list.Element
	inCache  *list.Element
}

// New returns a cache of at most maxEntries, whose bytes count against memory.
func New[K, V comparable](memory *Memory, maxEntries int) *Cache[K, V] {
	return &Cache[K, V]{memory: memory, maxEntries: maxEntries, entries: map[K]*entry[V]{}}
}

// Get returns the value under key, and marks it as used.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.memory.mu.Lock()
	defer c.memory.mu.Unlock()
	e, ok := c.entries[key]
	if !ok {
		return value, false
	}
	c.touch(e)
	return e.value, true
}

// Put replaces the value under key. One that is larger than the whole memory is not kept.
func (c *Cache[K, V]) Put(key K, value V, bytes int) (kept bool) {
	c.memory.mu.Lock()
	defer c.memory.mu.Unlock()
	c.remove(key)
	if bytes > c.memory.limit {
		return false
	}
	e := &entry[V]{value: value}
	e.bytes = bytes
	e.remove = func() { c.remove(key) }
	e.inMemory = c.memory.recent.PushFront(&e.slot)
	e.inCache = c.recent.PushFront(&e.slot)
	c.entries[key] = e
	c.memory.used += bytes
	if len(c.entries) > c.maxEntries {
		evictOldest(&c.recent)
	}
	c.memory.shrink()
	return true
}

// Resize changes the bytes of value, if key still holds it, and reports whether that size can be kept.
// An entry that is alone may pass the limit by a quarter, so that the largest reply is decoded only once.
func (c *Cache[K, V]) Resize(key K, value V, bytes int) bool {
	c.memory.mu.Lock()
	defer c.memory.mu.Unlock()
	e, ok := c.entries[key]
	if !ok || e.value != value {
		return true // it is not in the cache, so it costs the cache nothing
	}
	if bytes-c.memory.limit > c.memory.limit/4 {
		return false
	}
	c.memory.used += bytes - e.bytes
	e.bytes = bytes
	c.touch(e)
	c.memory.shrink()
	return true
}

// Delete removes the value under key.
func (c *Cache[K, V]) Delete(key K) {
	c.memory.mu.Lock()
	defer c.memory.mu.Unlock()
	c.remove(key)
}

// DeleteFunc removes the entries that match.
func (c *Cache[K, V]) DeleteFunc(match func(K, V) bool) {
	c.memory.mu.Lock()
	defer c.memory.mu.Unlock()
	for key, e := range c.entries {
		if match(key, e.value) {
			c.remove(key)
		}
	}
}

func (c *Cache[K, V]) touch(e *entry[V]) {
	c.memory.recent.MoveToFront(e.inMemory)
	c.recent.MoveToFront(e.inCache)
}

func (c *Cache[K, V]) remove(key K) {
	if e, ok := c.entries[key]; ok {
		c.memory.recent.Remove(e.inMemory)
		c.recent.Remove(e.inCache)
		c.memory.used -= e.bytes
		delete(c.entries, key)
	}
}
