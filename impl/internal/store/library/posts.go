package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// Post is an entry of a followed feed.
type Post struct {
	// Keys are the ways to know it again. The first is the same on every feed that lists it.
	Keys []PostKey
	// TitleDecides is set if, failing those, a post with the same title and date must be the same post.
	TitleDecides bool

	State     PostState
	Date      time.Time
	Precision Precision
	Title     string
	URL       string
	FirstChar int
	// These are set if the feed itself holds its text.
	Excerpt    string
	TotalChars int
}

// PostKey is a hash of something that names a post.
type PostKey struct {
	Hash int64
	// Decides is set if a post that has been seen with this key must be the same post.
	Decides bool
}

// PostState is whether a post is news.
type PostState string

// The states.
const (
	Unread PostState = "unread"
	Read   PostState = "read"
	// Repeat is for a post that another page of its feed lists too. It is remembered, and never shown.
	Repeat PostState = "repeat"
)

// Precision is what a post's date means.
type Precision string

// The precisions.
const (
	Exact     Precision = "exact"
	WholeDay  Precision = "day" // the date is its noon
	FirstSeen Precision = "seen"
)

// AddPosts stores the posts that a feed has not had before, and brings the others up to date but for their state.
// It does nothing if the feed is no longer followed. To make room it may drop sites that were only searched,
// and if there is none, it stores nothing.
func (s *Store) AddPosts(ctx context.Context, f Feed, posts []Post) error {
	return s.grow(ctx, Site{}, func(t *tx) error {
		var followed bool
		err := t.row(`SELECT EXISTS (SELECT 1 FROM feeds WHERE id = ?)`, f.ID).Scan(&followed)
		if err != nil || !followed {
			return err
		}
		return s.addPosts(t, f.ID, posts)
	})
}

func (s *Store) addPosts(t *tx, feed int64, posts []Post) error {
	const addKey = `INSERT OR IGNORE INTO post_keys (feed, key, post) VALUES (?, ?, ?)`
	for _, post := range posts {
		id, unchanged, err := t.findPost(feed, post)
		switch {
		case err != nil:
		case id == 0:
			id, err = t.insertPost(feed, post)
		case post.State != Repeat && (!unchanged || post.Excerpt != "" || post.FirstChar != 0):
			err = t.updatePost(id, post)
		}
		for i := 0; i < len(post.Keys) && !unchanged && err == nil; i++ {
			err = t.exec(addKey, feed, post.Keys[i].Hash, id)
		}
		if err != nil {
			return err
		}
	}
	const dropOldest = `
		DELETE FROM posts WHERE id IN (SELECT id FROM posts WHERE feed = :feed ORDER BY state = 'unread', id
			LIMIT max(0, (SELECT count(*) FROM posts WHERE feed = :feed) - :most))`
	return t.exec(dropOldest, sql.Named("feed", feed), sql.Named("most", s.maxPosts))
}

// findPost returns the ID of the same post, or 0. unchanged is set if it has been seen with its first key.
func (t *tx) findPost(feed int64, post Post) (id int64, unchanged bool, err error) {
	for i, key := range post.Keys {
		if !key.Decides {
			continue
		}
		err := t.row(`SELECT post FROM post_keys WHERE feed = ? AND key = ?`, feed, key.Hash).Scan(&id)
		if !errors.Is(err, sql.ErrNoRows) {
			return id, i == 0, err
		}
	}
	if !post.TitleDecides {
		return 0, false, nil
	}
	const byTitle = `SELECT coalesce(max(id), 0) FROM posts WHERE feed = ? AND title = ? AND date BETWEEN ? AND ?`
	from, to := post.Date.UnixMilli(), post.Date.UnixMilli()
	if post.Precision == FirstSeen {
		from = 0
	}
	err = t.row(byTitle, feed, post.Title, from, to).Scan(&id)
	return id, false, err
}

func (t *tx) insertPost(feed int64, p Post) (id int64, err error) {
	const insert = `
		INSERT INTO posts (feed, key, state, date, precision, title, url, first_char, excerpt, total_chars)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`
	err = t.row(insert, feed, p.Keys[0].Hash, p.State, p.Date.UnixMilli(), p.Precision,
		p.Title, p.URL, p.FirstChar, p.Excerpt, p.TotalChars).Scan(&id)
	return id, err
}

func (t *tx) updatePost(id int64, p Post) error {
	const update = `
		UPDATE posts SET title = ?, url = ?, first_char = ?, excerpt = ?, total_chars = ?,
			date = iif(?6 = 'seen', date, ?7), precision = iif(?6 = 'seen', precision, ?6)
		WHERE id = ?8`
	return t.exec(update, p.Title, p.URL, p.FirstChar, p.Excerpt, p.TotalChars, p.Precision, p.Date.UnixMilli(), id)
}

// PostQuery picks posts.
type PostQuery struct {
	Feeds       []int64
	IncludeRead bool
	// A post is in range if any part of its day is. A zero end is open.
	Since, Until  time.Time
	Offset, Limit int
}

// ListedPost is a post, with its first key alone, and the URL of its feed.
type ListedPost struct {
	Post
	FeedURL string
}

// Posts returns the newest first, and how many there are in all. A post on several feeds counts once.
func (s *Store) Posts(ctx context.Context, q PostQuery) (posts []ListedPost, total int, err error) {
	const chosen = `
		FROM posts WHERE feed IN (SELECT value FROM json_each(:feeds)) AND state IN ('unread', :also)
			AND (:since IS NULL OR date + iif(precision = 'day', 43199999, 0) >= :since)
			AND (:until IS NULL OR date - iif(precision = 'day', 43200000, 0) <= :until)`
	// SQLite takes the other columns from the row that has the max, which is an unread one if there is any.
	const page = `
		SELECT key, posts.state, date, precision, posts.title, posts.url, first_char, excerpt, total_chars, feeds.url
		FROM (
			SELECT id, max(state) ` + chosen + ` GROUP BY key ORDER BY date DESC, id LIMIT :limit OFFSET :offset
		) JOIN posts USING (id) JOIN feeds ON feeds.id = feed ORDER BY date DESC, posts.id`

	feeds, _ := json.Marshal(q.Feeds) // numbers cannot fail
	also := Unread
	if q.IncludeRead {
		also = Read
	}
	args := []any{
		sql.Named("feeds", string(feeds)), sql.Named("also", also),
		sql.Named("since", millis(q.Since)), sql.Named("until", millis(q.Until)),
		sql.Named("limit", q.Limit), sql.Named("offset", q.Offset),
	}
	err = s.read(ctx, func(t *tx) error {
		posts = nil
		if err := t.slowRow(`SELECT count(DISTINCT key) `+chosen, args...).Scan(&total); err != nil {
			return err
		}
		return t.each(func(rows *sql.Rows) error {
			p := ListedPost{Post: Post{Keys: make([]PostKey, 1)}}
			err := rows.Scan(&p.Keys[0].Hash, &p.State, instant{&p.Date}, &p.Precision,
				&p.Title, &p.URL, &p.FirstChar, &p.Excerpt, &p.TotalChars, &p.FeedURL)
			posts = append(posts, p)
			return err
		}, page, args...)
	})
	return posts, total, err
}
