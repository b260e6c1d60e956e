package search

import (
	"context"
	"math"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// cutShort holds the pages whose end is missing for the length of one call, in a library of their own.
type cutShort struct {
	pages   int
	library *library.Library
	store   *library.Store // nil while there are none
}

// add drops a page that there is no room for. The result counts it as incomplete either way.
func (c *cutShort) add(ctx context.Context, page library.Page) {
	if c.library == nil {
		c.library = library.New(library.InMemory, math.MaxInt64)
		c.store, _ = c.library.Open(ctx)
	}
	if c.store == nil {
		return
	}
	site, err := c.store.UseSite(ctx, library.Place{Server: page.Server, Directory: "/"}, page.URL)
	if err == nil && c.store.Commit(ctx, site, library.Batch{Pages: []library.Page{page}}) == nil {
		c.pages++
	}
}

func (c *cutShort) search(ctx context.Context, search library.Search) (library.Answer, error) {
	if c.store == nil {
		return library.Answer{}, nil
	}
	search.Site = nil
	return c.store.Search(ctx, search)
}

func (c *cutShort) close() {
	if c.library != nil {
		_ = c.library.Close() // it is only memory
	}
}
