package site

import (
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// CountLeadsOn spares a test the time that it takes to store a start page's links.
func (w *Walk) CountLeadsOn(ctx context.Context, start *doc.Document) (count int, hasMore bool, err error) {
	leads, hasMore, err := w.leadsOn(ctx, &visit{target: w.start}, library.Page{Path: "/", Document: start})
	return len(leads), hasMore, err
}
