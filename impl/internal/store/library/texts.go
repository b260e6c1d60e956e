package library

import (
	"database/sql"
	"errors"
	"path"
	"runtime/debug"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Text is what the index knows of a copy.
type Text struct {
	Document *doc.Document
	Names    string // its title, and the name of its file
}

// newText is a text on its way into the file. Each part is made once, by whoever first asks for it.
// A cancel cuts a part short, but no statement runs after one.
type newText struct {
	Text
	id       int64
	tokens   func() token.Columns
	deflated func() []byte
}

// addCopies stores and indexes pages as the current copies at their URLs, which have none.
func (t *tx) addCopies(pages []Page) error {
	if len(pages) == 0 {
		return nil
	}
	var texts []newText
	for _, p := range pages {
		id, err := t.insertPage(p)
		if err != nil {
			return err
		}
		names := p.Title + "\n" + fileName(p.Path)
		document := at(p.URL, p.Document)
		texts = append(texts, newText{
			Text:     Text{document, names},
			id:       id,
			tokens:   sync.OnceValue(func() token.Columns { return token.OfPage(t.caller, document, names) }),
			deflated: sync.OnceValue(func() []byte { return deflate(t.caller, document.Text.String()) }),
		})
	}
	go workAhead(texts)
	if err := t.insertTexts(texts); err != nil {
		return err
	}
	return t.rewriteIndexIfDue()
}

func (t *tx) insertPage(p Page) (id int64, err error) {
	labels, err := t.labelsOf(p.URL)
	if err != nil {
		return 0, err
	}
	var twin sql.NullInt64
	err = t.row(`SELECT (SELECT id FROM pages WHERE hash = ?)`, p.Hash[:]).Scan(&twin)
	if err == nil && twin.Valid { // if there are more, they are marked already
		err = t.exec(`UPDATE pages SET has_twin = 1 WHERE id = ?`, twin)
	}
	if err != nil {
		return 0, err
	}
	all := p.Document.Text.String()
	err = t.row(`
		INSERT INTO pages (
			bytes, url, server, path, title, media, hash, assumed, cutoff, since, read_at, eroded, has_twin, date)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		len(all), p.URL, p.Server, p.Path, p.Title, p.Media, p.Hash[:], p.Document.CharsetAssumed, p.Cutoff,
		millis(p.Since), millis(p.Read), p.eroded, twin.Valid, dayOf(labels, p.URL, all)).Scan(&id)
	return id, err
}

// workAhead makes the parts of the texts on another core, in the order in which insertTexts asks for them.
func workAhead(texts []newText) {
	defer fault.Recover(new(error)) // a panic comes again when insertTexts asks
	for _, text := range texts {
		text.tokens()
	}
	for _, text := range texts {
		text.deflated()
	}
}

// insertTexts indexes all the texts in a row, since most other statements make FTS5 write a new segment.
func (t *tx) insertTexts(texts []newText) error {
	for _, text := range texts {
		tokens := text.tokens()
		leaveRoomFor(tokens)
		err := t.exec(`INSERT INTO words (rowid, names, prose, listings) VALUES (?, ?, ?, ?)`,
			text.id, tokens.Names, tokens.Prose, tokens.Listings)
		if err != nil {
			return err
		}
	}
	if err := t.flushIndex(); err != nil {
		return err
	}
	for _, text := range texts {
		err := t.exec(`INSERT INTO texts VALUES (?, ?, ?, ?, ?)`,
			text.id, text.Document.URL, text.Names, text.Document.Layout(), text.deflated())
		if err != nil {
			return err
		}
	}
	return nil
}

// leaveRoomFor hands Go's idle memory back before a huge page reaches FTS5, whose own memory no collector counts.
func leaveRoomFor(tokens token.Columns) {
	const huge = 16 << 20
	if tokens.IndexingBytes() > huge {
		debug.FreeOSMemory()
	}
}

// flushIndex writes what FTS5 holds back until the commit, so that the size of the file tells the truth.
func (t *tx) flushIndex() error { return t.exec(`INSERT INTO words (words) VALUES ('flush')`) }

// removeCopies removes copies with their text, and leaves none of their words in the index.
func (t *tx) removeCopies(ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if err := t.unindex(ids); err != nil {
		return err
	}
	for _, id := range ids {
		if err := t.exec(`DELETE FROM texts WHERE id = ?`, id); err != nil {
			return err
		}
		if err := t.exec(`DELETE FROM pages WHERE id = ?`, id); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) document(p Page) (*doc.Document, error) {
	text, err := t.text(p.id)
	if err != nil {
		return nil, err
	}
	return at(p.URL, text.Document), nil // the page may have moved since
}

// at returns a document as the one at a URL.
func at(url string, document *doc.Document) *doc.Document {
	placed := *document
	placed.Key = url
	placed.URL = url
	return &placed
}

func (t *tx) text(id int64) (text Text, err error) {
	var url, layout string
	var deflated []byte
	var size int
	err = t.row(`SELECT texts.url, names, layout, deflated, bytes FROM texts JOIN pages USING (id) WHERE id = ?`, id).
		Scan(&url, &text.Names, &layout, &deflated, &size)
	if errors.Is(err, sql.ErrNoRows) {
		return Text{}, ErrDamaged
	}
	if err != nil {
		return Text{}, err
	}
	all, err := inflate(deflated, size)
	if err != nil || !utf8.ValidString(all) {
		return Text{}, ErrDamaged
	}
	if text.Document, err = doc.Restore(url, all, layout); err != nil {
		return Text{}, ErrDamaged
	}
	return text, nil
}

// fileName returns the last name in a path, without its extension. An index goes by the name of its directory.
func fileName(escaped string) string {
	directory, name := path.Split(escaped)
	name = strings.TrimSuffix(name, path.Ext(name))
	if name == "" || name == "index" || name == "gophermap" {
		name = path.Base(directory)
	}
	return uri.Unescape(name)
}

// indexLabels dates the stored pages among those URLs by the links to them, where these have a date.
func (t *tx) indexLabels(urls []string) error {
	for _, url := range urls {
		labels, err := t.labelsOf(url)
		if err != nil {
			return err
		}
		if day := dayOf(labels, "", ""); day.Valid {
			if err := t.exec(`UPDATE pages SET date = ? WHERE url = ? AND NOT earlier`, day, url); err != nil {
				return err
			}
		}
	}
	return nil
}

// labelsOf returns those of the links to a URL, one on each line.
func (t *tx) labelsOf(url string) (labels string, err error) {
	err = t.row(`SELECT coalesce(group_concat(labels, char(10)), '') FROM leads WHERE url = ?`, url).Scan(&labels)
	return labels, err
}

// dayOf returns the date of a post as it is stored.
func dayOf(labels, url, text string) sql.NullInt64 {
	for label := range strings.SplitSeq(labels, "\n") {
		if day, ok := date.OfPost(label, "", ""); ok {
			return millis(day.Time)
		}
	}
	day, _ := date.OfPost("", url, text)
	return millis(day.Time)
}
