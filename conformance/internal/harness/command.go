package harness

import (
	"context"
	"os/exec"
	"strings"

	"github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Exit is how a run of the target's command ended.
type Exit struct {
	Code           int
	Stdout, Stderr string
}

// TargetCommand prepares the target's command in the spec's home, for [RunCommand] or [Spawn].
func TargetCommand(settings target.Settings, args ...string) *exec.Cmd {
	home := Home()
	note("command with arguments %q and settings %q", args, settings.Environ())
	return suite.Target.Cmd(home, settings, args...)
}

// RunTarget runs the target's command to its end, with empty input.
func RunTarget(settings target.Settings, args ...string) Exit {
	return RunCommand(TargetCommand(settings, args...))
}

// RunCommand is RunTarget for a command that needed adjusting, such as its directory or its input.
func RunCommand(cmd *exec.Cmd) Exit {
	ctx, cancel := patience()
	defer cancel()
	var stdout strings.Builder
	cmd.Stdout = &stdout
	program, err := process.Start(cmd)
	must(err)
	defer program.Kill()
	select {
	case <-program.Done():
	case <-ctx.Done():
		mustGet("the command to end", context.Cause(ctx))
	}
	exit := Exit{Code: program.State().ExitCode(), Stdout: stdout.String(), Stderr: program.Stderr()}
	note("exit status %d, stdout %q, stderr %q", exit.Code, exit.Stdout, exit.Stderr)
	return exit
}

// Listen starts the target as an HTTP server, with args and a free --port.
func Listen(settings target.Settings, args ...string) *target.Listener {
	home := Home()
	ctx, cancel := patience()
	defer cancel()
	note("HTTP server with arguments %q and settings %q", args, settings.Environ())
	listener, err := suite.Target.Listen(ctx, home, settings, args...)
	mustGet("an HTTP server", err)
	ginkgo.DeferCleanup(listener.Interrupt)
	return listener
}
