package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
)

// Spawn starts cmd as a stdio server and shakes hands with it. ctx bounds only the handshake.
func Spawn(ctx context.Context, cmd *exec.Cmd, options Options) (*Client, error) {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	// Wait would close a StdoutPipe before its last lines were read.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout = childStdout

	c := newClient(options)
	c.Process, err = process.Start(cmd)
	childStdout.Close()
	if err != nil {
		stdout.Close()
		return nil, err
	}
	c.transport = &stdio{stdin: stdin, process: c.Process}
	go func() {
		defer stdout.Close()
		c.lose(c.readLines(stdout))
	}()
	return c.open(ctx)
}

// readLines returns the reason why there is no more to read.
func (c *Client) readLines(stdout io.Reader) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(make([]byte, 64<<10), maxMessage)
	for lines.Scan() {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			if _, err := c.receive(line); err != nil {
				return err
			}
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("reading the server's output: %w", err)
	}
	c.Process.Stop()
	return fmt.Errorf("the server ended (%s)", c.Process.State())
}

// Abort is Close without the time that a stdio server gets to end by itself.
func (c *Client) Abort() {
	if c.Process != nil {
		c.Process.Kill()
	}
	c.Close()
}

// LastWords is the end of a stdio server's standard error, ready to append to an error message.
func (c *Client) LastWords() string {
	if c.Process == nil {
		return ""
	}
	stderr := strings.TrimSpace(c.Process.Stderr())
	if stderr == "" {
		return ""
	}
	return "\nits standard error ends:\n" + stderr[max(0, len(stderr)-1000):]
}

type stdio struct {
	mu      sync.Mutex
	stdin   io.WriteCloser
	process *process.Process
}

func (s *stdio) send(ctx context.Context, m message) error {
	line, err := json.Marshal(m)
	if err != nil {
		return err
	}
	// A server that stops reading would block the write for good.
	defer context.AfterFunc(ctx, func() { s.stdin.Close() })()
	s.mu.Lock()
	defer s.mu.Unlock()
	// A failed write means that the server is gone or going. The reader will say how.
	_, _ = s.stdin.Write(append(line, '\n'))
	return nil
}

func (s *stdio) close() {
	s.stdin.Close()
	s.process.Stop()
}
