package feed

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
)

// merger counts the entries of several logs, and keeps only those that the call could return.
// The order in which the logs arrive makes no difference.
type merger struct {
	wanted selection

	mu      sync.Mutex
	kept    []merged
	counted map[walk.Key]struct{}
	total   int
	added   int
}

type merged struct {
	feed.Entry
	feedURL string
	key     walk.Key
	// Entries of one time stay in the order of the call's URLs, and then in that of their log.
	source, position int
}

// maxCounted bounds the memory for telling entries apart. Beyond it, one that two logs share counts twice.
const maxCounted = 500_000

func newMerger(wanted selection) *merger {
	return &merger{wanted: wanted, counted: map[walk.Key]struct{}{}}
}

func (m *merger) add(source int, p walk.Page) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total += p.Excess
	taken := 0
	for _, entry := range p.Entries {
		if !m.wanted.Holds(entry.Date) {
			continue
		}
		exact := walk.NamesOf(entry, p).Exact
		if _, again := m.counted[exact]; !again {
			m.total++
			taken++
		}
		if len(m.counted) < maxCounted {
			m.counted[exact] = struct{}{}
		}
		if taken <= m.wanted.end() {
			m.added++
			m.kept = append(m.kept, merged{
				Entry:    entry,
				feedURL:  p.FeedURL,
				key:      exact,
				source:   source,
				position: m.added,
			})
		}
	}
	m.trim()
}

// trim sorts, keeps the first copy of each entry, and drops all that come after the wanted ones.
func (m *merger) trim() {
	slices.SortFunc(m.kept, func(a, b merged) int {
		return cmp.Or(
			b.Date.Time.Compare(a.Date.Time),
			cmp.Compare(a.source, b.source),
			cmp.Compare(a.position, b.position),
		)
	})
	seen := map[walk.Key]bool{}
	m.kept = slices.DeleteFunc(m.kept, func(entry merged) bool {
		if seen[entry.key] || len(seen) == m.wanted.end() {
			return true
		}
		seen[entry.key] = true
		return false
	})
}

// window returns the entries from the wanted offset on, and how many there are in the whole range.
func (m *merger) window() (entries []model.Entry, total int) {
	for _, entry := range m.kept[min(m.wanted.offset, len(m.kept)):] {
		entries = append(entries, entryOf(entry.Entry, entry.feedURL))
	}
	return entries, m.total
}

func entryOf(entry feed.Entry, feedURL string) model.Entry {
	written := entry.Date.Time.Format(time.DateOnly)
	if entry.Date.Timed {
		written = model.InstantOf(entry.Date.Time).String()
	}
	return model.Entry{Date: written, Title: entry.Title, URL: entry.URL, Feed: feedURL, Offset: entry.Offset}
}
