package tool

import (
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

const maxOffsets = 8192

// Offsets remembers which version of a page each offset was given out for, so that windows of two versions
// are never joined unawares. A nil *Offsets remembers nothing.
type Offsets struct {
	mu    sync.Mutex
	given *lru.Cache[position, offsetRecord]
}

// NewOffsets returns a memory of offsets that counts against notes.
func NewOffsets(notes *lru.Memory) *Offsets {
	return &Offsets{given: lru.New[position, offsetRecord](notes, maxOffsets)}
}

// Version is one download of one page.
type Version struct {
	Key  string // of the target that the caller asked for
	Body uint64 // pipeline.Reply.Version
}

// position is an offset in a page. Offset 0 stands for those that have no record of their own, such as a heading's.
type position struct {
	key    string
	offset int
}

type offsetRecord struct {
	body      uint64
	ambiguous bool // it was also given out for an earlier version, and not used
	used      bool
}

// Give notes that a caller was shown a version, and told to go on at next, which is 0 at the end.
func (o *Offsets) Give(shown Version, next int) {
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.put(position{shown.Key, 0}, offsetRecord{body: shown.Body})
	if next == 0 {
		return
	}
	at := position{shown.Key, next}
	record := offsetRecord{body: shown.Body}
	if earlier, ok := o.given.Get(at); ok && !earlier.used {
		record.ambiguous = earlier.ambiguous || earlier.body != shown.Body
	}
	o.put(at, record)
}

// HasChanged reports whether the caller may have its offset from another version than the current one.
func (o *Offsets) HasChanged(current Version, offset int) bool {
	if o == nil || offset == 0 {
		return false
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	at := position{current.Key, offset}
	record, ok := o.given.Get(at)
	if !ok {
		lastShown, wasShown := o.given.Get(position{current.Key, 0})
		return wasShown && lastShown.body != current.Body
	}
	record.used = true
	o.put(at, record)
	return record.ambiguous || record.body != current.Body
}

func (o *Offsets) put(at position, record offsetRecord) {
	const overhead = 256
	o.given.Put(at, record, overhead+len(at.key))
}
