// Package child runs a decoder that cannot be stopped or bounded from inside in a process of our own binary.
package child

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// MaxMegabytes is the most memory that a child process may hold.
const MaxMegabytes = 400

const maxMemory = MaxMegabytes * 1_000_000

// ErrTooLarge is for a job that was ended because it needed more than MaxMegabytes.
var ErrTooLarge = errors.New("the child process needed too much memory")

// maxPreparation is how long a child may take before it begins on its file.
const maxPreparation = 10 * time.Minute

// Job is work on one file. Its options and its answer cross between the processes as JSON.
// The package that declares a job calls ServeIfChild from its init function.
type Job[Options, Answer any] struct {
	Name     string
	Deadline time.Duration
	// Work calls begin before it looks at the file. What it does until then prepares for any file, so it does not
	// count against the deadline, and goes on even if the caller has gone: the next one would need it too.
	Work func(file []byte, options Options, begin func()) (Answer, error)
}

// turn is held while a child runs, so that there is only ever one.
var turn = make(chan struct{}, 1)

// Run waits for its turn and does the job in a new process.
// A job that runs out of time fails with a temporary fault, since the computer may only have been busy.
func (j Job[Options, Answer]) Run(ctx context.Context, file string, options Options) (answer Answer, err error) {
	encodedOptions, err := json.Marshal(options)
	if err = cmp.Or(err, ctx.Err(), ownBinary.check()); err != nil {
		return answer, err
	}
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return answer, ctx.Err()
	}

	var output []byte
	ended := make(chan error, 1)
	go func() {
		defer func() { <-turn }()
		var err error
		output, err = execute(ctx, j.Deadline, file, j.flag(), strconv.Itoa(len(file)), string(encodedOptions))
		ended <- err
	}()
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return answer, err
	}
	err = json.Unmarshal(output, &answer)
	return answer, err
}

func (j Job[Options, Answer]) flag() string { return "--child=" + j.Name }

// execute returns what the child printed. The child gets none of our own streams, and no environment.
func execute(ctx context.Context, deadline time.Duration, file string, arguments ...string) ([]byte, error) {
	var complaint bytes.Buffer
	output := &output{begun: make(chan struct{})}
	command := exec.Command(ownBinary.path, arguments...) //nolint:noctx // supervise ends it.
	command.Args[0] = "gopher-mcp"
	command.Env = []string{}
	command.Stdout = output
	command.Stderr = &complaint

	// The pipe stays open until the child has ended. If it closes sooner we are dead, and the child exits.
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() {
		_, _ = io.WriteString(input, file) // it fails only if the child has ended, and Wait says why
		ended <- command.Wait()
	}()
	running := process{Process: command.Process, begun: output.begun, ended: ended}
	err = running.supervise(ctx, deadline)
	switch {
	case err == nil:
		return output.bytes, nil
	case strings.Contains(complaint.String(), outOfMemory):
		return nil, ErrTooLarge
	}
	return nil, fmt.Errorf("child process: %w: %.2000s", err, complaint.String())
}

// output is what a child prints. Its first byte says that the child has begun on its file.
type output struct {
	bytes []byte
	begun chan struct{}
}

func (o *output) Write(more []byte) (int, error) {
	if len(o.bytes) == 0 && len(more) > 0 {
		close(o.begun)
	}
	o.bytes = append(o.bytes, more...)
	return len(more), nil
}
