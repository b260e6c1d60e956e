package library

import "errors"

// A removed copy's words leave the index at once, but the room that they took is freed only when FTS5 merges that part.
// To rewrite all of the index takes about a second for 8,000 blocks, and other writers wait meanwhile.
const (
	quickBlocks    = 2000
	bearableBlocks = 15_000
)

// purge frees the room of removed copies, if that is quick.
func (t *tx) purge() error { return t.rewriteIndex(quickBlocks) }

// rewriteIndexIfDue keeps pages that change every day from making the file grow.
func (t *tx) rewriteIndexIfDue() error {
	const dueAtOneIn = 20
	var removed int64
	if err := t.row(`SELECT bytes FROM removed`).Scan(&removed); err != nil || removed == 0 {
		return err
	}
	used, err := t.usedBytes()
	if err != nil || removed*dueAtOneIn < used {
		return err
	}
	return errors.Join(t.rewriteIndex(bearableBlocks), t.shrink())
}

// rewriteIndex merges the index into one segment, unless it has more than so many blocks.
func (t *tx) rewriteIndex(maxBlocks int) error {
	if err := t.flushIndex(); err != nil {
		return err
	}
	var blocks int
	err := t.row(`SELECT count(*) FROM (SELECT 1 FROM words_data LIMIT ? + 1)`, maxBlocks).Scan(&blocks)
	if err != nil || blocks > maxBlocks {
		return err
	}
	return errors.Join(
		// FTS5 would leave a single segment as it is, so a row comes and goes to make a second.
		t.exec(`INSERT INTO words (rowid, names) VALUES (0, '^')`),
		t.exec(`INSERT INTO words (words) VALUES ('optimize')`),
		t.exec(`INSERT INTO words (words, rowid, names) VALUES ('delete', 0, '^')`),
		t.exec(`UPDATE removed SET bytes = 0`),
	)
}
