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
	Assumed int   // pages whose charset was a guess
	// Oldest and Newest are times of reading, and zero if there are no pages.
	Oldest, Newest time.Time
	Leads          int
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

// Coverage counts a site's pages and leads, apart from those whose URL has one of the prefixes.
// A site without an ID has the pages at its place, and no leads.
func (s *Store) Coverage(ctx context.Context, site Site, maxDepth int, exclude []string) (c Coverage, err error) {
	parameters := site.parameters(excluding(exclude), sql.Named("depth", maxDepth), sql.Named("waiting", Waiting))
	err = s.read(ctx, func(t *tx) error {
		c = Coverage{}
		err := t.slowRow(`
			SELECT count(*), coalesce(sum(bytes), 0), coalesce(sum(assumed), 0), min(read_at), max(read_at)
			FROM pages WHERE id IN (`+pagesOfSite+`) AND NOT earlier AND `+notExcluded, parameters...).
			Scan(&c.Pages, &c.Bytes, &c.Assumed, instant{&c.Oldest}, instant{&c.Newest})
		if err != nil {
			return err
		}
		return t.countLeads(&c, parameters)
	})
	return c, err
}

func (t *tx) countLeads(c *Coverage, parameters []any) error {
	err := t.each(func(rows *sql.Rows) error {
		var reason model.Reason
		var all, tooDeep int
		err := rows.Scan(&reason, &all, &tooDeep)
		c.Leads += all
		if reason == Waiting {
			c.Gaps = append(c.Gaps, model.Gap{Reason: Waiting, Count: all - tooDeep})
			c.Gaps = append(c.Gaps, model.Gap{Reason: model.ReasonDepth, Count: tooDeep})
		} else if reason != "" {
			c.Gaps = append(c.Gaps, model.Gap{Reason: reason, Count: all})
		}
		return err
	}, `SELECT unread, count(*), sum(depth > :depth) FROM leads WHERE site = :site AND `+notExcluded+` GROUP BY unread`,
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
	}, `SELECT url FROM leads WHERE site = :site AND `+condition+` AND length(url) <= 200 AND `+notExcluded+`
		ORDER BY depth, id LIMIT 3`, append(parameters, sql.Named("reason", gap.Reason))...)
}

// Listed is a lead, with the title of its page if the library has one.
type Listed struct {
	Lead
	Title  string
	Media  string
	Stored bool
	Number int64 // its place in the order found
}

// Leads returns up to limit of a site's leads that have one of the outcomes, in the order found,
// starting after the one with that Number. It is for maps.
func (s *Store) Leads(
	ctx context.Context, site Site, outcomes []model.Reason, after int64, limit int,
) (listed []Listed, err error) {
	err = s.read(ctx, func(t *tx) error {
		listed = nil
		return t.each(func(rows *sql.Rows) error {
			var l Listed
			var title, media sql.NullString
			l.Lead, err = scanLead(rows, &l.Number, &title, &media)
			l.Media = media.String
			l.Title = title.String
			l.Stored = title.Valid
			listed = append(listed, l)
			return err
		}, `SELECT `+leadColumns+`, id,
				(SELECT title FROM pages WHERE pages.url = leads.url AND NOT earlier),
				(SELECT media FROM pages WHERE pages.url = leads.url AND NOT earlier)
			FROM leads
			WHERE site = ? AND unread IN (SELECT value FROM json_each(?)) AND id > ? ORDER BY id LIMIT ?`,
			site.ID, jsonList(outcomes), after, limit)
	})
	return listed, err
}
