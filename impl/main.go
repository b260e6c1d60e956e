// Package impl is the hand-written part of gopher-mcp. All but Main is under internal.
package impl

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/gophermcp/gopher-mcp/impl/internal/cli"
)

// version is set by the linker in a release.
var version string

// Main runs the command line and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once
	return cli.Run(ctx, os.Args[1:], buildVersion())
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return strings.Trim(info.Main.Version, "v()")
	}
	return version
}
