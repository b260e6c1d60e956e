// Package cli is the commands, of which serving MCP is the default.
package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// The exit statuses.
const (
	succeeded = 0
	failed    = 1
	misused   = 2 // bad arguments or settings
)

const description = `Read Gopher, Gemini, Spartan, Nex and Finger, from an MCP host or a terminal.

With no command it serves MCP on stdin and stdout; for HTTP, see --transport in "gopher-mcp help serve".
Settings come from the environment and a settings file; "gopher-mcp settings" shows them, and where that file goes.`

// hostCommands is all that an MCP host uses.
type hostCommands struct {
	Version   kong.VersionFlag `help:"Print the version."`
	EnvFile   string           `help:"Read settings from this file too." placeholder:"FILE" xor:"env"`
	NoEnvFile bool             `help:"Ignore a .env file in the current directory." xor:"env"`
	JSON      bool             `help:"Print a command's result as JSON."`

	Serve serveCommand `cmd:"" default:"withargs" help:"Serve MCP (the default)."`
}

type commands struct {
	hostCommands

	Read     readCommand     `cmd:"" help:"Print a page as text."`
	Get      getCommand      `cmd:"" help:"Download the exact bytes of a URL."`
	Search   searchCommand   `cmd:"" help:"Search a site, or map it."`
	Feed     feedCommand     `cmd:"" help:"List the newest posts of some logs, or what is unread on the followed ones."`
	Library  libraryCommand  `cmd:"" help:"Save sites, and search what is saved."`
	Trust    trustCommand    `cmd:"" help:"List and remove pinned certificates."`
	Identity identityCommand `cmd:"" help:"Manage client certificates."`
	Settings settingsCommand `cmd:"" help:"Show the settings in force, and where each came from."`

	Help       helpCommand       `cmd:"" help:"Explain a command."`
	Completion completionCommand `cmd:"" help:"Print the script that makes a shell complete commands and flags."`
}

// grammarFor spares a host's start the other commands, which would take an eighth of it.
func (c *commands) grammarFor(args []string) any {
	needsAll := func(arg string) bool { return !strings.HasPrefix(arg, "--") || strings.HasPrefix(arg, "--help") }
	if slices.ContainsFunc(args, needsAll) || os.Getenv("COMP_LINE") != "" {
		return c
	}
	return &c.hostCommands
}

// setup is what every command runs with.
type setup struct {
	*app.App
	ctx     context.Context
	sources sources
	version string
	json    bool
}

// configError is one or more bad settings.
type configError struct{ error }

// errReported ends a command whose failure has already been printed.
var errReported = errors.New("reported")

// Run returns the exit status.
func Run(ctx context.Context, args []string, version string) int {
	var cli commands
	parser := kong.Must(cli.grammarFor(args),
		kong.Name("gopher-mcp"),
		kong.Description(description),
		kong.Vars{"version": "gopher-mcp " + version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	completeForShell(parser)
	command, err := parser.Parse(args)
	if err != nil {
		complain("%v (see %s)", err, helpFor(err))
		return misused
	}
	s := &setup{ctx: ctx, version: version, json: cli.JSON}
	serving := command.Command() == "serve"
	run := func() int {
		defer flushLogs()
		if err := s.configure(cli, serving); err != nil {
			return s.exit(configError{err})
		}
		defer s.Close()
		return s.exit(command.Run(s))
	}
	if serving {
		return run()
	}
	return abandonIfStuck(ctx, run)
}

// abandonIfStuck gives a command a second to tidy up after a signal.
// One that takes longer is waiting on a pipe, which no context can interrupt.
func abandonIfStuck(ctx context.Context, run func() int) int {
	status := make(chan int, 2)
	go func() { status <- run() }()
	context.AfterFunc(ctx, func() {
		time.Sleep(time.Second)
		status <- failed
	})
	return <-status
}

func (s *setup) exit(err error) int {
	if bad, ok := errors.AsType[configError](err); ok {
		for problem := range strings.Lines(bad.Error()) {
			complain("configuration error: %s", problem)
		}
		return misused
	}
	status := failed
	if bad, ok := errors.AsType[mcptool.ArgumentError](err); ok {
		err = fault.Invalid("%s.", inFlagNames(bad))
		status = misused
	}
	if bad, ok := errors.AsType[*fault.Fault](err); ok && bad.Argument != "" {
		err = fault.Invalid("%s: %s.", flagName(bad.Argument), bad.Complaint)
		status = misused
	}
	switch {
	case err == nil:
		return succeeded
	case fault.Is(err):
		_ = s.printFailure(newCall().ErrorResult(err))
	case errors.Is(err, context.Canceled):
		complain("interrupted")
	case !errors.Is(err, errReported):
		complain("%v", err)
	}
	return status
}
