package main

import (
	"bytes"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// terminal runs the subject's commands, and times each from start to exit.
type terminal struct {
	stopwatch
	lab      *lab
	subject  target.Target
	home     target.Home
	settings target.Settings
	stdout   bytes.Buffer
}

// run returns what the command printed. The command must succeed.
func (t *terminal) run(args ...string) string {
	cmd := t.subject.Cmd(t.home, t.settings, args...)
	t.stdout.Reset()
	cmd.Stdout = &t.stdout
	start := time.Now()
	running := must(process.Start(cmd))
	t.lab.own(running)
	state := running.State()
	t.elapsed += time.Since(start)
	require(state.Success(), "%s: %s: %.400s", args[0], state, running.Stderr())
	return t.stdout.String()
}
