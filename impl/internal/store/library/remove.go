package library

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// removalStep is how many pages one transaction removes, so that other writers are not kept waiting.
const removalStep = 500

// removeSite removes the pages that a query selects, a step at a time, and in the last step the site.
func (s *Store) removeSite(
	ctx context.Context, site Site, pages string, finish func(*tx) error,
) (removed int, err error) {
	// If this is interrupted, the site must not claim to have what is gone.
	err = s.write(ctx, func(t *tx) error {
		return t.exec(`UPDATE leads SET unread = ? WHERE site = ? AND unread = ''`, Waiting, site.ID)
	})
	for step := removalStep; err == nil && step == removalStep; removed += step {
		err = s.write(ctx, func(t *tx) error {
			ids, err := t.numbers(pages+` LIMIT :step`, site.parameters(sql.Named("step", removalStep))...)
			step = len(ids)
			if err == nil {
				err = t.removeByID(ids)
			}
			if err != nil || step == removalStep {
				return err
			}
			if err := finish(t); err != nil {
				return err
			}
			return t.exec(`DELETE FROM sites WHERE id = ?`, site.ID)
		})
	}
	return removed, err
}

func (t *tx) numbers(query string, args ...any) (numbers []int64, err error) {
	err = t.each(func(rows *sql.Rows) error {
		var number int64
		err := rows.Scan(&number)
		numbers = append(numbers, number)
		return err
	}, query, args...)
	return numbers, err
}

// removePages removes the pages whose IDs a query selects.
func (t *tx) removePages(query string, args ...any) error {
	ids, err := t.numbers(query, args...)
	if err != nil {
		return err
	}
	return t.removeByID(ids)
}

func (t *tx) removeByID(ids []int64) error {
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

// makeRoom drops the sites that were only searched, least recently used first, until so many more bytes fit.
func (s *Store) makeRoom(ctx context.Context, keep Site, bytes int64) error {
	const onlyItsOwn = `
		SELECT pages.id FROM leads AS own JOIN pages USING (url) WHERE own.site = :site AND NOT EXISTS (
			SELECT 1 FROM leads WHERE url = own.url AND site != :site AND unread != 'outside')`
	dropped := false
	for bytes > 0 {
		used, oldest, err := s.usage(ctx, keep)
		switch {
		case err != nil || used+bytes <= s.maxBytes:
			return err
		case oldest.ID != 0:
			dropped = true
			_, err = s.removeSite(ctx, oldest, onlyItsOwn, func(*tx) error { return nil })
		case dropped: // the indexes still hold the words of what was dropped
			dropped = false
			err = s.compact(ctx)
		case s.InMemory():
			return ErrMemoryFull
		default:
			return ErrFull
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// usage returns the bytes in use, and the site to drop next, which has no ID if there is none.
func (s *Store) usage(ctx context.Context, keep Site) (used int64, oldest Site, err error) {
	err = s.read(ctx, func(t *tx) error {
		return t.row(`
			SELECT (page_count - freelist_count) * page_size,
				coalesce((SELECT id FROM sites WHERE state = '' AND id != ? ORDER BY used_at, id), 0)
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`, keep.ID).Scan(&used, &oldest.ID)
	})
	return used, oldest, err
}

// compact clears away what removed pages have left: their words in the indexes, free pages, and the log.
func (s *Store) compact(ctx context.Context) error {
	for _, index := range []string{"passage_words", "label_words"} {
		if err := s.rewriteIndex(ctx, index); err != nil {
			return err
		}
	}
	return s.vacuum(ctx)
}

// vacuum gives free pages back, and empties the log.
func (s *Store) vacuum(ctx context.Context) error {
	err := s.write(ctx, func(t *tx) error { return t.shrinkBeyond(0) })
	if err != nil || s.InMemory() {
		return err
	}
	return s.explain(ctx, whileLocked(ctx, time.Now(), func() error {
		var blocked bool
		var logged, copied int
		err := s.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(truncate)`).Scan(&blocked, &logged, &copied)
		if err == nil && blocked {
			return ErrLocked
		}
		return err
	}))
}

// shrinkBeyond gives the free pages back to the disk, if the file is larger than so many bytes.
func (t *tx) shrinkBeyond(bytes int64) error {
	var size int64
	err := t.row(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size)
	if err != nil || size <= bytes {
		return err
	}
	return t.each(func(*sql.Rows) error { return nil }, `PRAGMA incremental_vacuum`) // it frees a page for each row
}

// rewriteIndex merges an index into one segment, a step at a time. By FTS5's rules a negative size starts that,
// a positive one goes on with it, and a step that changes fewer than two rows has found nothing to do.
func (s *Store) rewriteIndex(ctx context.Context, index string) error {
	const blocksInAStep = 2000
	for size := -blocksInAStep; ; size = blocksInAStep {
		var before, after int64
		err := s.write(ctx, func(t *tx) error {
			return errors.Join(
				t.row(`SELECT total_changes()`).Scan(&before),
				t.exec(`INSERT INTO `+index+` (`+index+`, rank) VALUES ('merge', ?)`, size),
				t.row(`SELECT total_changes()`).Scan(&after),
			)
		})
		if err != nil || after-before < 2 {
			return err
		}
	}
}
