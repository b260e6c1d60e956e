package library

import (
	"database/sql"
	"slices"
	"strings"
)

// A removed copy's words leave the index at once, but the room that they took is freed only when FTS5 merges that part.
// To rewrite all of the index takes about a second for 30,000 blocks, and other writers wait meanwhile.
const (
	quickBlocks    = 4000
	bearableBlocks = 30_000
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
	if err := t.rewriteIndex(bearableBlocks); err != nil {
		return err
	}
	return t.shrink()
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
	return t.rewriteIndexWithout(nil)
}

// rewriteIndexWithout only notes the words of some copies as deleted, and leaves them out as it merges the index.
func (t *tx) rewriteIndexWithout(ids []int64) error {
	if err := t.exec(`INSERT INTO words (words, rank) VALUES ('secure-delete', 0)`); err != nil {
		return err
	}
	for _, id := range slices.Sorted(slices.Values(ids)) {
		if _, err := t.deleteTokens(id); err != nil {
			return err
		}
	}
	// Unless the segments are on several levels, 'optimize' may keep the notes, or do nothing. So a row of a few blocks
	// comes, a merge starts on the next level, and the row goes, which makes a small segment on the first.
	ballast := sql.Named("ballast", strings.Repeat("^ ", 10_000))
	for _, statement := range []string{
		`INSERT INTO words (rowid, names) VALUES (0, :ballast)`,
		`INSERT INTO words (words, rank) VALUES ('merge', -1)`,
		`INSERT INTO words (words, rowid, names) VALUES ('delete', 0, :ballast)`,
		`INSERT INTO words (words) VALUES ('optimize')`,
		`INSERT INTO words (words, rank) VALUES ('secure-delete', 1)`,
		`UPDATE removed SET bytes = 0`,
	} {
		if err := t.exec(statement, ballast); err != nil {
			return err
		}
	}
	return nil
}
