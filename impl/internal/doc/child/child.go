// Package child runs a decoder that cannot be stopped or bounded from inside in a process of our own binary.
package child

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// maxMemory is the most bytes that a child process may hold.
const maxMemory = 400_000_000

// LimitError is for a job that was ended because it needed too much time or memory.
type LimitError struct {
	Limit string // such as "20 seconds"
}

func (e LimitError) Error() string { return "the child process needed more than " + e.Limit }

// Job is work on one file. Its options and its answer cross between the processes as JSON.
// The package that declares a job calls ServeIfChild from its init function.
type Job[Options, Answer any] struct {
	Name     string
	Deadline time.Duration
	Work     func(file []byte, options Options) (Answer, error)
}

// turn is held while a child runs, so that there is only ever one.
var turn = make(chan struct{}, 1)

// Run waits for its turn and does the job in a new process, which is gone when Run returns.
func (j Job[Options, Answer]) Run(ctx context.Context, file string, options Options) (answer Answer, err error) {
	encodedOptions, err := json.Marshal(options)
	if err != nil {
		return answer, err
	}
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}

	timed, cancel := context.WithTimeout(ctx, j.Deadline)
	defer cancel()
	output, err := execute(timed, file, j.flag(), strconv.Itoa(len(file)), string(encodedOptions))
	switch {
	case err == nil:
		err = json.Unmarshal(output, &answer)
		return answer, err
	case ctx.Err() != nil:
		return answer, ctx.Err()
	case timed.Err() != nil:
		return answer, LimitError{Limit: fmt.Sprintf("%g seconds", j.Deadline.Seconds())}
	}
	return answer, err
}

func (j Job[Options, Answer]) flag() string { return "--child=" + j.Name }

// execute returns what the child printed. The child gets none of our own streams, and no environment.
func execute(ctx context.Context, file string, arguments ...string) ([]byte, error) {
	binary, err := ownBinary()
	if err != nil {
		return nil, err
	}
	var output, complaint bytes.Buffer
	command := exec.CommandContext(ctx, binary, arguments...)
	command.Args[0] = "gopher-mcp"
	command.Env = []string{}
	command.Stdout = &output
	command.Stderr = &complaint

	// The pipe stays open until the child has ended. If it closes sooner we are dead, and the child exits.
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error)
	go func() {
		_, _ = io.WriteString(input, file) // it fails only if the child has ended, and Wait says why
		ended <- command.Wait()
	}()
	err = supervise(command.Process, ended)
	switch {
	case err == nil:
		return output.Bytes(), nil
	case errors.Is(err, errTooLarge) || strings.Contains(complaint.String(), outOfMemory):
		return nil, errTooLarge
	}
	return nil, fmt.Errorf("child process: %w: %.2000s", err, complaint.String())
}

var errTooLarge = LimitError{Limit: "400 MB of memory"}

// supervise waits for a child to end, and kills one that is about to pass maxMemory.
// The child watches itself too, but its watcher stands still while its collector waits for a long copy.
func supervise(process *os.Process, ended <-chan error) error {
	const growthBetweenLooks = 4_000_000
	look := time.Tick(watchInterval)
	for {
		select {
		case err := <-ended:
			return err
		case <-look:
			if residentBytes(process) > maxMemory-growthBetweenLooks {
				_ = process.Kill()
				<-ended
				return errTooLarge
			}
		}
	}
}
