// Package process runs a program that may misbehave, and leaves none of its descendants behind.
package process

import (
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// grace is how long a program gets to end by itself.
	grace = 2 * time.Second
	// maxStderr is how much of the end of standard error is kept.
	maxStderr = 256 << 10
)

// Process is a started program.
type Process struct {
	cmd    *exec.Cmd
	family family
	stderr tail
	done   chan struct{}
}

// Start starts cmd and collects its standard error.
// When the program ends, whatever it started is killed.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, done: make(chan struct{})}
	cmd.Stderr = &p.stderr
	// A descendant that inherited a pipe must not keep Wait from returning.
	cmd.WaitDelay = grace / 2
	family, err := startFamily(cmd)
	if err != nil {
		return nil, err
	}
	p.family = family
	go func() {
		_ = cmd.Wait() // State reports the outcome.
		family.kill()
		close(p.done)
	}()
	return p, nil
}

// PID is the program's process ID.
func (p *Process) PID() int {
	return p.cmd.Process.Pid
}

// Done is closed when the program has ended.
func (p *Process) Done() <-chan struct{} {
	return p.done
}

// State waits for the program to end and says how it did.
func (p *Process) State() *os.ProcessState {
	<-p.done
	return p.cmd.ProcessState
}

// Stderr is the end of what the program has written to standard error.
func (p *Process) Stderr() string {
	return p.stderr.String()
}

// Interrupt asks the program to end, where the system has a way to ask, and then calls Stop.
func (p *Process) Interrupt() {
	select {
	case <-p.done:
	default:
		p.family.terminate()
		p.Stop()
	}
}

// Stop gives the program a moment to end by itself, and then calls Kill.
func (p *Process) Stop() {
	select {
	case <-p.done:
	case <-time.After(grace):
		p.Kill()
	}
}

// Kill ends the program and its descendants, and waits for the program.
func (p *Process) Kill() {
	select {
	case <-p.done:
	default:
		p.family.kill()
		<-p.done
	}
}

// tail is a writer that keeps the last maxStderr bytes.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-maxStderr):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
