CREATE TABLE feeds (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  url          TEXT NOT NULL UNIQUE,
  title        TEXT NOT NULL,
  pages        TEXT NOT NULL, -- the URLs that a check reads, one on each line
  media        TEXT NOT NULL,
  by_links     INTEGER NOT NULL,
  caught_up_to INTEGER,
  checked_at   INTEGER NOT NULL
) STRICT;

CREATE TABLE posts (
  id          INTEGER PRIMARY KEY,
  feed        INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
  key         INTEGER NOT NULL, -- its first, which it has on every feed that lists it
  state       TEXT NOT NULL,
  date        INTEGER NOT NULL,
  precision   TEXT NOT NULL,
  title       TEXT NOT NULL,
  url         TEXT NOT NULL,
  first_char  INTEGER NOT NULL,
  excerpt     TEXT NOT NULL, -- empty unless the feed itself holds the text
  total_chars INTEGER NOT NULL
) STRICT;
CREATE INDEX posts_by_feed ON posts (feed, state);
CREATE INDEX posts_by_title ON posts (feed, title, date);
CREATE INDEX unread_posts ON posts (key) WHERE state = 'unread';

-- Every key under which a feed has listed a post.
CREATE TABLE post_keys (
  feed INTEGER NOT NULL,
  key  INTEGER NOT NULL,
  post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
  PRIMARY KEY (feed, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_post ON post_keys (post);

CREATE TABLE marks (
  token TEXT PRIMARY KEY,
  keys  TEXT NOT NULL -- a JSON list of posts.key
) STRICT;
