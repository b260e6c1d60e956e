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

// isUnsaved is true of a page that no saved site has, other than :site.
const isUnsaved = `NOT EXISTS (
	SELECT 1 FROM leads JOIN sites ON sites.id = site
	WHERE leads.url = pages.url AND site != :site AND state != '' AND unread != 'outside')`

const pagesToForget = `SELECT id FROM pages WHERE id IN (` + pagesOfSite + `) AND ` + isUnsaved

// Forgotten is what Forget did.
type Forgotten struct {
	Pages int
	// Kept counts the site's pages that stay, because another saved site has them too.
	Kept int
}

// Forget removes a site, the searched sites within it, and their pages, and leaves none of their text in the file.
// A site without an ID stands for the pages at its place. Forget takes many transactions, and can be repeated
// if it was interrupted.
func (s *Store) Forget(ctx context.Context, site Site) (done Forgotten, err error) {
	if err := s.removeNamedBy(ctx, site); err != nil {
		return done, err
	}
	done.Pages, err = s.removeSite(ctx, site, pagesToForget, func(t *tx) error {
		err := t.row(`SELECT count(*) FROM pages WHERE id IN (`+pagesOfSite+`)`, site.parameters()...).Scan(&done.Kept)
		if err != nil {
			return err
		}
		return t.forgetLeads(site)
	})
	if err != nil {
		return done, err
	}
	return done, s.compact(ctx)
}

// forgetLeads drops a site's leads and the searched sites within it. Those around it keep only the leads that still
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
		`DELETE FROM leads WHERE site = :site`,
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
func (s *Store) removeNamedBy(ctx context.Context, site Site) error {
	var named []string
	err := s.read(ctx, func(t *tx) (err error) {
		named, err = t.namedBy(site)
		return err
	})
	if err != nil || len(named) == 0 {
		return err
	}
	return s.write(ctx, func(t *tx) error {
		return t.removePages(`SELECT id FROM pages WHERE url IN (SELECT value FROM json_each(?))`, jsonList(named))
	})
}

func (t *tx) namedBy(site Site) (urls []string, err error) {
	byTitle := map[string][]storedPage{}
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
	var suspects []storedPage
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
