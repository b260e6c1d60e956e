package main

import "github.com/gophermcp/gopher-mcp/conformance/internal/target"

// Every profile is laid over target.Base, which allows loopback and turns pacing and robots.txt off.
var (
	// defaults has the windows, the budget and the cache that a user gets.
	defaults = target.Merge(target.DefaultWindows(), target.Both("TIMEOUT_SECONDS", target.Unset))
	// whole returns a page in one result.
	whole = target.Merge(
		defaults,
		target.Both("MAX_RENDERED_CHARS", "0"),
		target.Settings{"GOPHER_MAX_MENU_ITEMS": "0", "GOPHER_MCP_MAX_RESULT_BYTES": "0"},
	)
	uncached = target.Both("CACHE_ENABLED", "false")
)
