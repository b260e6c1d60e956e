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

	// A terminal that closes can send SIGHUP twice, so this one stays caught. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		var stopHangup context.CancelFunc
		ctx, stopHangup = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stopHangup()
	}
	return cli.Run(ctx, os.Args[1:], buildVersion())
}

// buildVersion returns the release's version, or else the one that go install recorded.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version != "" || !ok {
		return version
	}
	return strings.Trim(info.Main.Version, "v()") // v1.2.3, or (devel)
}
