package library

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Coverage is how much of a site the library has.
type Coverage struct {
	Pages   int
	Bytes   int64 // of their text
	Gone    int   // pages that their server no longer gives
	Assumed int   // pages whose charset was a guess
	// Oldest and Newest are times of reading, and zero if there are no pages.
	Oldest, Newest time.Time
	// Gaps counts the unread leads by reason. Those that wait beyond the depth have the reason depth.
	Gaps []model.Gap
}

// Unread returns how many leads were not read for a reason.
func (c Coverage) Unread(reason model.Reason) int {
	for _, gap := range c.Gaps {
		if gap.Reason == reason {
			return gap.Count
		}
	}
	return 0
}

// Left returns how many pages are linked, and were not reached.
func (c Coverage) Left() int {
	return c.Unread(Waiting) + c.Unread(model.ReasonDepth) + c.Unread(model.ReasonOverflow)
}

// Coverage counts a site's pages and leads, apart from those whose URL has one of the prefixes.
// A site without an ID has the pages at its place, and no leads.
func (s *Store) Coverage(ctx context.Context, site Site, maxDepth int, exclude []string) (c Coverage, err error) {
	parameters := site.parameters(excluding(exclude), sql.Named("depth", maxDepth), sql.Named("waiting", Waiting))
	err = s.read(ctx, func(t *tx) error {
		c = Coverage{}
		err := t.slowRow(`
			SELECT count(*), coalesce(sum(bytes), 0), count(gone_at), coalesce(sum(assumed), 0),
				min(read_at), max(read_at)
			FROM pages WHERE id IN (`+pagesOfSite+`) AND NOT earlier AND `+notExcluded, parameters...).
			Scan(&c.Pages, &c.Bytes, &c.Gone, &c.Assumed, instant{&c.Oldest}, instant{&c.Newest})
		if err != nil {
			return err
		}
		return t.countLeads(&c, parameters)
	})
	return c, err
}

// isGap is true of a site's leads that a search misses, at least in part. A failure loses nothing if there is a copy.
const isGap = `site = :site AND unread > '' AND ` + notExcluded + ` AND (
	unread IN (:waiting, 'outside', 'incomplete', 'overflow') OR NOT EXISTS (SELECT 1 FROM pages WHERE url = leads.url))`

func (t *tx) countLeads(c *Coverage, parameters []any) error {
	err := t.each(func(rows *sql.Rows) error {
		var reason model.Reason
		var all, tooDeep int
		err := rows.Scan(&reason, &all, &tooDeep)
		if reason == Waiting {
			c.Gaps = append(c.Gaps, model.Gap{Reason: Waiting, Count: all - tooDeep})
			c.Gaps = append(c.Gaps, model.Gap{Reason: model.ReasonDepth, Count: tooDeep})
		} else {
			c.Gaps = append(c.Gaps, model.Gap{Reason: reason, Count: all})
		}
		return err
	}, `SELECT unread, count(*), sum(depth > :depth) FROM leads WHERE `+isGap+` GROUP BY unread`,
		parameters...)
	if err != nil {
		return err
	}
	c.Gaps = slices.DeleteFunc(c.Gaps, func(gap model.Gap) bool { return gap.Count == 0 })
	for i := range c.Gaps {
		if err := t.addExamples(&c.Gaps[i], parameters); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) addExamples(gap *model.Gap, parameters []any) error {
	condition := `unread = :reason`
	switch gap.Reason {
	case Waiting:
		return nil
	case model.ReasonDepth:
		condition = `unread = :waiting AND depth > :depth`
	}
	return t.each(func(rows *sql.Rows) error {
		var url string
		err := rows.Scan(&url)
		gap.Examples = append(gap.Examples, url)
		return err
	}, `SELECT url FROM leads WHERE `+isGap+` AND `+condition+` AND length(url) <= 200
		ORDER BY depth, id LIMIT 3`, append(parameters, sql.Named("reason", gap.Reason))...)
}
