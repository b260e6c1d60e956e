package library

import (
	"context"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// preparedPage is a page in the form in which it is written. It has no rows if the stored copy is the same.
type preparedPage struct {
	Page
	rows []preparedRow // the title and layout, and then each passage
}

// preparedRow has its tokens and its deflated text made once, by whoever first asks for them.
type preparedRow struct {
	passage
	tokens   func() string
	deflated func() []byte
}

func (s *Store) prepare(ctx context.Context, pages []Page) (prepared []preparedPage, err error) {
	unchanged := make([]bool, len(pages))
	err = s.read(ctx, func(t *tx) (err error) {
		for i := 0; i < len(pages) && err == nil; i++ {
			unchanged[i], err = t.isUnchanged(pages[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, p := range pages {
		prepared = append(prepared, preparedPage{Page: p})
		if !unchanged[i] {
			prepared[i].rows = rowsOf(p)
		}
	}
	return prepared, nil
}

func (t *tx) isUnchanged(p Page) (same bool, err error) {
	err = t.row(`
		SELECT EXISTS (SELECT 1 FROM pages WHERE url = ? AND hash = ? AND title = ? AND media = ? AND bytes = ?)`,
		p.URL, p.Hash[:], p.Title, p.Media, len(p.Document.Text.String())).Scan(&same)
	return same, err
}

func rowsOf(p Page) []preparedRow {
	rows := []preparedRow{{
		tokens:   sync.OnceValue(func() string { return tokensOf(match.Words(p.Title)) }),
		deflated: sync.OnceValue(func() []byte { return deflate(p.Document.Layout()) }),
	}}
	for part := range passagesOf(p.Document.Text.String()) {
		rows = append(rows, preparedRow{
			passage:  part,
			tokens:   sync.OnceValue(func() string { return tokensOf(wordsOf(part.text, p.URL)) }),
			deflated: sync.OnceValue(func() []byte { return deflate(part.text) }),
		})
	}
	return rows
}

// workAhead makes the parts of the rows in the order in which storeRows asks for them, until ctx ends.
func workAhead(ctx context.Context, pages []preparedPage) *sync.WaitGroup {
	var rows []preparedRow
	for _, p := range pages {
		rows = append(rows, p.rows...)
	}
	jobs := make(chan func(), 2*len(rows))
	for _, row := range rows {
		jobs <- func() { row.tokens() }
	}
	for _, row := range rows {
		jobs <- func() { row.deflated() }
	}
	close(jobs)

	const workerCount = 2
	var workers sync.WaitGroup
	for range workerCount {
		workers.Go(func() {
			defer fault.Recover(new(error)) // a panic comes again when storeRows asks
			for job := range jobs {
				if ctx.Err() == nil {
					job()
				}
			}
		})
	}
	return &workers
}

// sizeOf estimates by how much a batch makes the file grow, and errs on the high side.
func sizeOf(pages []preparedPage, found []Lead) (bytes int64) {
	const rowOverhead, growth = 500, 2.5
	for _, p := range pages {
		for _, row := range p.rows {
			bytes += rowOverhead + int64(growth*float64(len(row.text)))
		}
	}
	for _, lead := range found {
		bytes += int64(2*len(lead.URL) + len(lead.Label))
	}
	return bytes
}
