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
	// CaughtUpTo is the date up to which no post has been missed.
	CaughtUpTo time.Time
	CheckedAt  time.Time

	Unread int
}

// Feeds returns the followed feeds, starting with the one that was checked longest ago.
func (s *Store) Feeds(ctx context.Context) (feeds []Feed, err error) {
	const query = `
		SELECT id, url, pages, title, media, by_links, caught_up_to, checked_at,
			(SELECT count(*) FROM posts WHERE feed = feeds.id AND state = 'unread')
		FROM feeds ORDER BY checked_at, id`
	err = s.read(ctx, func(t *tx) error {
		feeds = nil
		return t.each(func(rows *sql.Rows) error {
			var f Feed
			var pages string
			err := rows.Scan(&f.ID, &f.URL, &pages, &f.Title, &f.Media, &f.ByLinks,
				instant{&f.CaughtUpTo}, instant{&f.CheckedAt}, &f.Unread)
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
		INSERT INTO feeds (url, pages, title, media, by_links, caught_up_to, checked_at)
		VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (url) DO UPDATE
		SET pages = excluded.pages, title = excluded.title, media = excluded.media, by_links = excluded.by_links
		RETURNING id`
	return s.grow(ctx, Site{}, func(t *tx) error {
		var id int64
		err := t.row(upsert, f.URL, strings.Join(f.Pages, "\n"), f.Title, f.Media, f.ByLinks,
			millis(f.CaughtUpTo), millis(f.CheckedAt)).Scan(&id)
		if err != nil {
			return err
		}
		return s.addPosts(t, id, posts)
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

// RecordChecks stores CheckedAt, CaughtUpTo and Pages of each feed.
func (s *Store) RecordChecks(ctx context.Context, feeds []Feed) error {
	const update = `UPDATE feeds SET checked_at = ?, caught_up_to = ?, pages = ? WHERE id = ?`
	return s.write(ctx, func(t *tx) error {
		for _, f := range feeds {
			err := t.exec(update, millis(f.CheckedAt), millis(f.CaughtUpTo), strings.Join(f.Pages, "\n"), f.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
