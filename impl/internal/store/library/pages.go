package library

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Hash stands for a page's content: the start of its SHA-256. Pages with the same one are one hit.
type Hash [16]byte

// HashOf hashes a reply's body. The document's text would not do, since its links depend on its URL.
func HashOf(body string) Hash {
	hash := sha256.New()
	// The limit makes it copy the body in parts. Writing to a hash cannot fail.
	_, _ = io.Copy(hash, io.LimitReader(strings.NewReader(body), int64(len(body))))
	return Hash(hash.Sum(nil))
}

// Page is a copy of a page: its document as it was once read.
type Page struct {
	URL string // its key
	// Server and Path say which sites hold it.
	Server, Path string
	Title        string
	Media        string // its types, with a space between them: a file in an archive has several
	Hash         Hash
	Cutoff       model.Cutoff // why its end is missing, if it is
	Read         time.Time
	Document     *doc.Document

	// The library sets the rest.
	Since     time.Time // when the page was first read with about this text
	GoneSince time.Time // zero while its server gives it
	Earlier   bool      // another text has taken its place
	Saved     bool

	id     int64
	bytes  int
	eroded int // the words lost from the copies that it has replaced
}

const pageColumns = `id, bytes, url, server, path, title, media, hash, cutoff, read_at, since, gone_at, earlier,
	eroded, ` + isSaved

func scanPage(row scanner) (p Page, err error) {
	var hash []byte
	err = row.Scan(&p.id, &p.bytes, &p.URL, &p.Server, &p.Path, &p.Title, &p.Media, &hash, &p.Cutoff,
		instant{&p.Read}, instant{&p.Since}, instant{&p.GoneSince}, &p.Earlier, &p.eroded, &p.Saved)
	copy(p.Hash[:], hash)
	return p, err
}

// pagesWhere returns copies without their documents.
func (t *tx) pagesWhere(condition string, args ...any) (pages []Page, err error) {
	err = t.each(func(rows *sql.Rows) error {
		p, err := scanPage(rows)
		pages = append(pages, p)
		return err
	}, `SELECT `+pageColumns+` FROM pages WHERE `+condition, args...)
	return pages, err
}

// pageAt returns the current copy at a URL. Its own URL is empty if there is none.
func (t *tx) pageAt(url string) (Page, error) {
	p, err := scanPage(t.row(`SELECT `+pageColumns+` FROM pages WHERE url = ? AND NOT earlier`, url))
	if errors.Is(err, sql.ErrNoRows) {
		return Page{}, nil
	}
	return p, err
}

// pageBehind is pageAt, but follows the redirects that walks have seen from a URL without a copy.
func (t *tx) pageBehind(url string) (Page, error) {
	const maxRedirects = 5
	for range maxRedirects + 1 {
		p, err := t.pageAt(url)
		if err != nil || p.URL != "" {
			return p, err
		}
		err = t.row(`SELECT moved_to FROM leads WHERE url = ? AND moved_to != '' ORDER BY checked_ns DESC`, url).
			Scan(&url)
		if errors.Is(err, sql.ErrNoRows) {
			break
		}
		if err != nil {
			return Page{}, err
		}
	}
	return Page{}, nil
}

// Page returns the current copy at a URL, or else at the one that the URL was seen to redirect to.
// Its Document is nil: Copy has that.
func (s *Store) Page(ctx context.Context, url string) (p Page, found bool, err error) {
	err = s.read(ctx, func(t *tx) (err error) {
		p, err = t.pageBehind(url)
		return err
	})
	return p, p.URL != "", err
}

// Copy is Page with the Document.
func (s *Store) Copy(ctx context.Context, url string) (p Page, found bool, err error) {
	p, _, err = s.Version(ctx, url, func(versions []Page) Page { return versions[len(versions)-1] })
	return p, p.URL != "", err
}

// Version is Copy for the one that choose picks among all of the page's. They come oldest first, without documents.
func (s *Store) Version(
	ctx context.Context, url string, choose func(versions []Page) Page,
) (p Page, versions []Page, err error) {
	err = s.read(ctx, func(t *tx) error {
		current, err := t.pageBehind(url)
		if err != nil || current.URL == "" {
			return err
		}
		if versions, err = t.versionsAt(current.URL); err != nil {
			return err
		}
		p = choose(versions)
		p.Document, err = t.document(p)
		return err
	})
	return p, versions, err
}

// LargestCopy returns the most bytes of text that Version can return for a URL.
func (s *Store) LargestCopy(ctx context.Context, url string) (bytes int, err error) {
	err = s.read(ctx, func(t *tx) error {
		current, err := t.pageBehind(url)
		if err != nil {
			return err
		}
		return t.row(`SELECT coalesce(max(bytes), 0) FROM pages WHERE url = ?`, current.URL).Scan(&bytes)
	})
	return bytes, err
}

// Versions returns the copies at a URL, oldest first and without their documents.
func (s *Store) Versions(ctx context.Context, url string) (versions []Page, err error) {
	err = s.read(ctx, func(t *tx) (err error) {
		versions, err = t.versionsAt(url)
		return err
	})
	return versions, err
}

func (t *tx) versionsAt(url string) ([]Page, error) {
	return t.pagesWhere(`url = ? ORDER BY `+oldestFirst, url)
}

// oldestFirst orders the copies of one page.
const oldestFirst = `earlier DESC, read_at, id`

// CopiesOf returns every copy of a site's pages without its document, by URL and oldest first.
func (s *Store) CopiesOf(ctx context.Context, site Site, exclude []string) (copies []Page, err error) {
	err = s.read(ctx, func(t *tx) (err error) {
		copies, err = t.pagesWhere(`id IN (`+pagesOfSite+`) AND `+notExcluded+` ORDER BY url, `+oldestFirst,
			site.parameters(excluding(exclude))...)
		return err
	})
	return copies, err
}

// RepeatsDirectory reports whether a page has the same content as that of a directory above it.
func (s *Store) RepeatsDirectory(ctx context.Context, p Page) (repeats bool, err error) {
	err = s.read(ctx, func(t *tx) error {
		return t.row(`SELECT EXISTS (
			SELECT 1 FROM pages WHERE hash = ?1 AND +server = ?2 AND NOT earlier
				AND path LIKE '%/' AND path != ?3 AND path = substr(?3, 1, length(path)))`,
			p.Hash[:], p.Server, uri.Directory(p.Path)).Scan(&repeats)
	})
	return repeats, err
}
