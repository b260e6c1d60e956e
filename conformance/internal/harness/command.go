package harness

import (
	"context"
	"os/exec"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Exit is how a run of the target's command ended.
type Exit struct {
	Code           int
	Stdout, Stderr string
}

// Cmd prepares the target's command in the spec's home, for [T.Run] or [T.Spawn].
func (t *T) Cmd(settings target.Settings, args ...string) *exec.Cmd {
	home := t.Home()
	t.note("command with arguments %q and settings %q", args, settings.Environ())
	return t.suite.Target.Cmd(home, settings, args...)
}

// Exec runs the target's command to its end, with empty input.
func (t *T) Exec(settings target.Settings, args ...string) Exit {
	return t.Run(t.Cmd(settings, args...))
}

// Run is Exec for a command that needed adjusting, such as its directory or its input.
func (t *T) Run(cmd *exec.Cmd) Exit {
	ctx, cancel := t.suite.patience(t.ctx)
	defer cancel()
	var stdout strings.Builder
	cmd.Stdout = &stdout
	running, err := process.Start(cmd)
	t.must(err)
	defer running.Kill()
	select {
	case <-running.Done():
	case <-ctx.Done():
		t.must(context.Cause(ctx))
	}
	exit := Exit{Code: running.State().ExitCode(), Stdout: stdout.String(), Stderr: running.Stderr()}
	t.note("exit status %d, stdout %q, stderr %q", exit.Code, exit.Stdout, exit.Stderr)
	return exit
}

// Spawn is [T.Start] for a command that needed adjusting.
func (t *T) Spawn(cmd *exec.Cmd, options mcpclient.Options) *Session {
	return t.open(func(ctx context.Context) (*mcpclient.Client, error) { return mcpclient.Spawn(ctx, cmd, options) })
}

// Listen starts the target as an HTTP server, with args and a free --port.
func (t *T) Listen(settings target.Settings, args ...string) *target.Listener {
	home := t.Home()
	ctx, cancel := t.suite.patience(t.ctx)
	defer cancel()
	t.note("HTTP server with arguments %q and settings %q", args, settings.Environ())
	listener, err := t.suite.Target.Listen(ctx, home, settings, args...)
	t.must(err)
	t.Cleanup(listener.Kill)
	return listener
}

// Dial opens a session with a server that [T.Listen] started.
func (t *T) Dial(url string, options mcpclient.Options) *Session {
	return t.open(func(ctx context.Context) (*mcpclient.Client, error) { return mcpclient.Dial(ctx, url, options) })
}
