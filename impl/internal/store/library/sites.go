package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// Place is where on the small internet a site is. It holds the pages of that Server whose Path starts with Directory,
// or is Directory without its final slash.
type Place struct {
	Server    string // one spelling for a scheme, host and port
	Directory string // ends in a slash
}

// State is how far the saving of a site has come.
type State string

// The states. A site in any but the first is the user's data, and is never dropped for room.
const (
	Searched State = ""
	Saving   State = "saving" // shown as Paused unless some process has a claim on the site
	Paused   State = "paused"
	Complete State = "complete"
	Partial  State = "partial"
)

// Site is a place that has been searched or saved.
type Site struct {
	ID int64 // never used again for another
	Place
	URL   string // where its first walk started
	State State
	Used  time.Time
	// Exclude and MaxPages are those of its save.
	Exclude  []string
	MaxPages int
	// Forgotten are the paths of the pages and directories that the user has taken out of it.
	Forgotten []string
}

// IsSaved reports whether the site is the user's data.
func (s Site) IsSaved() bool { return s.State != Searched }

// UseSite returns the site at a place, adds it if it is new, and notes that it was used now.
func (s *Store) UseSite(ctx context.Context, place Place, url string) (site Site, err error) {
	err = s.write(ctx, func(t *tx) error {
		site, err = s.scanSite(t.row(`
			INSERT INTO sites (server, directory, url, used_at) VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET used_at = excluded.used_at
			RETURNING `+siteColumns, place.Server, place.Directory, url, millis(time.Now())))
		return err
	})
	return site, err
}

// Site returns the site at a place, without writing anything.
func (s *Store) Site(ctx context.Context, place Place) (site Site, found bool, err error) {
	sites, err := s.sitesWhere(ctx, `server = ? AND directory = ?`, place.Server, place.Directory)
	if len(sites) == 0 {
		return Site{}, false, err
	}
	return sites[0], true, err
}

// Sites returns every site, the one used last first.
func (s *Store) Sites(ctx context.Context) ([]Site, error) {
	return s.sitesWhere(ctx, `TRUE ORDER BY used_at DESC, id DESC`)
}

// SavedSites returns those on a server, the innermost first.
func (s *Store) SavedSites(ctx context.Context, server string) ([]Site, error) {
	return s.sitesWhere(ctx, savedOnServer, server)
}

const savedOnServer = `server = ? AND state != '' ORDER BY directory DESC`

func (s *Store) sitesWhere(ctx context.Context, condition string, args ...any) (sites []Site, err error) {
	err = s.read(ctx, func(t *tx) (err error) {
		sites, err = s.sitesIn(t, condition, args...)
		return err
	})
	return sites, err
}

func (s *Store) sitesIn(t *tx, condition string, args ...any) (sites []Site, err error) {
	err = t.each(func(rows *sql.Rows) error {
		site, err := s.scanSite(rows)
		sites = append(sites, site)
		return err
	}, `SELECT `+siteColumns+` FROM sites WHERE `+condition, args...)
	return sites, err
}

// UpdateSite stores a site's URL, State, Exclude and MaxPages.
func (s *Store) UpdateSite(ctx context.Context, site Site) error {
	return s.write(ctx, func(t *tx) error {
		if err := t.checkSite(site); err != nil {
			return err
		}
		return t.exec(`UPDATE sites SET url = ?, state = ?, exclude = ?, max_pages = ? WHERE id = ?`,
			site.URL, site.State, jsonList(site.Exclude), site.MaxPages, site.ID)
	})
}

// DropIfUnused removes a searched site that has no leads, and so no pages of its own.
func (s *Store) DropIfUnused(ctx context.Context, site Site) error {
	return s.write(ctx, func(t *tx) error {
		return t.exec(`
			DELETE FROM sites WHERE id = ?1 AND state = '' AND NOT EXISTS (SELECT 1 FROM leads WHERE site = ?1)`,
			site.ID)
	})
}

const siteColumns = `id, server, directory, url, state, used_at, exclude, max_pages, forgotten`

func (s *Store) scanSite(row scanner) (site Site, err error) {
	var exclude, forgotten []byte
	err = row.Scan(&site.ID, &site.Server, &site.Directory, &site.URL, &site.State, instant{&site.Used},
		&exclude, &site.MaxPages, &forgotten)
	if err != nil {
		return site, err
	}
	if json.Unmarshal(exclude, &site.Exclude) != nil || json.Unmarshal(forgotten, &site.Forgotten) != nil {
		return site, ErrDamaged
	}
	if site.State == Saving && !s.isClaimed(site.ID) {
		site.State = Paused
	}
	return site, nil
}

func (t *tx) checkSite(site Site) error {
	err := t.row(`SELECT id FROM sites WHERE id = ?`, site.ID).Scan(&site.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrSiteGone
	}
	return err
}

// pagesOfSite selects the IDs of a site's pages: those at its place, and those attached to it.
// Its parameters come from Site.parameters.
const pagesOfSite = `SELECT id FROM pages WHERE ` + inDirectory + ` UNION ALL ` + pagesBesideDirectory

// holdsPage is true of a row of sites and one of pages if the page is among pagesOfSite.
const holdsPage = `sites.server = pages.server AND (
	substr(pages.path || '/', 1, length(sites.directory)) = sites.directory
	OR EXISTS (SELECT 1 FROM leads WHERE leads.url = pages.url AND site = sites.id AND attached))`

// isSaved is true of a page that a saved site holds. Only the user removes such a page.
const isSaved = `EXISTS (SELECT 1 FROM sites WHERE state != '' AND ` + holdsPage + `)`

// A slash is followed by 0, so this is the range of the paths that start with the directory.
const inDirectory = `server = :server AND path >= :directory AND path < :parent || '0'`

const pagesBesideDirectory = `
	SELECT id FROM pages WHERE server = :server AND path = :parent
	UNION ALL
	SELECT pages.id FROM leads INDEXED BY attached_leads JOIN pages USING (url) WHERE site = :site AND attached`

func (s Site) parameters(more ...any) []any {
	return append(more,
		sql.Named("site", s.ID),
		sql.Named("server", s.Server),
		sql.Named("directory", s.Directory),
		sql.Named("parent", s.Directory[:max(0, len(s.Directory)-1)]),
	)
}

// notExcluded is a condition on the column url. Its parameter comes from excluding.
const notExcluded = `(:exclude IS NULL OR NOT EXISTS (
	SELECT 1 FROM json_each(:exclude) AS prefix WHERE substr(url, 1, length(prefix.value)) = prefix.value))`

func excluding(prefixes []string) sql.NamedArg {
	return sql.Named("exclude", sql.NullString{String: jsonList(prefixes), Valid: len(prefixes) > 0})
}

func jsonList[Text ~string](texts []Text) string {
	list, _ := json.Marshal(texts) // strings cannot fail
	return string(list)
}
