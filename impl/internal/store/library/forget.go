package library

import (
	"context"
	"database/sql"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// Queries about the other sites on the server of :site that were only searched.
const (
	otherSearched = `SELECT id FROM sites WHERE server = :server AND state = '' AND id != :site AND `
	sitesWithin   = otherSearched + `substr(directory, 1, length(:directory)) = :directory`
	sitesAround   = otherSearched + `substr(:directory, 1, length(directory)) = directory`
)

// isUnsaved is true of a page that no saved site holds, other than :site.
const isUnsaved = `NOT EXISTS (SELECT 1 FROM sites WHERE state != '' AND sites.id != :site AND ` + holdsPage + `)`

const pagesToForget = `SELECT id FROM pages WHERE id IN (` + pagesOfSite + `) AND ` + isUnsaved

// Forgotten is what Forget did.
type Forgotten struct {
	Pages int
	// Kept counts the site's pages that stay, because another saved site has them too.
	Kept int
}

// Forget removes a site, the searched sites within it, and their pages, and leaves none of their text in the file.
// A site without an ID stands for the pages at its place.
func (s *Store) Forget(ctx context.Context, site Site) (done Forgotten, err error) {
	const countPages = `SELECT count(*) FILTER (WHERE ` + isUnsaved + `), count(*) FILTER (WHERE NOT ` + isUnsaved + `)
		FROM pages WHERE id IN (` + pagesOfSite + `) AND NOT earlier`
	err = s.write(ctx, func(t *tx) error {
		if err := t.row(countPages, site.parameters()...).Scan(&done.Pages, &done.Kept); err != nil {
			return err
		}
		if err := t.removeNamedBy(site); err != nil {
			return err
		}
		if err := t.removePages(pagesToForget, site.parameters()...); err != nil {
			return err
		}
		if err := t.forgetLeads(site); err != nil {
			return err
		}
		return t.clearAway()
	})
	return done, err
}

// forgetLeads drops a site with its leads, and the searched sites within it. Those around it keep only the leads that
// have a page, without their labels, and have to go through these again, which takes no request.
func (t *tx) forgetLeads(site Site) error {
	parameters := site.parameters(sql.Named("waiting", Waiting))
	var relabelled []string
	err := t.each(func(rows *sql.Rows) error {
		var url string
		err := rows.Scan(&url)
		relabelled = append(relabelled, url)
		return err
	}, `SELECT url FROM leads JOIN pages USING (url)
		WHERE site IN (SELECT :site UNION `+sitesWithin+` UNION `+sitesAround+`)`, parameters...)
	if err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM sites WHERE id = :site`,
		`DELETE FROM sites WHERE id IN (` + sitesWithin + `)`,
		`DELETE FROM leads WHERE site IN (` + sitesAround + `) AND url NOT IN (SELECT url FROM pages)`,
		`UPDATE leads SET unread = :waiting, labels = '' WHERE site IN (` + sitesAround + `)`,
	} {
		if err := t.exec(statement, parameters...); err != nil {
			return err
		}
	}
	return t.indexLabels(relabelled)
}

// removeNamedBy removes the pages of the searched sites around a site that have one of its labels for their title.
// A later search reads them again.
func (t *tx) removeNamedBy(site Site) error {
	named, err := t.namedBy(site)
	if err != nil {
		return err
	}
	return t.removePages(`SELECT id FROM pages WHERE url IN (SELECT value FROM json_each(?))`, jsonList(named))
}

func (t *tx) namedBy(site Site) (urls []string, err error) {
	byTitle := map[string][]Page{}
	err = t.each(func(rows *sql.Rows) error {
		p, err := scanPage(rows)
		byTitle[p.Title] = append(byTitle[p.Title], p)
		return err
	}, `SELECT `+pageColumns+` FROM pages
		WHERE url IN (SELECT url FROM leads WHERE site IN (`+sitesAround+`))
			AND id NOT IN (`+pagesOfSite+`) AND title != '' AND `+isUnsaved, site.parameters()...)
	if err != nil || len(byTitle) == 0 {
		return nil, err
	}
	var suspects []Page
	err = t.each(func(rows *sql.Rows) error {
		p, err := scanPage(rows)
		if err != nil {
			return err
		}
		document, err := t.document(p)
		if err != nil {
			return err
		}
		for link := range document.Links(document.Whole()) {
			label := doc.Label(link.Label)
			suspects = append(suspects, byTitle[label]...)
			delete(byTitle, label)
		}
		return nil
	}, `SELECT `+pageColumns+` FROM pages WHERE id IN (`+pagesToForget+`)`, site.parameters()...)
	if err != nil {
		return nil, err
	}
	for _, p := range suspects {
		document, err := t.document(p)
		if err != nil {
			return nil, err
		}
		if document.OpeningTitle() != p.Title {
			urls = append(urls, p.URL)
		}
	}
	return urls, nil
}
