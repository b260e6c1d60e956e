package library

import (
	"context"
	"database/sql"
	"slices"
)

// Batch is what one step of a walk has brought.
type Batch struct {
	// Found are the links on the pages that were read. One that is known keeps its outcome.
	Found []Lead
	// Settled are leads with their new outcome.
	Settled []Lead
	// Pages are stored, or replace their earlier copies. Each needs a lead, or it is lost with no site to hold it.
	Pages []Page
	// Gone are the URLs whose pages go, unless they are saved: they are refused, forbidden, moved or no longer text.
	Gone []string
}

// maxOverlapped is the largest batch whose rows are made during its transaction, which keeps other writers waiting.
const maxOverlapped = 4 << 20

// isMember selects the files in the archive at the URL ?1. They go when it does, or when a later copy lacks them.
const isMember = `url > ?1 || '#' AND url < ?1 || '$'`

// isSaved is true of a page that a saved site has. Only the user removes such a page.
const isSaved = `EXISTS (
	SELECT 1 FROM leads JOIN sites ON sites.id = site
	WHERE leads.url = pages.url AND state != '' AND unread != 'outside')`

// Commit stores a batch, all or nothing. To make room it may first drop other sites that were only searched.
func (s *Store) Commit(ctx context.Context, site Site, batch Batch) error {
	prepared, err := s.prepare(ctx, batch.Pages)
	if err != nil {
		return err
	}
	size := sizeOf(prepared, batch.Found)
	if err := s.makeRoom(ctx, site, size); err != nil {
		return err
	}
	ahead, stop := context.WithCancel(ctx)
	defer stop()
	workers := workAhead(ahead, prepared)
	if size > maxOverlapped {
		workers.Wait()
	}
	return s.write(ctx, func(t *tx) error {
		if err := t.checkSite(site); err != nil {
			return err
		}
		relabelled, err := t.storeLeads(site, batch)
		if err != nil {
			return err
		}
		for _, url := range batch.Gone {
			if err := t.removePages(`SELECT id FROM pages WHERE (url = ?1 OR `+isMember+`) AND NOT `+isSaved, url); err != nil {
				return err
			}
		}
		rows, err := t.storePages(prepared)
		if err != nil {
			return err
		}
		for _, p := range prepared {
			relabelled = append(relabelled, p.URL)
		}
		if err := t.indexLabels(relabelled); err != nil {
			return err
		}
		if err := t.storeRows(rows); err != nil {
			return err
		}
		for _, p := range prepared {
			const dropped = `SELECT id FROM pages WHERE ` + isMember + ` AND read_at < ?2 AND NOT ` + isSaved
			if err := t.removePages(dropped, p.URL, millis(p.Read)); err != nil {
				return err
			}
		}
		return t.shrinkBeyond(s.maxBytes)
	})
}

func (t *tx) storeLeads(site Site, batch Batch) (relabelled []string, err error) {
	for _, lead := range batch.Settled {
		if err := t.settleLead(site, lead); err != nil {
			return nil, err
		}
	}
	seen := map[Lead]bool{} // most pages of a site repeat the same few links
	attaches := func(lead Lead) bool { return lead.Attached }
	for _, lead := range batch.Found {
		if seen[lead] {
			continue
		}
		seen[lead] = true
		changed, err := t.addLead(site, lead)
		if err != nil {
			return nil, err
		}
		if changed {
			relabelled = append(relabelled, lead.URL)
		}
	}
	if slices.ContainsFunc(batch.Found, attaches) || slices.ContainsFunc(batch.Settled, attaches) {
		err = t.nextGeneration()
	}
	return relabelled, err
}

// numberedRow is a row with its place in the index and among the passages.
type numberedRow struct {
	preparedRow
	number int64
}

// storePages returns, in the order of their numbers, the rows that storeRows still has to get.
func (t *tx) storePages(pages []preparedPage) (rows []numberedRow, err error) {
	for i, p := range pages {
		if slices.ContainsFunc(pages[i+1:], func(later preparedPage) bool { return later.URL == p.URL }) {
			continue
		}
		added, err := t.storePage(p)
		if err != nil {
			return nil, err
		}
		rows = append(rows, added...)
	}
	return rows, nil
}

func (t *tx) storePage(p preparedPage) (rows []numberedRow, err error) {
	unchanged, err := t.isUnchanged(p.Page) // again, since another writer may have been quicker
	if err != nil {
		return nil, err
	}
	if unchanged {
		return nil, t.exec(`UPDATE pages SET read_at = max(read_at, ?) WHERE url = ?`, millis(p.Read), p.URL)
	}
	if p.rows == nil {
		p.rows = rowsOf(p.Page)
	}
	if err := t.removePages(`SELECT id FROM pages WHERE url = ?`, p.URL); err != nil {
		return nil, err
	}
	id, err := t.insertPage(p)
	for i, row := range p.rows {
		rows = append(rows, numberedRow{row, id + int64(i)})
	}
	return rows, err
}

// storeRows takes all of a transaction's rows at once. FTS5 writes a new segment, which is slow,
// whenever most other statements run, or a number is lower than the last.
func (t *tx) storeRows(rows []numberedRow) error {
	if len(rows) == 0 {
		return nil
	}
	for _, row := range rows {
		if err := t.exec(`INSERT INTO passage_words (rowid, words) VALUES (?, ?)`, row.number, row.tokens()); err != nil {
			return err
		}
	}
	// The segment is written now, while the workers deflate.
	if err := t.exec(`INSERT INTO passage_words (passage_words) VALUES ('flush')`); err != nil {
		return err
	}
	for _, row := range rows {
		err := t.exec(`INSERT INTO passages VALUES (?, ?, ?, ?)`, row.number, row.firstChar, row.ownBytes, row.deflated())
		if err != nil {
			return err
		}
	}
	return t.nextGeneration()
}

func (t *tx) insertPage(p preparedPage) (id int64, err error) {
	var twin sql.NullInt64
	err = t.row(`
		SELECT coalesce((SELECT id + passages FROM pages ORDER BY id DESC), 0) + 1,
			(SELECT id FROM pages WHERE hash = ?)`, p.Hash[:]).Scan(&id, &twin)
	if err == nil && twin.Valid { // if there are more, they are marked already
		err = t.exec(`UPDATE pages SET has_twin = 1 WHERE id = ?`, twin)
	}
	if err != nil {
		return 0, err
	}
	return id, t.exec(`
		INSERT INTO pages (`+pageColumns+`, assumed, has_twin) VALUES (?, ?, ?, ?, ?, ?, ?, '', ?, ?, ?, ?, ?)`,
		id, len(p.rows)-1, len(p.Document.Text.String()), p.URL, p.Server, p.Path, p.Title, p.Media, p.Hash[:],
		millis(p.Read), p.Document.CharsetAssumed, twin.Valid)
}

func (t *tx) nextGeneration() error { return t.exec(`UPDATE generation SET number = number + 1`) }
