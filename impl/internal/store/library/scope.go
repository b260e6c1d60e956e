package library

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
)

// Scope is the pages that a search may find.
type Scope struct {
	// Site is nil for the whole library. A site without an ID stands for the pages at its place.
	Site    *Site
	Exclude []string // URL prefixes
	// ExcludedBy has the prefixes that saved sites leave out, by their IDs. They yield to a save that has the page.
	ExcludedBy map[int64][]string
	// Allows, if set, is today's policy on the pages of one media type from one server.
	Allows func(server, media string) bool
}

// startsWithPrefix is a condition on pages, for a json_each named prefix. No text follows the last character.
const startsWithPrefix = `pages.url >= prefix.value AND pages.url < prefix.value || char(0x10ffff)`

const excludedPages = `SELECT pages.id FROM json_each(?) AS prefix CROSS JOIN pages ON ` + startsWithPrefix

const excludedBySaves = `
	SELECT pages.id FROM json_each(?1) AS save, json_each(save.value) AS prefix CROSS JOIN pages
	WHERE ` + startsWithPrefix + ` AND NOT EXISTS (
		SELECT 1 FROM sites WHERE state != '' AND ` + holdsPage + `
			AND NOT EXISTS (SELECT 1 FROM json_each(?1, '$.' || sites.id) AS prefix WHERE ` + startsWithPrefix + `))`

// isInScope is a condition on the column id. The plus signs keep SQLite from asking the index once for each ID.
const isInScope = `+id <= :last AND +id NOT IN (SELECT value FROM json_each(:hidden))
	AND (:server = '' OR +id IN (` + pagesOfSite + `))`

// bounds are the parameters of isInScope.
type bounds struct {
	site   Site
	last   int64 // what is stored later has not been vetted
	hidden []int64
}

func (b bounds) parameters(more ...any) []any {
	hidden, _ := json.Marshal(append([]int64{}, b.hidden...)) // numbers cannot fail
	return b.site.parameters(append(more, sql.Named("last", b.last), sql.Named("hidden", string(hidden)))...)
}

// boundsOf lists the few pages that a scope leaves out, which is far quicker than to list the others.
func (t *tx) boundsOf(scope Scope) (b bounds, err error) {
	b.site = *cmp.Or(scope.Site, &Site{})
	hide := func(query string, args ...any) {
		if err == nil {
			var ids []int64
			ids, err = t.numbers(query, args...)
			b.hidden = append(b.hidden, ids...)
		}
	}
	denied, err := t.deniedShelves(scope)
	if err == nil {
		err = t.row(`SELECT coalesce(max(id), 0) FROM pages`).Scan(&b.last)
	}
	for _, shelf := range denied {
		hide(`SELECT id FROM pages WHERE server = ? AND media = ?`, shelf.server, shelf.media)
	}
	hide(excludedPages, jsonList(scope.Exclude))
	excludedBy, _ := json.Marshal(scope.ExcludedBy) // these types cannot fail
	hide(excludedBySaves, string(excludedBy))
	hide(`
		SELECT id FROM (
			SELECT id, url, first_value(url) OVER (
				PARTITION BY hash ORDER BY earlier, gone_at IS NOT NULL, length(url), url) AS original
			FROM pages INDEXED BY twins WHERE has_twin AND `+isInScope+`
		) WHERE url != original`, b.parameters()...)
	return b, err
}

// shelf is the pages of one media type on one server, which a policy allows or denies together.
type shelf struct{ server, media string }

// deniedShelves leaps from one shelf to the next, since SQLite would read every page for a DISTINCT.
func (t *tx) deniedShelves(scope Scope) (denied []shelf, err error) {
	const next = `
		SELECT server, media FROM pages WHERE server = ?1 AND media > ?2
		UNION ALL SELECT server, media FROM pages WHERE server > ?1
		ORDER BY server, media LIMIT 1`
	var s shelf
	for scope.Allows != nil {
		err := t.row(next, s.server, s.media).Scan(&s.server, &s.media)
		if errors.Is(err, sql.ErrNoRows) {
			break
		}
		if err != nil {
			return nil, err
		}
		if !scope.Allows(s.server, s.media) {
			denied = append(denied, s)
		}
	}
	return denied, nil
}
