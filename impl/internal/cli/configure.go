package cli

import (
	"errors"
	"os"
	"runtime/debug"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
)

// configure gives the setup its app. It reports every bad setting at once, one to a line.
func (s *setup) configure(cli commands, serving bool) error {
	var errFiles, errApp error
	s.sources, errFiles = readSources(cli)
	loaded, errValues := settings.Load(s.sources.value)
	s.App, errApp = app.New(loaded)
	tuneCollector(loaded.GopherMCP.MaxCacheBytes)

	forPerson := !serving && s.sources.value("GOPHER_MCP_LOG_LEVEL") == ""
	errLog := startLogging(loaded.GopherMCP, serving, forPerson)
	return errors.Join(errFiles, s.sources.blame(errors.Join(errValues, errApp, errLog)))
}

// tuneCollector trades a little memory for fewer collections while the heap is small, which is
// where they cost the most, and collects harder when it nears a full cache.
func tuneCollector(cacheBytes int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
		debug.SetMemoryLimit(memory.Total(cacheBytes))
	}
}
