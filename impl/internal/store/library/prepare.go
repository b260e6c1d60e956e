package library

import (
	"context"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// preparedPage is a page in the form in which it is written.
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
