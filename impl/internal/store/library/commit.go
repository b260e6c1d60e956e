package library

import (
	"context"
	"database/sql"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Batch is what one step of a walk has brought.
type Batch struct {
	// Found are the links on the pages that were read. One that is known keeps its outcome.
	Found []Lead
	// Settled are leads with their new outcome.
	Settled []Lead
	// Pages are stored, or replace their earlier copies. Each needs a lead, or it is lost with no site to hold it.
	Pages []Page
	// Gone are the URLs whose pages must go: they are refused, forbidden, moved or no longer text.
	Gone []string
}

// isMember selects the files in the archive at the URL ?1. They go when it does, or when a later copy lacks them.
const isMember = `url > ?1 || '#' AND url < ?1 || '$'`

// Commit stores a batch, all or nothing. To make room it may first drop other sites that were only searched.
func (s *Store) Commit(ctx context.Context, site Site, batch Batch) error {
	// The slow part comes before the transaction, which would keep other writers waiting.
	prepared, err := s.prepare(ctx, batch.Pages)
	if err != nil {
		return err
	}
	if err := s.makeRoom(ctx, site, sizeOf(prepared, batch.Found)); err != nil {
		return err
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
			if err := t.removePages(`SELECT id FROM pages WHERE url = ?1 OR `+isMember, url); err != nil {
				return err
			}
		}
		if err := t.storePages(prepared); err != nil {
			return err
		}
		for _, p := range prepared {
			err := t.removePages(`SELECT id FROM pages WHERE `+isMember+` AND read_at < ?2`, p.URL, millis(p.Read))
			if err != nil {
				return err
			}
			relabelled = append(relabelled, p.URL)
		}
		if err := t.indexLabels(relabelled); err != nil {
			return err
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

// preparedPage is a page in the form in which it is written. It has no rows if the stored copy is the same.
type preparedPage struct {
	Page
	rows []preparedRow // the title and layout, and then each passage
}

type preparedRow struct {
	passage
	deflated []byte
	tokens   string
}

func (s *Store) prepare(ctx context.Context, pages []Page) ([]preparedPage, error) {
	prepared := make([]preparedPage, len(pages))
	unchanged := make([]bool, len(pages))
	err := s.read(ctx, func(t *tx) (err error) {
		for i := 0; i < len(pages) && err == nil; i++ {
			unchanged[i], err = t.isUnchanged(pages[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	const preparers = 2
	var workers errgroup.Group
	workers.SetLimit(preparers)
	for i, p := range pages {
		prepared[i].Page = p
		if unchanged[i] {
			continue
		}
		workers.Go(func() (err error) {
			defer fault.Recover(&err)
			prepared[i].rows, err = rowsOf(ctx, p)
			return err
		})
	}
	return prepared, workers.Wait()
}

func (t *tx) isUnchanged(p Page) (same bool, err error) {
	err = t.row(`
		SELECT EXISTS (SELECT 1 FROM pages WHERE url = ? AND hash = ? AND title = ? AND media = ? AND bytes = ?)`,
		p.URL, p.Hash[:], p.Title, p.Media, len(p.Document.Text.String())).Scan(&same)
	return same, err
}

func rowsOf(ctx context.Context, p Page) ([]preparedRow, error) {
	x := indexers.Get().(*indexer)
	defer indexers.Put(x)
	rows := []preparedRow{{deflated: deflate(p.Document.Layout()), tokens: x.tokens(match.Words(p.Title))}}
	for part := range passagesOf(p.Document.Text.String()) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows = append(rows, preparedRow{part, deflate(part.text), x.tokens(wordsOf(part.text, p.URL))})
	}
	return rows, nil
}

// sizeOf estimates by how much a batch makes the file grow, and errs on the high side.
func sizeOf(pages []preparedPage, found []Lead) (bytes int64) {
	const rowOverhead = 500
	for _, p := range pages {
		for _, row := range p.rows {
			bytes += int64(rowOverhead + len(row.deflated) + 2*len(row.tokens))
		}
	}
	for _, lead := range found {
		bytes += int64(2*len(lead.URL) + len(lead.Label))
	}
	return bytes
}

func (t *tx) storePages(pages []preparedPage) error {
	var added []indexRow
	for i, p := range pages {
		if slices.ContainsFunc(pages[i+1:], func(later preparedPage) bool { return later.URL == p.URL }) {
			continue
		}
		rows, err := t.storePage(p)
		if err != nil {
			return err
		}
		added = append(added, rows...)
	}
	if len(added) == 0 {
		return nil
	}
	if err := t.nextGeneration(); err != nil {
		return err
	}
	return t.addToIndex("passage_words", added)
}

// storePage returns the rows that the index still has to get.
func (t *tx) storePage(p preparedPage) (added []indexRow, err error) {
	unchanged, err := t.isUnchanged(p.Page)
	if err != nil {
		return nil, err
	}
	if unchanged {
		return nil, t.exec(`UPDATE pages SET read_at = max(read_at, ?) WHERE url = ?`, millis(p.Read), p.URL)
	}
	if p.rows == nil { // another writer has changed the stored copy meanwhile
		if p.rows, err = rowsOf(t.caller, p.Page); err != nil {
			return nil, err
		}
	}
	if err := t.removePages(`SELECT id FROM pages WHERE url = ?`, p.URL); err != nil {
		return nil, err
	}
	id, err := t.insertPage(p)
	if err != nil {
		return nil, err
	}
	for i, row := range p.rows {
		number := id + int64(i)
		err := t.exec(`INSERT INTO passages VALUES (?, ?, ?, ?)`, number, row.firstChar, row.ownBytes, row.deflated)
		if err != nil {
			return nil, err
		}
		added = append(added, indexRow{number, row.tokens})
	}
	return added, nil
}

func (t *tx) insertPage(p preparedPage) (id int64, err error) {
	var twin sql.NullInt64
	err = t.row(`SELECT (SELECT coalesce(max(id), 0) + 1 FROM passages), (SELECT id FROM pages WHERE hash = ?)`,
		p.Hash[:]).Scan(&id, &twin)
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
