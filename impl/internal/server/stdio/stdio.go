// Package stdio is an MCP transport over a pair of streams. Unlike the SDK's, it answers a bad line
// and goes on, lets the calls in flight answer when input ends, and writes a result without scanning it again.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxLine is the most bytes in one message, as over HTTP.
const MaxLine = 4 << 20

// Conn is both the transport and its one connection.
type Conn struct {
	in    *bufio.Reader
	queue []jsonrpc.Message
	ended bool

	writing sync.Mutex // apart from mu, so that a client that is slow to read can still be heard
	out     *bufio.Writer

	mu       sync.Mutex
	changed  sync.Cond
	incoming map[jsonrpc.ID]*batch // the client's calls that have no answer yet; nil outside a batch
	outgoing map[jsonrpc.ID]bool   // ours, likewise
	closed   bool
}

// New returns a connection that reads requests from in and answers on out.
func New(in io.Reader, out io.Writer) *Conn {
	c := &Conn{in: bufio.NewReader(in), out: bufio.NewWriterSize(out, 16<<10), incoming: map[jsonrpc.ID]*batch{}, outgoing: map[jsonrpc.ID]bool{}}
	c.changed.L = &c.mu
	return c
}

// Connect implements mcp.Transport.
func (c *Conn) Connect(context.Context) (mcp.Connection, error) { return c, nil }

// SessionID implements mcp.Connection.
func (c *Conn) SessionID() string { return "" }

// Close stops the wait for answers. It cannot interrupt a read of the stream, which ends with the process.
func (c *Conn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.changed.Broadcast()
	return nil
}

// Read returns the next message that is well formed.
func (c *Conn) Read(context.Context) (jsonrpc.Message, error) {
	for len(c.queue) == 0 {
		if c.ended {
			return c.drain()
		}
		line, err := c.readLine()
		c.ended = err != nil
		if answer := c.accept(line); answer != nil {
			_ = c.send(answer) // a broken output ends the session at the next result
		}
	}
	message := c.queue[0]
	c.queue = c.queue[1:]
	return message, nil
}

// readLine keeps no more of a line than shows that it is too long.
func (c *Conn) readLine() (line []byte, err error) {
	for {
		part, err := c.in.ReadSlice('\n')
		if len(line) <= MaxLine {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// accept queues the messages of a line, and returns the answer to those that it cannot take.
func (c *Conn) accept(line []byte) (answer []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tooLong := len(line) > MaxLine
	var elements []json.RawMessage
	switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); {
	case tooLong:
		return refusal(jsonrpc.ID{}, jsonrpc.CodeInvalidRequest, "the message is longer than 4 MiB")
	case len(line) == 0:
		return nil
	case line[0] == '[' && json.Unmarshal(line, &elements) == nil && len(elements) > 0:
		return c.acceptBatch(elements)
	}
	return c.enqueue(line, nil)
}

// enqueue returns the answer to a message that cannot be taken.
func (c *Conn) enqueue(data []byte, within *batch) (refused []byte) {
	message, refused := decode(data)
	if refused != nil {
		return refused
	}
	switch message := message.(type) {
	case *jsonrpc.Response:
		delete(c.outgoing, message.ID)
	case *jsonrpc.Request:
		if _, inUse := c.incoming[message.ID]; inUse {
			return refusal(jsonrpc.ID{}, jsonrpc.CodeInvalidRequest, "the id is already in use")
		}
		// A subscription is answered only when it is cancelled, so nothing waits for it.
		if message.IsCall() && message.Method != "subscriptions/listen" {
			c.incoming[message.ID] = within
			if within != nil {
				within.waiting++
			}
		}
	}
	c.queue = append(c.queue, message)
	return nil
}

// drain holds back the end of input until every call has been answered,
// and fails our own questions, which nobody is left to answer.
func (c *Conn) drain() (jsonrpc.Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.incoming) > 0 && !c.closed {
		for id := range c.outgoing {
			delete(c.outgoing, id)
			return &jsonrpc.Response{ID: id, Error: io.ErrUnexpectedEOF}, nil
		}
		c.changed.Wait()
	}
	return nil, io.EOF
}
