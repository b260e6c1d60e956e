package library

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// Hash stands for a page's content: the start of its SHA-256. Pages with the same one are one hit.
type Hash [16]byte

// HashOf hashes a reply's body. The document's text would not do, since its links depend on its URL.
func HashOf(body string) Hash {
	sum := sha256.Sum256([]byte(body))
	return Hash(sum[:])
}

// Page is a document as it was once read.
type Page struct {
	URL string // its key
	// Server and Path say which places hold it.
	Server, Path string
	Title        string
	Media        string // its types, with a space between them: a file in an archive has several
	Hash         Hash
	Read         time.Time
	Document     *doc.Document
}

// Page returns the page with that URL, or the one that the URL was seen to redirect to.
// Its Document is nil: Copy has that.
func (s *Store) Page(ctx context.Context, url string) (p Page, found bool, err error) {
	return s.load(ctx, url, false)
}

// Copy is Page with the Document.
func (s *Store) Copy(ctx context.Context, url string) (p Page, found bool, err error) {
	return s.load(ctx, url, true)
}

func (s *Store) load(ctx context.Context, url string, withDocument bool) (p Page, found bool, err error) {
	err = s.read(ctx, func(t *tx) error {
		stored, err := t.pageBehind(url)
		if err == nil && withDocument {
			stored.Document, err = t.document(stored)
		}
		p = stored.Page
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Page{}, false, nil
	}
	return p, err == nil, err
}

// Twin returns the URL of another of a site's pages that has that hash, or "" if there is none.
func (s *Store) Twin(ctx context.Context, site Site, url string, hash Hash) (twin string, err error) {
	err = s.read(ctx, func(t *tx) error {
		return t.row(`
			SELECT url FROM pages CROSS JOIN leads USING (url) WHERE hash = ? AND site = ? AND url != ?
			ORDER BY length(url), url LIMIT 1`, hash[:], site.ID, url).Scan(&twin)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return twin, err
}

// storedPage is a row of pages.
type storedPage struct {
	Page
	id       int64
	passages int64
	bytes    int
	labels   string
}

const pageColumns = `id, passages, bytes, url, server, path, title, labels, media, hash, read_at`

func scanPage(row scanner) (p storedPage, err error) {
	var hash []byte
	err = row.Scan(&p.id, &p.passages, &p.bytes, &p.URL, &p.Server, &p.Path, &p.Title, &p.labels, &p.Media,
		&hash, instant{&p.Read})
	copy(p.Hash[:], hash)
	return p, err
}

func (t *tx) pageAt(url string) (storedPage, error) {
	return scanPage(t.row(`SELECT `+pageColumns+` FROM pages WHERE url = ?`, url))
}

// pageBehind follows the redirects that walks have seen.
func (t *tx) pageBehind(url string) (storedPage, error) {
	const maxRedirects = 5
	for range maxRedirects + 1 {
		p, err := t.pageAt(url)
		if !errors.Is(err, sql.ErrNoRows) {
			return p, err
		}
		err = t.row(`SELECT moved_to FROM leads WHERE url = ? AND moved_to != '' ORDER BY checked_at DESC`, url).
			Scan(&url)
		if err != nil {
			return storedPage{}, err
		}
	}
	return storedPage{}, sql.ErrNoRows
}

func (t *tx) document(p storedPage) (*doc.Document, error) {
	layout, err := t.passage(p.id)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	for id := p.id + 1; id <= p.id+p.passages; id++ {
		part, err := t.passage(id)
		if err != nil {
			return nil, err
		}
		text.WriteString(part.text[:part.ownBytes])
	}
	document, err := doc.Restore(p.URL, text.String(), layout.text)
	if err != nil {
		return nil, ErrDamaged
	}
	return document, nil
}
