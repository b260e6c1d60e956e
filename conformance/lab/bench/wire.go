package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// A wire moves bytes and parses nothing, since its own cost is part of every figure.
type wire interface {
	// send returns the reply, if one is due. It is valid until the next send.
	send(line []byte, replyDue bool) ([]byte, error)
}

type pipes struct {
	stdin  io.Writer
	stdout *bufio.Reader
	reply  []byte
}

// spawn starts a stdio server and shakes hands with it.
func (l *lab) spawn(server target.Target, home target.Home, settings target.Settings) *client {
	cmd := server.Cmd(home, settings)
	stdin := must(cmd.StdinPipe())
	stdout, childStdout, err := os.Pipe()
	check(err)
	defer childStdout.Close()
	l.afterwards(func() { stdout.Close() })
	cmd.Stdout = childStdout
	running := must(process.Start(cmd))
	l.own(running)
	return shakeHands(&pipes{stdin: stdin, stdout: bufio.NewReaderSize(stdout, 64<<10)}, running)
}

// own kills a process when the row ends or runs out of time.
func (l *lab) own(running *process.Process) {
	context.AfterFunc(l.ctx, running.Kill)
	l.afterwards(running.Kill)
}

func (p *pipes) send(line []byte, replyDue bool) ([]byte, error) {
	if _, err := p.stdin.Write(line); err != nil || !replyDue {
		return nil, err
	}
	p.reply = p.reply[:0]
	for {
		part, err := p.stdout.ReadSlice('\n')
		p.reply = append(p.reply, part...)
		if err != bufio.ErrBufferFull { //nolint:errorlint // ReadSlice never wraps it.
			return p.reply, err
		}
	}
}

// posts is one streamable HTTP session on one connection.
type posts struct {
	ctx          context.Context
	http         http.Client
	url, session string
	reply        bytes.Buffer
}

func (l *lab) listen(server target.Target, home target.Home, settings target.Settings) *target.Listener {
	listener := must(server.Listen(l.ctx, home, settings, "--transport", "streamable-http"))
	l.own(listener.Process)
	return listener
}

// dial opens a session with an HTTP server.
func (l *lab) dial(listener *target.Listener) *client {
	session := &posts{ctx: l.ctx, url: listener.Origin + "/mcp", http: http.Client{Transport: &http.Transport{}}}
	l.afterwards(session.http.CloseIdleConnections)
	return shakeHands(session, listener.Process)
}

func (p *posts) send(line []byte, _ bool) ([]byte, error) {
	request, err := http.NewRequestWithContext(p.ctx, http.MethodPost, p.url, bytes.NewReader(line))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if p.session != "" {
		request.Header.Set("Mcp-Session-Id", p.session)
		request.Header.Set("Mcp-Protocol-Version", mcpclient.Legacy)
	}
	response, err := p.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	if p.session == "" {
		p.session = response.Header.Get("Mcp-Session-Id")
	}
	p.reply.Reset()
	_, err = p.reply.ReadFrom(response.Body)
	body := p.reply.Bytes()
	// In an event stream, field names come before the message.
	return body[max(0, bytes.IndexByte(body, '{')):], err
}
