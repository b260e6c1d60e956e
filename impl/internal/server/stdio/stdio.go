// Package stdio is an MCP transport over a pair of streams. Unlike the SDK's, it
//   - answers a bad line and goes on,
//   - stops reading when too many calls have no answer,
//   - does not answer a cancelled call,
//   - lets quick calls answer after the input has ended, and
//   - writes a result without scanning it again.
package stdio

import (
	"bufio"
	"context"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Conn is both the transport and its one connection.
type Conn struct {
	// Only Read uses these.
	in    *bufio.Reader
	queue []jsonrpc.Message // accepted, and not yet returned
	ended bool

	writing sync.Mutex // apart from mu, so that a client that is slow to read can still be heard
	out     *bufio.Writer

	mu           sync.Mutex
	changed      chan struct{}        // tells a waiting Read that one of the fields below has changed
	calls        map[jsonrpc.ID]*call // the client's, until they are answered
	load         int                  // the weight of those calls, and of the answers that are not yet written
	keptBytes    int                  // of the answers in batches that are not yet written
	questions    map[jsonrpc.ID]bool  // our own calls, until they are answered
	unwritten    int                  // how many answers wait for the client to read
	lastProgress time.Time            // when an answer last left, or a call found none before it
	graceStart   time.Time            // once the input has ended
	closed       bool
}

// New returns a connection that reads requests from in and answers on out.
func New(in io.Reader, out io.Writer) *Conn {
	return &Conn{
		in:        bufio.NewReader(in),
		out:       bufio.NewWriterSize(out, 16<<10),
		changed:   make(chan struct{}, 1),
		calls:     map[jsonrpc.ID]*call{},
		questions: map[jsonrpc.ID]bool{},
	}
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
	c.signal()
	return nil
}

func (c *Conn) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// awaitChange lets go of mu until something changes, and reports whether it did so before the deadline.
// While an answer waits for the client to read, the delay is the client's own and no deadline applies.
func (c *Conn) awaitChange(deadline time.Time) bool {
	var expired <-chan time.Time
	if c.unwritten == 0 {
		left := time.Until(deadline)
		if left <= 0 {
			return false
		}
		expired = time.After(left)
	}
	c.mu.Unlock()
	defer c.mu.Lock()
	select {
	case <-c.changed:
	case <-expired:
	}
	return true
}
