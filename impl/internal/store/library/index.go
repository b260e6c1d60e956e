package library

import (
	"context"
	"database/sql"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
)

// Index is the full-text index, as far as a scope reaches. Each of its methods is a short transaction of its own.
// Their queries are in the syntax of FTS5, over the columns of [token.Columns].
type Index struct {
	store  *Store
	bounds bounds
}

// Search runs a search on the index. Only a few run at once, which bounds their memory.
func (s *Store) Search(ctx context.Context, scope Scope, search func(Index) error) error {
	select {
	case s.searchers <- struct{}{}:
		defer func() { <-s.searchers }()
	case <-ctx.Done():
		return ctx.Err()
	}
	index := Index{store: s}
	err := s.read(ctx, func(t *tx) (err error) {
		index.bounds, err = t.boundsOf(scope)
		return err
	})
	if err != nil {
		return err
	}
	return search(index)
}

func (x Index) number(ctx context.Context, query string, args ...any) (n int, err error) {
	err = x.store.read(ctx, func(t *tx) error { return t.slowRow(query, args...).Scan(&n) })
	return n, err
}

// Pages counts the pages in the scope.
func (x Index) Pages(ctx context.Context) (int, error) {
	if x.bounds.site.Server != "" {
		return x.number(ctx, `SELECT count(*) FROM pages WHERE id IN (`+pagesOfSite+`) AND NOT earlier AND `+isInScope,
			x.bounds.parameters()...)
	}
	return x.number(ctx, `
		SELECT (SELECT count(*) FROM pages) - count(*)
		FROM (SELECT id FROM pages INDEXED BY earlier_pages WHERE earlier UNION SELECT value FROM json_each(:hidden))`,
		x.bounds.parameters()...)
}

// Copies counts all the copies in the library, whatever the scope.
func (x Index) Copies(ctx context.Context) (int, error) {
	return x.number(ctx, `SELECT count(*) FROM pages`)
}

// Frequency counts the copies in the library that match a query, whatever the scope.
func (x Index) Frequency(ctx context.Context, query string) (int, error) {
	return x.number(ctx, `SELECT count(*) FROM words(?)`, query)
}

// Filter is a query, and the dates that its pages must have.
type Filter struct {
	Query string
	Dates date.Range
	// Undated asks for the pages without a date instead.
	Undated bool
}

// matching selects the copies that pass a filter. A word counts thrice in their names, and hardly in their listings.
const matching = `
	SELECT rowid AS id, bm25(words, 3, 1, 0.01) AS score FROM words(:query) WHERE ` + isInScope + ` AND CASE
		WHEN :undated THEN (SELECT date FROM pages WHERE id = words.rowid) IS NULL
		WHEN :since IS NULL AND :until IS NULL THEN 1
		ELSE (SELECT date FROM pages WHERE id = words.rowid)
			BETWEEN coalesce(:since, -1e18) AND coalesce(:until, 1e18)
	END`

func (x Index) parameters(f Filter, more ...any) []any {
	const day = 24 * time.Hour
	until := millis(f.Dates.Until.Truncate(day))
	until.Int64 += day.Milliseconds() - 1 // a page is in range if any part of its day is
	return x.bounds.parameters(append(more,
		sql.Named("query", f.Query),
		sql.Named("undated", f.Undated),
		sql.Named("since", millis(f.Dates.Since.Truncate(day))),
		sql.Named("until", until),
	)...)
}

// Has reports whether any page passes a filter.
func (x Index) Has(ctx context.Context, f Filter) (bool, error) {
	n, err := x.number(ctx, `SELECT EXISTS (SELECT id FROM (`+matching+`))`, x.parameters(f)...)
	return n > 0, err
}

// Count counts the pages of which some copy passes a filter. It compares only the URLs that have several copies.
func (x Index) Count(ctx context.Context, f Filter) (int, error) {
	return x.number(ctx, `
		WITH versions AS MATERIALIZED (
			SELECT id, url FROM pages WHERE url IN (SELECT url FROM pages WHERE earlier))
		SELECT count(*) - count(url) + count(DISTINCT url) FROM (`+matching+`) LEFT JOIN versions USING (id)`,
		x.parameters(f)...)
}

// Match is a copy that passes a filter, without its document.
type Match struct {
	Page
	Date  date.Date
	Score float64 // by BM25: the higher, the better
}

// Bytes returns the size of its text.
func (m Match) Bytes() int { return m.bytes }

// Best returns the best copies of up to so many pages, in order.
func (x Index) Best(ctx context.Context, f Filter, pages int) (best []Match, err error) {
	const query = `
		SELECT ` + pageColumns + `, date, -score
		FROM (` + matching + ` ORDER BY score LIMIT :copies) CROSS JOIN pages USING (id) ORDER BY score, id`
	err = x.store.read(ctx, func(t *tx) error {
		best = nil
		urls := map[string]bool{}
		return t.each(func(rows *sql.Rows) (err error) {
			var m Match
			m.Page, err = scanPage(withMore{rows, []any{instant{&m.Date.Time}, &m.Score}})
			if urls[m.URL] || len(urls) < pages {
				urls[m.URL] = true
				best = append(best, m)
			}
			return err
		}, query, x.parameters(f, sql.Named("copies", int64(pages)*(1+maxEarlier)))...)
	})
	return best, err
}

// withMore scans a row that has more columns than its caller knows of.
type withMore struct {
	row  scanner
	more []any
}

func (w withMore) Scan(into ...any) error { return w.row.Scan(append(into, w.more...)...) }

// Text returns that of a match. Its Document is nil if the copy has been removed since.
func (x Index) Text(ctx context.Context, m Match) (text Text, err error) {
	err = x.store.read(ctx, func(t *tx) error {
		ids, err := t.numbers(`SELECT id FROM pages WHERE id = ?`, m.id)
		if err == nil && len(ids) > 0 {
			text, err = t.text(m.id)
		}
		return err
	})
	return text, err
}
