package library

import (
	"bytes"
	"compress/flate"
	"context"
	"database/sql"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// leaveLogMode takes the write-ahead log of format 1 into the file. No other connection may be open for that.
func (s *Store) leaveLogMode(ctx context.Context) error {
	s.db.SetMaxIdleConns(0) // so that two processes which both wait here do not keep each other out
	err := whileLocked(ctx, time.Now(), func() error {
		_, err := s.db.ExecContext(ctx, `PRAGMA journal_mode = delete`)
		return err
	})
	if problemOf(err) == ErrLocked {
		return ErrInOlderUse
	}
	return err
}

// removeEmptyLog tidies up after another process that opened the file just as it left log mode.
// SQLite then makes the log's two files again, and never uses or removes them.
func (s *Store) removeEmptyLog() {
	if log, err := os.Stat(s.path + "-wal"); err == nil && log.Size() == 0 {
		_ = os.Remove(s.path + "-wal") // they do no harm if they stay
		_ = os.Remove(s.path + "-shm")
	}
}

// Every table of format 1 is set aside, and copied into its successor. Its indexes go first, to free their names.
const setFormat1Aside = `
	DROP TABLE passage_words;
	DROP TABLE label_words;
	DROP TABLE generation;
	DROP INDEX leads_by_outcome;
	DROP INDEX attached_leads;
	DROP INDEX pages_by_place;
	DROP INDEX pages_by_hash;
	DROP INDEX twins;
	DROP INDEX posts_by_feed;
	DROP INDEX unread_posts;
	DROP INDEX keys_by_post;
	ALTER TABLE sites RENAME TO old_sites;
	ALTER TABLE leads RENAME TO old_leads;
	ALTER TABLE pages RENAME TO old_pages;
	ALTER TABLE passages RENAME TO old_passages;
	ALTER TABLE feeds RENAME TO old_feeds;
	ALTER TABLE posts RENAME TO old_posts;
	ALTER TABLE post_keys RENAME TO old_post_keys;
	ALTER TABLE marks RENAME TO old_marks;`

const copyFormat1 = `
	INSERT INTO sites (id, server, directory, url, state, exclude, max_pages, used_at)
		SELECT id, server, directory, url, state, exclude, max_pages, used_at FROM old_sites;
	INSERT INTO leads (id, site, url, labels, depth, attached, unread, moved_to, redirects, failures, checked_ns)
		SELECT id, site, url, labels, depth, attached, unread, moved_to, redirects,
			iif(retries = 0 AND unread IN ('error', 'incomplete', 'overflow', 'robots'), 4, retries),
			checked_at * 1000000
		FROM old_leads;
	INSERT INTO feeds SELECT id, url, title, pages, media, by_links, caught_up_to, checked_at FROM old_feeds;
	INSERT INTO posts SELECT *, '', 0 FROM old_posts;
	INSERT INTO post_keys SELECT * FROM old_post_keys;
	INSERT INTO marks SELECT * FROM old_marks ORDER BY rowid;`

const dropFormat1 = `
	DROP TABLE old_marks;
	DROP TABLE old_post_keys;
	DROP TABLE old_posts;
	DROP TABLE old_feeds;
	DROP TABLE old_passages;
	DROP TABLE old_pages;
	DROP TABLE old_leads;
	DROP TABLE old_sites;`

// upgradeFormat1 is all in one transaction, so a kill leaves the library as it was.
func (t *tx) upgradeFormat1() error {
	slog.Info("upgrading the library to a new format")
	if err := t.script(setFormat1Aside + sitesSchema + pagesSchema + feedsSchema + copyFormat1); err != nil {
		return err
	}
	if err := t.copyFormat1Pages(); err != nil {
		return err
	}
	if err := t.script(dropFormat1); err != nil {
		return err
	}
	return t.shrink()
}

func (t *tx) copyFormat1Pages() error {
	const bytesAtOnce = 4 << 20
	ids, err := t.numbers(`SELECT id FROM old_pages ORDER BY id`)
	if err != nil {
		return err
	}
	var pages []Page
	size := 0
	for _, id := range ids {
		page, err := t.format1Page(id)
		if err != nil {
			return err
		}
		if err := t.countLeadsOn(page); err != nil {
			return err
		}
		pages = append(pages, page)
		size += len(page.Document.Text.String())
		if size < bytesAtOnce {
			continue
		}
		if err := t.addCopies(pages); err != nil {
			return err
		}
		pages, size = nil, 0
	}
	return t.addCopies(pages)
}

// countLeadsOn notes whether a page is an index, which format 1 worked out anew each time.
func (t *tx) countLeadsOn(p Page) error {
	var urls []string
	for link := range p.Document.Links(p.Document.Whole()) {
		urls = append(urls, link.URL)
	}
	return t.exec(`
		UPDATE leads SET leads_on = (
			SELECT count(*) FROM json_each(?) AS link CROSS JOIN leads AS linked ON linked.url = link.value
			WHERE linked.site = leads.site AND linked.depth > leads.depth
				AND (linked.unread = 'budget' OR linked.checked_ns IS NOT NULL))
		WHERE url = ?`, jsonList(urls), p.URL)
}

// format1Page reads a page whose layout is the passage with its own ID, and whose text is in those that follow.
func (t *tx) format1Page(id int64) (p Page, err error) {
	var last int64
	var hash []byte
	err = t.row(`SELECT id + passages, url, server, path, title, media, hash, read_at FROM old_pages WHERE id = ?`, id).
		Scan(&last, &p.URL, &p.Server, &p.Path, &p.Title, &p.Media, &hash, instant{&p.Read})
	if err != nil {
		return p, err
	}
	copy(p.Hash[:], hash)
	p.Since = p.Read

	var layout string
	var text strings.Builder
	err = t.each(func(rows *sql.Rows) error {
		var isLayout bool
		var ownBytes int // what follows them repeats the start of the next passage
		var deflated []byte
		if err := rows.Scan(&isLayout, &ownBytes, &deflated); err != nil {
			return err
		}
		plain, err := io.ReadAll(flate.NewReader(bytes.NewReader(deflated)))
		if err != nil || ownBytes < 0 || ownBytes > len(plain) {
			return ErrDamaged
		}
		if isLayout {
			layout = string(plain)
		}
		text.Write(plain[:ownBytes])
		return nil
	}, `SELECT id = ?1, own_bytes, deflated FROM old_passages WHERE id BETWEEN ?1 AND ?2 ORDER BY id`, id, last)
	if err != nil {
		return p, err
	}
	if p.Document, err = doc.Restore(p.URL, text.String(), layout); err != nil {
		return p, ErrDamaged
	}
	return p, nil
}
