// Command gopher-mcp-conformance tells an implementation of the gopher-mcp tools which rules it breaks.
package main

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/gophermcp/gopher-mcp/conformance"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

const name = "gopher-mcp-conformance"

func main() {
	var cli struct {
		conformance.Options
		Version kong.VersionFlag `help:"Print the version."`
	}
	kong.Parse(&cli,
		kong.Name(name),
		kong.Description("Test an MCP server for Gopher and Gemini against fake servers on loopback.\n\n"+
			"Exit status: 0 as expected, 1 nonconforming, 2 could not test."),
		kong.Vars{"version": name + " " + version()},
		kong.Exit(func(code int) { os.Exit(min(code, verdict.CouldNotTest)) }),
	)
	// The heap is small, and building the tree of specs would spend a third of its time collecting it.
	debug.SetGCPercent(400)
	os.Exit(conformance.Run(cli.Options, os.Stdout))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "v()")
	}
	return "devel"
}
