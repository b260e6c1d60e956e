package library

import (
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// key is a row of words_idx, by which FTS5 finds a block: a 0, and as much of the block's first token as sets it apart.
// Even a secure delete of that token leaves the key, which may be a whole word.
type key struct {
	segment int64
	term    string
}

// replaceStaleKeys takes what is left of some tokens, which are sorted and have been dropped, out of the keys.
// The next token that the index has will do for a key, since it comes no later than the block's first.
func (t *tx) replaceStaleKeys(tokens []string) error {
	if err := t.flushIndex(); err != nil {
		return err
	}
	suspects, err := t.keysThatStart(tokens)
	if err != nil {
		return err
	}
	for _, k := range suspects {
		if err := t.replaceIfStale(k); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) keysThatStart(tokens []string) (keys []key, err error) {
	err = t.each(func(rows *sql.Rows) error {
		var k key
		if err := rows.Scan(&k.segment, &k.term); err != nil {
			return err
		}
		start := k.term[1:]
		if at, _ := slices.BinarySearch(tokens, start); at < len(tokens) && strings.HasPrefix(tokens[at], start) {
			keys = append(keys, k)
		}
		return nil
	}, `SELECT segid, term FROM words_idx WHERE length(term) > 1`)
	return keys, err
}

func (t *tx) replaceIfStale(k key) error {
	// A block has its first token in full, and its ID is made of its segment and its number.
	const isStale = `segid = ?1 AND term = ?2 AND NOT EXISTS (
		SELECT 1 FROM words_data WHERE id = (segid << 37) + (pgno >> 1) AND instr(block, term))`
	stale, err := t.numbers(`SELECT segid FROM words_idx WHERE `+isStale, k.segment, []byte(k.term))
	if err != nil || len(stale) == 0 {
		return err
	}
	var next string
	err = t.row(`SELECT term FROM indexed_tokens WHERE term >= ? LIMIT 1`, k.term[1:]).Scan(&next)
	if errors.Is(err, sql.ErrNoRows) { // a merge has taken the block away
		return t.exec(`DELETE FROM words_idx WHERE `+isStale, k.segment, []byte(k.term))
	}
	if err != nil {
		return err
	}
	return t.exec(`UPDATE OR REPLACE words_idx SET term = ?3 WHERE `+isStale, k.segment, []byte(k.term), []byte("0"+next))
}
