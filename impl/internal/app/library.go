package app

import (
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func newLibrary(s settings.ServerSettings) *library.Library {
	path := jsonfile.Locate(s.LibraryPath, "library.db")
	if s.Proxy != "" && s.LibraryPath == "" { // whoever uses Tor gets no history on disk unasked
		path = library.InMemory
	}
	return library.New(path, int64(s.LibraryMaxBytes))
}
