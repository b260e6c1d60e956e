package library

import (
	"context"
	"database/sql"
	"slices"
	"strings"
)

// A part of a saved site is named by a path: that of a page or, if it ends in a slash, of a directory.

// IsInPart reports whether a page's path is that of a part, or below it.
func IsInPart(path, part string) bool {
	return path == part || strings.HasSuffix(part, "/") && strings.HasPrefix(path+"/", part)
}

// IsForgotten reports whether the user has taken a path out of one of the saved sites on its server.
// A site that is saved within a forgotten part is spared.
func IsForgotten(saved []Site, path string) bool {
	covers := func(part string) bool {
		spares := func(site Site) bool { return len(site.Directory) > len(part) && IsInPart(path, site.Directory) }
		return IsInPart(path, part) && !slices.ContainsFunc(saved, spares)
	}
	return slices.ContainsFunc(saved, func(site Site) bool { return slices.ContainsFunc(site.Forgotten, covers) })
}

// pagesInPart is IsInPart for the pages of :server. It spares the sites that are saved within the part.
const pagesInPart = `
	FROM pages WHERE server = :server
		AND (path = :part OR :part LIKE '%/' AND substr(path || '/', 1, length(:part)) = :part)
		AND NOT EXISTS (
			SELECT 1 FROM sites WHERE state != '' AND sites.server = :server AND length(directory) > length(:part)
				AND substr(path || '/', 1, length(directory)) = directory)`

// CountPart returns how many pages ForgetPart would remove.
func (s *Store) CountPart(ctx context.Context, site Site, part string) (pages int, err error) {
	err = s.read(ctx, func(t *tx) error {
		return t.row(`SELECT count(*)`+pagesInPart+` AND NOT earlier`, site.parameters(sql.Named("part", part))...).
			Scan(&pages)
	})
	return pages, err
}

// ForgetPart removes a part of a saved site, and notes there and in those around it that walks are to leave it out.
func (s *Store) ForgetPart(ctx context.Context, site Site, part string) error {
	parameters := site.parameters(sql.Named("part", part))
	return s.write(ctx, func(t *tx) error {
		for _, statement := range []string{
			`UPDATE sites SET forgotten = json_insert(forgotten, '$[#]', :part)
				WHERE id = :site OR state != '' AND server = :server AND substr(:part, 1, length(directory)) = directory`,
			`DELETE FROM leads WHERE url IN (SELECT url` + pagesInPart + `)`,
		} {
			if err := t.exec(statement, parameters...); err != nil {
				return err
			}
		}
		if err := t.removePages(`SELECT id`+pagesInPart, parameters...); err != nil {
			return err
		}
		return t.clearAway()
	})
}

// AllowPart lets walks read a part again that was forgotten.
func (s *Store) AllowPart(ctx context.Context, site Site, part string) error {
	return s.write(ctx, func(t *tx) error {
		return t.exec(`
			UPDATE sites SET forgotten = (SELECT json_group_array(value) FROM json_each(forgotten) WHERE value != ?)
			WHERE id = ?`, part, site.ID)
	})
}
