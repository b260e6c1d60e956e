package app

import (
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func newCrawler(s settings.ServerSettings, loader *resource.Loader) *crawl.Crawler {
	path := jsonfile.Locate(s.LibraryPath, "library.db")
	if s.Proxy != "" && s.LibraryPath == "" { // whoever uses Tor gets no history on disk unasked
		path = library.InMemory
	}
	return &crawl.Crawler{Loader: loader, Library: library.New(path, int64(s.LibraryMaxBytes))}
}
