-- A row for each copy of a page: the current one and, in a saved site, a few earlier ones.
CREATE TABLE pages (
  id       INTEGER PRIMARY KEY AUTOINCREMENT,
  bytes    INTEGER NOT NULL,
  url      TEXT NOT NULL,
  server   TEXT NOT NULL,
  path     TEXT NOT NULL,
  media    TEXT NOT NULL,
  assumed  INTEGER NOT NULL,
  cutoff   TEXT NOT NULL, -- why its end is missing, if it is
  earlier  INTEGER NOT NULL DEFAULT 0,
  since    INTEGER NOT NULL, -- when the page was first read with about this text
  read_at  INTEGER NOT NULL, -- and when last
  gone_at  INTEGER, -- since when the server has not given it
  eroded   INTEGER NOT NULL, -- the words lost from the copies that it has replaced
  hash     BLOB NOT NULL,
  has_twin INTEGER NOT NULL, -- another page has, or had, the same hash
  title    TEXT NOT NULL,
  date     INTEGER -- the noon of the day on which it was posted, in UTC
) STRICT;
CREATE INDEX pages_by_url ON pages (url);
CREATE INDEX pages_by_place ON pages (server, path);
CREATE INDEX pages_by_media ON pages (server, media);
CREATE INDEX pages_by_hash ON pages (hash);
CREATE INDEX twins ON pages (hash) WHERE has_twin;
CREATE INDEX earlier_pages ON pages (url) WHERE earlier;

-- All that a copy's tokens were made from, which never changes: the index needs them again to drop it.
CREATE TABLE texts (
  id       INTEGER PRIMARY KEY, -- that of the copy
  url      TEXT NOT NULL,
  names    TEXT NOT NULL,
  layout   TEXT NOT NULL,
  deflated BLOB NOT NULL
) STRICT;

-- The index holds no text. It is fed tokens, which it only has to split at spaces.
CREATE VIRTUAL TABLE words USING fts5 (names, prose, listings, content = '', tokenize = "ascii tokenchars '+#^'");
CREATE VIRTUAL TABLE indexed_tokens USING fts5vocab (words, instance);

-- What is dropped leaves the index at once, which is quicker in small blocks. Eight of these fill a page of the file.
INSERT INTO words (words, rank) VALUES ('secure-delete', 1), ('pgsz', 2020), ('hashsize', 4194304), ('crisismerge', 32);

-- One number: the bytes of the copies that were removed since the index was last rewritten.
CREATE TABLE removed (bytes INTEGER NOT NULL) STRICT;
INSERT INTO removed VALUES (0);
