package library

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
)

// limits bound what a store holds.
type limits struct {
	maxBytes int64
	// maxLeads keeps a site that makes up links without end from filling the library. A large save has more.
	maxLeads int
	// maxPosts is how many posts of one feed are remembered: twice what one check can find.
	maxPosts  int
	freeBytes func(folder string) int64
}

func limitsOf(maxBytes int64) limits {
	return limits{maxBytes: maxBytes, maxLeads: 50_000, maxPosts: 140_000, freeBytes: freeBytes}
}

// grow is write for work that may add to the file. To make room it drops the sites that were only searched,
// but for one to keep. If that is not enough, it drops none, and the work is undone.
func (s *Store) grow(ctx context.Context, keep Site, work func(*tx) error) error {
	return s.write(ctx, func(t *tx) error {
		before, err := t.usedBytes()
		if err != nil {
			return err
		}
		if err := work(t); err != nil {
			return err
		}
		used, err := t.usedBytes()
		switch {
		case err != nil || used <= before:
			return err
		case used > s.maxBytes:
			return s.makeRoom(t, keep)
		case s.InMemory():
			return nil
		}
		// The journal of a Forget may take as much as the file, and a little more.
		if s.freeBytes(filepath.Dir(s.path))-(used-before) < used+used/8 {
			return ErrDiskFull
		}
		return nil
	})
}

func (t *tx) usedBytes() (used int64, err error) {
	err = t.row(`SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&used)
	return used, err
}

// makeRoom drops the least recently used sites until the file is within its limit.
func (s *Store) makeRoom(t *tx, keep Site) error {
	for {
		var oldest int64
		err := t.row(`SELECT id FROM sites WHERE state = '' AND id != ? ORDER BY used_at, id`, keep.ID).Scan(&oldest)
		switch {
		case errors.Is(err, sql.ErrNoRows) && s.InMemory():
			return ErrMemoryFull
		case errors.Is(err, sql.ErrNoRows):
			return ErrFull
		case err != nil:
			return err
		}
		if err := t.dropSearched(oldest); err != nil {
			return err
		}
		if used, err := t.usedBytes(); err != nil || used <= s.maxBytes {
			return err
		}
	}
}

func (t *tx) dropSearched(site int64) error {
	const onlyItsOwn = `
		SELECT pages.id FROM leads AS own JOIN pages USING (url) WHERE own.site = ?1 AND NOT ` + isSaved + `
			AND NOT EXISTS (SELECT 1 FROM leads WHERE url = own.url AND site != ?1 AND unread != 'outside')`
	if err := t.removePages(onlyItsOwn, site); err != nil {
		return err
	}
	if err := t.exec(`DELETE FROM sites WHERE id = ?`, site); err != nil {
		return err
	}
	return t.clearAway()
}

// removePages removes the copies whose IDs a query selects.
func (t *tx) removePages(query string, args ...any) error {
	ids, err := t.numbers(query, args...)
	if err != nil {
		return err
	}
	return t.removeCopies(ids)
}

// Compact gives back the room of the copies that were replaced.
func (s *Store) Compact(ctx context.Context) error { return s.write(ctx, (*tx).clearAway) }

// clearAway leaves nothing of removed copies in the file.
func (t *tx) clearAway() error {
	if err := t.purge(); err != nil {
		return err
	}
	return t.shrink()
}

// shrink gives the file's free blocks back to the disk.
func (t *tx) shrink() error {
	return t.each(func(*sql.Rows) error { return nil }, `PRAGMA incremental_vacuum`) // it frees a block for each row
}
