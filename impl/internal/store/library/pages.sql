-- A row for each copy of a page: the current one and, in a saved site, a few earlier ones.
-- A copy owns the numbers from its id to id + passages: the first for its title, and one for each passage.
CREATE TABLE pages (
  id       INTEGER PRIMARY KEY,
  passages INTEGER NOT NULL,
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
  hash     BLOB NOT NULL,
  has_twin INTEGER NOT NULL, -- another page has, or had, the same hash
  title    TEXT NOT NULL,
  labels   TEXT NOT NULL
) STRICT;
CREATE INDEX pages_by_url ON pages (url);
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
