package library

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// addCopies stores and indexes pages as the current copies at their URLs, which have none.
func (t *tx) addCopies(pages []Page) error {
	prepared := make([]preparedPage, len(pages))
	for i, p := range pages {
		prepared[i] = preparedPage{Page: p, rows: rowsOf(p)}
	}
	ahead, stop := context.WithCancel(t.caller)
	defer stop()
	workAhead(ahead, prepared)

	var rows []numberedRow
	var urls []string
	for _, p := range prepared {
		id, err := t.insertPage(p)
		if err != nil {
			return err
		}
		for i, row := range p.rows {
			rows = append(rows, numberedRow{row, id + int64(i)})
		}
		urls = append(urls, p.URL)
	}
	if err := t.indexLabels(urls); err != nil {
		return err
	}
	return t.storeRows(rows)
}

// numberedRow is a row with its place in the index and among the passages.
type numberedRow struct {
	preparedRow
	number int64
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
		INSERT INTO pages (
			id, passages, bytes, url, server, path, title, labels, media, hash, assumed, cutoff, since, read_at, has_twin
		) VALUES (?, ?, ?, ?, ?, ?, ?, '', ?, ?, ?, ?, ?, ?, ?)`,
		id, len(p.rows)-1, len(p.Document.Text.String()), p.URL, p.Server, p.Path, p.Title, p.Media, p.Hash[:],
		p.Document.CharsetAssumed, p.Cutoff, millis(p.Since), millis(p.Read), twin.Valid)
}

func (t *tx) nextGeneration() error { return t.exec(`UPDATE generation SET number = number + 1`) }

// removeCopies removes copies with their text.
func (t *tx) removeCopies(ids []int64) error {
	for _, id := range ids {
		var last int64
		if err := t.row(`DELETE FROM pages WHERE id = ? RETURNING id + passages`, id).Scan(&last); err != nil {
			return err
		}
		for number := id; number <= last; number++ {
			if err := t.exec(`DELETE FROM passage_words WHERE rowid = ?`, number); err != nil {
				return err
			}
		}
		err := errors.Join(
			t.exec(`DELETE FROM passages WHERE id BETWEEN ? AND ?`, id, last),
			t.exec(`DELETE FROM label_words WHERE rowid = ?`, id),
			t.nextGeneration(),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

// purge takes what removed copies have left out of the index, so that neither their words nor their bytes remain.
func (t *tx) purge() error {
	return errors.Join(
		t.exec(`INSERT INTO passage_words (passage_words) VALUES ('optimize')`),
		t.exec(`INSERT INTO label_words (label_words) VALUES ('optimize')`),
	)
}

func (t *tx) document(p Page) (*doc.Document, error) {
	layout, err := t.passage(p.id)
	if err != nil {
		return nil, err
	}
	var last int64
	if err := t.row(`SELECT id + passages FROM pages WHERE id = ?`, p.id).Scan(&last); err != nil {
		return nil, err
	}
	var text strings.Builder
	for id := p.id + 1; id <= last; id++ {
		part, err := t.passage(id)
		if err != nil {
			return nil, err
		}
		text.WriteString(part.text[:part.ownBytes])
	}
	document, err := doc.Restore(p.URL, text.String(), layout.text)
	if err != nil {
		return nil, ErrDamaged
	}
	return document, nil
}
