-- The .sql files here are the whole format of library.db. Times are Unix milliseconds, unless they say otherwise.
-- A change to them, or to how words are folded and stemmed, needs a new formatVersion once this one is released.

CREATE TABLE sites (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  server    TEXT NOT NULL,
  directory TEXT NOT NULL,
  url       TEXT NOT NULL,
  state     TEXT NOT NULL DEFAULT '', -- empty for a site that was only searched
  exclude   TEXT NOT NULL DEFAULT 'null', -- a JSON list of URL prefixes
  max_pages INTEGER NOT NULL DEFAULT 0,
  used_at   INTEGER NOT NULL,
  forgotten TEXT NOT NULL DEFAULT '[]', -- a JSON list of paths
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
  failures   INTEGER NOT NULL,
  leads_on   INTEGER NOT NULL DEFAULT 0, -- to how many leads, deeper or below it, its page has linked
  checked_ns INTEGER, -- in nanoseconds, to order it among calls; null if it was never requested
  UNIQUE (url, site)
) STRICT;
CREATE INDEX leads_by_outcome ON leads (site, unread);
CREATE INDEX attached_leads ON leads (site) WHERE attached;
CREATE INDEX redirects ON leads (moved_to) WHERE moved_to != '';
