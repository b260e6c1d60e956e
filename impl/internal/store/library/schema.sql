-- The whole format of library.db. Times are Unix milliseconds.
-- A change here, or to how words are folded and stemmed, needs a new formatVersion once this one is released.

CREATE TABLE sites (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  server    TEXT NOT NULL,
  directory TEXT NOT NULL,
  url       TEXT NOT NULL,
  state     TEXT NOT NULL DEFAULT '', -- empty for a site that was only searched
  exclude   TEXT NOT NULL DEFAULT 'null', -- a JSON list of URL prefixes
  max_pages INTEGER NOT NULL DEFAULT 0,
  used_at   INTEGER NOT NULL,
  UNIQUE (server, directory)
) STRICT;

-- Every URL that the walk of a site has come across, in the order found.
CREATE TABLE leads (
  id         INTEGER PRIMARY KEY,
  site       INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE,
  url        TEXT NOT NULL,
  labels     TEXT NOT NULL, -- one on each line
  depth      INTEGER NOT NULL,
  attached   INTEGER NOT NULL,
  unread     TEXT NOT NULL,
  moved_to   TEXT NOT NULL,
  redirects  INTEGER NOT NULL,
  retries    INTEGER NOT NULL,
  checked_at INTEGER, -- null if it was never requested
  UNIQUE (url, site)
) STRICT;
CREATE INDEX leads_by_outcome ON leads (site, unread, depth);
CREATE INDEX attached_leads ON leads (site) WHERE attached;

-- A page owns the numbers from its id to id + passages: the first for its title, and one for each passage.
CREATE TABLE pages (
  id       INTEGER PRIMARY KEY,
  passages INTEGER NOT NULL,
  bytes    INTEGER NOT NULL,
  url      TEXT NOT NULL UNIQUE,
  server   TEXT NOT NULL,
  path     TEXT NOT NULL,
  media    TEXT NOT NULL,
  assumed  INTEGER NOT NULL,
  read_at  INTEGER NOT NULL,
  hash     BLOB NOT NULL,
  has_twin INTEGER NOT NULL, -- another page has, or had, the same hash
  title    TEXT NOT NULL,
  labels   TEXT NOT NULL
) STRICT;
CREATE INDEX pages_by_place ON pages (server, path, media, passages, bytes);
CREATE INDEX pages_by_hash ON pages (hash);
CREATE INDEX twins ON pages (hash) WHERE has_twin;

-- The row with a page's own number holds its layout in place of text.
CREATE TABLE passages (
  id         INTEGER PRIMARY KEY,
  first_char INTEGER NOT NULL,
  own_bytes  INTEGER NOT NULL, -- what follows them repeats the start of the next passage
  deflated   BLOB NOT NULL
) STRICT;

-- The indexes hold no text. They are fed stems, which the tokenizer only has to split at spaces.
CREATE VIRTUAL TABLE passage_words USING fts5 (
  words, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#^'"
);
CREATE VIRTUAL TABLE label_words USING fts5 (
  words, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#^'"
);

-- Fewer and larger merges make storing faster, and hardly slow a query.
INSERT INTO passage_words (passage_words, rank) VALUES ('hashsize', 4194304), ('automerge', 8), ('crisismerge', 32);

-- One number, which changes whenever the set of pages does.
CREATE TABLE generation (number INTEGER NOT NULL) STRICT;
INSERT INTO generation VALUES (0);


CREATE TABLE feeds (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  url          TEXT NOT NULL UNIQUE,
  title        TEXT NOT NULL,
  pages        TEXT NOT NULL, -- the URLs that a check reads, one on each line
  media        TEXT NOT NULL,
  by_links     INTEGER NOT NULL,
  history_ends INTEGER,
  caught_up_to INTEGER,
  checked_at   INTEGER NOT NULL,
  swept_at     INTEGER
) STRICT;

CREATE TABLE posts (
  id         INTEGER PRIMARY KEY,
  feed       INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
  key        INTEGER NOT NULL, -- its first, which it has on every feed that lists it
  state      TEXT NOT NULL,
  date       INTEGER NOT NULL,
  precision  TEXT NOT NULL,
  title      TEXT NOT NULL,
  url        TEXT NOT NULL,
  first_char INTEGER NOT NULL
) STRICT;
CREATE INDEX posts_by_feed ON posts (feed, state);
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
