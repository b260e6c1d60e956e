package follow

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

// Selection is which entries a call wants.
type Selection struct {
	date.Range
	Offset, Limit int
}

// End is the position after the last wanted entry.
func (s Selection) End() int { return min(s.Offset+s.Limit, feed.MaxEntries) }

// List is the selected entries, the newest first.
type List struct {
	Entries []Entry
	// Total counts all that are in the range.
	Total int
}

// Entry is a post in a List.
type Entry struct {
	feed.Entry
	FeedURL string
	// These are for the post of a followed log. FirstSeen is set if it has no date but that.
	IsRead, FirstSeen bool

	key key
}

// Source is a URL to list.
type Source struct {
	// URL names it, and holds no secret.
	URL string
	// Target is where it leads, unless Err says why it may not be read.
	Target *proto.Target
	Err    error
}

// List merges the logs of the sources, and stores nothing. One that fails does not fail the others.
func (round *Round) List(ctx context.Context, sources []Source, wanted Selection) (List, []Outcome, error) {
	namesakes := map[string]int{}
	positions := make([]int, len(sources))
	for i, source := range sources {
		namesakes[source.URL]++
		positions[i] = i
	}
	m := merger{wanted: wanted, counted: map[key]bool{}}
	outcomes, err := fanout.Each(positions, round.Progress, func(position int) Outcome {
		source := sources[position]
		if source.Err != nil {
			return Outcome{URL: source.URL, Err: source.Err}
		}
		r := round.newReading(source.URL)
		r.wanted = wanted.Range
		r.kept = wanted.Range
		r.showsQuery = namesakes[source.URL] > 1
		if wanted.Since.IsZero() {
			r.enough = wanted.End()
		}
		r.take = func(p page) error {
			m.add(position, p)
			return nil
		}
		r.readFrom(ctx, source.Target, asUser)
		return r.Outcome
	})

	list := List{Total: m.total}
	for _, entry := range m.kept[min(wanted.Offset, len(m.kept)):] {
		list.Entries = append(list.Entries, entry.Entry)
	}
	return list, outcomes, err
}

// merger counts the entries of several logs, and keeps only those that the call could return.
// The order in which the logs arrive makes no difference.
type merger struct {
	wanted Selection

	mu      sync.Mutex
	kept    []merged
	counted map[key]bool
	total   int
}

type merged struct {
	Entry
	source int
}

// maxCounted bounds the memory for telling entries apart. Beyond it, one that two logs share counts twice.
const maxCounted = 500_000

func (m *merger) add(source int, p page) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total += p.Excess
	for _, entry := range p.Entries {
		if !m.wanted.Holds(entry.Date) {
			continue
		}
		exact := keysOf(entry, p).exact
		if !m.counted[exact] {
			m.total++
		}
		if len(m.counted) < maxCounted {
			m.counted[exact] = true
		}
		m.kept = append(m.kept, merged{Entry{Entry: entry, FeedURL: p.feedURL, key: exact}, source})
	}

	// Entries of one time stay in the order of the call's URLs, and then in that of their log.
	slices.SortStableFunc(m.kept, func(a, b merged) int {
		return cmp.Or(b.Date.Time.Compare(a.Date.Time), cmp.Compare(a.source, b.source))
	})
	seen := map[key]bool{}
	m.kept = slices.DeleteFunc(m.kept, func(entry merged) bool {
		if seen[entry.key] || len(seen) == m.wanted.End() {
			return true
		}
		seen[entry.key] = true
		return false
	})
}
