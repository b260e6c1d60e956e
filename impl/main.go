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
	return cli.Run(untilSignalled(), os.Args[1:], buildVersion())
}

// untilSignalled returns a context that ends at the first signal. The same signal again kills at once.
// Another does not, since a host may follow SIGINT with SIGTERM before we have written our stores.
func untilSignalled() context.Context {
	ctx, stop := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for received := range signals {
			if received != syscall.SIGHUP { // a terminal that closes can send it twice
				signal.Reset(received)
			}
			stop()
		}
	}()
	return ctx
}

// buildVersion returns the release's version, or else the one that go install recorded.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version != "" || !ok {
		return version
	}
	return strings.Trim(info.Main.Version, "v()") // v1.2.3, or (devel)
}
