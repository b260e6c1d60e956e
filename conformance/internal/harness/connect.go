package harness

import (
	"context"
	"os/exec"

	"github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Shared is the target under the base profile. Specs share its process, but never a pin or an
// identity that a tool call made: after a spec that makes one, the next gets a new process and home.
func Shared() *Session {
	return &Session{}
}

// WithSettings is [Shared] under the base profile as modified by settings.
func WithSettings(settings ...target.Settings) *Session {
	needCommand()
	return &Session{settings: target.Merge(settings...)}
}

// StartTarget starts a process for this spec alone, in the spec's [Home].
// It is for rules about stores, restarts, and state that is kept by host.
func StartTarget(settings ...target.Settings) *Session {
	return connect(Home(), target.Merge(settings...), mcpclient.Options{})
}

// ConnectAs opens a session for this spec alone, under the base profile, as another kind of MCP host.
func ConnectAs(options mcpclient.Options) *Session {
	var home target.Home
	if suite.Target.URL == "" {
		home = Home()
	}
	return connect(home, nil, options)
}

// Spawn is [StartTarget] for a [TargetCommand] that needed adjusting.
func Spawn(cmd *exec.Cmd, options mcpclient.Options) *Session {
	return open(func(ctx context.Context) (*mcpclient.Client, error) { return mcpclient.Spawn(ctx, cmd, options) })
}

// Dial opens a session with a server that [Listen] started.
func Dial(url string, options mcpclient.Options) *Session {
	return open(func(ctx context.Context) (*mcpclient.Client, error) { return mcpclient.Dial(ctx, url, options) })
}

func connect(home target.Home, settings target.Settings, options mcpclient.Options) *Session {
	note("new session %s", settings.Environ())
	return open(func(ctx context.Context) (*mcpclient.Client, error) {
		return suite.Target.Connect(ctx, home, settings, options)
	})
}

func open(handshake func(context.Context) (*mcpclient.Client, error)) *Session {
	ctx, cancel := patience()
	defer cancel()
	client, err := handshake(ctx)
	mustGet("a session", err)
	ginkgo.DeferCleanup(client.Close)
	return &Session{own: client}
}
