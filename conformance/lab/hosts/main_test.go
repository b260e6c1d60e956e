//go:build hosts && linux

// Package hosts runs the built server under real MCP hosts, each against a scripted model, and checks what
// the model was sent. The script run, beside this file, installs the hosts and starts the tests.
package hosts

import (
	"flag"
	"log"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/loopback"
)

var (
	serverPath = flag.String("server", "", "the gopher-mcp binary")
	cachePath  = flag.String("cache", "", "where the script run installed the hosts")
	nodePath   = flag.String("node", "", "the node binary")
)

func TestMain(m *testing.M) {
	if err := loopback.Raise(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
