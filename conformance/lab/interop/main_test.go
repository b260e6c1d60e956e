//go:build interop && linux

// Package interop tests the built server against programs that this project did not write:
// three real servers, the official TypeScript client and the official MCP conformance scenarios.
// The script run, beside this file, installs them and starts the tests.
package interop

import (
	"flag"
	"log"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/loopback"
)

var (
	serverPath = flag.String("server", "", "the gopher-mcp binary")
	cachePath  = flag.String("cache", "", "where the script run installed the other programs")
)

func TestMain(m *testing.M) {
	if err := loopback.Raise(); err != nil {
		log.Fatal(err)
	}
	// The servers refuse files that are not world-readable.
	unix.Umask(0o022)
	m.Run()
}
