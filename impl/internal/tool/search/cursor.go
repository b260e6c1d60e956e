package search

import (
	"crypto/rand"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

const (
	cursorLifetime = time.Hour
	maxCursors     = 256
)

// cursor is what the earlier calls of a search have returned. How far the walk has come is in the library.
type cursor struct {
	url, query   string
	since, until string
	refresh      bool
	began        time.Time
	issued       time.Time

	shownHits  []string // their URLs
	shownPages numbers  // on the map

	// used lets a caller whose reply was lost have it again.
	used atomic.Pointer[use]
}

type use struct {
	arguments string
	result    model.SearchResult
}

// cursorFor returns the cursor that a question names, or else one at the beginning.
func (t *Tool) cursorFor(q question) (*cursor, error) {
	first := &cursor{query: q.args.Query, since: q.args.Since, until: q.args.Until, began: time.Now()}
	if q.start != nil {
		first.url = q.start.URL
	}
	if q.args.Cursor == "" {
		return first, nil
	}
	named, ok := t.cursors.Get(q.args.Cursor)
	if !ok || time.Since(named.issued) > cursorLifetime {
		return nil, fault.Invalid("The cursor has expired, or is not one that this server gave out.").
			Then("Start again without cursor. The pages that were read are still in the library.")
	}
	if named.url != first.url || named.query != first.query || named.since != first.since || named.until != first.until {
		return nil, fault.Invalid("The cursor belongs to a search with another url, query, since or until.").
			Then("Pass those that it came with, or leave cursor out.")
	}
	return named, nil
}

// answerTo returns the result of the same call with this cursor, or nil.
func (c *cursor) answerTo(args model.SearchArguments) model.SearchResult {
	if used := c.used.Load(); used != nil && used.arguments == string(args.AppendJSON(nil)) {
		return used.result
	}
	return nil
}

func (t *Tool) remember(q question, result model.SearchResult) {
	if q.args.Cursor != "" {
		q.from.used.Store(&use{arguments: string(q.args.AppendJSON(nil)), result: result})
		t.cursors.Resize(q.args.Cursor, q.from, q.from.size()+budget.Size(result))
	}
}

// newCursorName returns a name for the result to hold while its room is measured.
func newCursorName() string { return rand.Text() }

// finish keeps a cursor under the coverage's name for it if there is more, or else takes the name out.
func (s *search) finish(coverage *model.Coverage, hits []string, pages []int64) {
	next := &cursor{
		url:        s.from.url,
		query:      s.from.query,
		since:      s.from.since,
		until:      s.from.until,
		refresh:    s.isRefresh(),
		began:      s.from.began,
		issued:     time.Now(),
		shownHits:  slices.Concat(s.from.shownHits, hits),
		shownPages: s.from.shownPages.with(pages),
	}
	hasMore := coverage.MoreResults > 0 || s.Unfinished
	if s.call.ForPerson || !hasMore || !s.cursors.Put(coverage.Cursor, next, next.size()) {
		coverage.Cursor = ""
	}
}

func (q question) isRefresh() bool { return q.args.Refresh || q.from.refresh }

func (c *cursor) size() int {
	const overhead, perHit, perRun = 256, 16, 16
	size := overhead + len(c.url) + len(c.query) + perRun*len(c.shownPages)
	for _, url := range c.shownHits {
		size += perHit + len(url)
	}
	return size
}
