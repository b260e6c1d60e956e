package library

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
)

// MarkLength is the number of characters in a mark.
const MarkLength = 12

// maxMarks is how many of the latest marks stay valid.
const maxMarks = 100

// ErrUnknownMark is for a mark that this library never made, or has dropped.
var ErrUnknownMark = errors.New("unknown mark")

// NewMark returns a name for exactly the posts with these first keys. The same posts get the same mark.
func (s *Store) NewMark(ctx context.Context, keys []int64) (string, error) {
	list, _ := json.Marshal(keys) // numbers cannot fail
	sum := sha256.Sum256(list)
	token := hex.EncodeToString(sum[:])[:MarkLength]
	return token, s.write(ctx, func(t *tx) error {
		const insert = `INSERT OR REPLACE INTO marks (token, keys) VALUES (?, ?)`
		if err := t.exec(insert, token, string(list)); err != nil {
			return err
		}
		const dropOldest = `DELETE FROM marks WHERE rowid NOT IN (SELECT rowid FROM marks ORDER BY rowid DESC LIMIT ?)`
		return t.exec(dropOldest, maxMarks)
	})
}

// MarkRead marks the posts that a mark names. It returns how many were unread until now, and how many still are.
func (s *Store) MarkRead(ctx context.Context, token string) (marked, left int, err error) {
	const named = ` WHERE state = 'unread' AND key IN (SELECT value FROM json_each(?))`
	known := false
	err = s.write(ctx, func(t *tx) error {
		var keys string
		err := t.row(`SELECT keys FROM marks WHERE token = ?`, token).Scan(&keys)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		known = true
		if err := t.row(`SELECT count(DISTINCT key) FROM posts`+named, keys).Scan(&marked); err != nil {
			return err
		}
		if err := t.exec(`UPDATE posts SET state = 'read'`+named, keys); err != nil {
			return err
		}
		return t.row(`SELECT count(DISTINCT key) FROM posts WHERE state = 'unread'`).Scan(&left)
	})
	if err == nil && !known {
		err = ErrUnknownMark
	}
	return marked, left, err
}
