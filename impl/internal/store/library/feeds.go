package library

import (
	"context"
	"database/sql"
	"strings"
	"time"
)

// Feed is a log that the user follows. It is never dropped for room.
type Feed struct {
	ID int64
	// URL is the one that the user gave, and Pages are the feeds that were found from it.
	URL   string
	Pages []string
	Title string
	Media string // of the first page
	// ByLinks marks a log without dates, on which any new link is a post.
	ByLinks bool
	// HistoryEnds is set if some archives could not be read when it was first followed.
	// What turns up in those later is no news if it is older than this.
	HistoryEnds time.Time
	// CaughtUpTo is the date up to which no post has been missed.
	CaughtUpTo time.Time
	CheckedAt  time.Time
	// SweptAt is when a check last set out to read all of its archives.
	SweptAt time.Time

	Unread int
}

// Feeds returns the followed feeds, starting with the one that was checked longest ago.
func (s *Store) Feeds(ctx context.Context) (feeds []Feed, err error) {
	const query = `
		SELECT id, url, pages, title, media, by_links, history_ends, caught_up_to, checked_at, swept_at,
			(SELECT count(*) FROM posts WHERE feed = feeds.id AND state = 'unread')
		FROM feeds ORDER BY checked_at, id`
	err = s.read(ctx, func(t *tx) error {
		feeds = nil
		return t.each(func(rows *sql.Rows) error {
			var f Feed
			var pages string
			err := rows.Scan(&f.ID, &f.URL, &pages, &f.Title, &f.Media, &f.ByLinks,
				instant{&f.HistoryEnds}, instant{&f.CaughtUpTo}, instant{&f.CheckedAt}, instant{&f.SweptAt}, &f.Unread)
			f.Pages = strings.Split(pages, "\n")
			feeds = append(feeds, f)
			return err
		}, query)
	})
	return feeds, err
}

// Follow stores a feed with its posts. If it is followed already, the posts that it had keep their state.
// It needs room as AddPosts does.
func (s *Store) Follow(ctx context.Context, f Feed, posts []Post) error {
	const upsert = `
		INSERT INTO feeds (url, pages, title, media, by_links, history_ends, caught_up_to, checked_at, swept_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (url) DO UPDATE
		SET pages = excluded.pages, title = excluded.title, media = excluded.media, by_links = excluded.by_links
		RETURNING id`
	return s.grow(ctx, Site{}, func(t *tx) error {
		var id int64
		err := t.row(upsert, f.URL, strings.Join(f.Pages, "\n"), f.Title, f.Media, f.ByLinks,
			millis(f.HistoryEnds), millis(f.CaughtUpTo), millis(f.CheckedAt), millis(f.SweptAt)).Scan(&id)
		if err != nil {
			return err
		}
		return t.addPosts(id, posts)
	})
}

// Unfollow removes a feed and its posts, and leaves none of their text in the file.
func (s *Store) Unfollow(ctx context.Context, f Feed) error {
	return s.write(ctx, func(t *tx) error {
		if err := t.exec(`DELETE FROM feeds WHERE id = ?`, f.ID); err != nil {
			return err
		}
		return t.shrink()
	})
}

// RecordChecks stores CheckedAt, CaughtUpTo and SweptAt of each feed.
func (s *Store) RecordChecks(ctx context.Context, feeds []Feed) error {
	const update = `UPDATE feeds SET checked_at = ?, caught_up_to = ?, swept_at = ? WHERE id = ?`
	return s.write(ctx, func(t *tx) error {
		for _, f := range feeds {
			err := t.exec(update, millis(f.CheckedAt), millis(f.CaughtUpTo), millis(f.SweptAt), f.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
