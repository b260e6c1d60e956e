// Package mcpclient is a small MCP client that speaks JSON-RPC itself, over stdio or
// streamable HTTP. Unlike an SDK it validates and repairs nothing, so a caller sees
// what the server really sent.
package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
)

// The newest protocol version of each era.
const (
	// Legacy opens a session with initialize, and the server sends requests of its own.
	Legacy = "2025-11-25"
	// Modern has no session: each request carries the version and the capabilities.
	Modern = "2026-07-28"
)

// Options describes the host that a client plays.
type Options struct {
	// Version is the protocol version to ask for, Legacy by default.
	Version string
	// Elicit answers the server's questions. Without it the capability is not declared.
	Elicit func(Question) Answer
	// Token is sent as a bearer token over HTTP.
	Token string
}

// Client is a connection to one server. Its methods are safe for concurrent use.
type Client struct {
	// Server is what the handshake revealed.
	Server Server
	// Process is the server's, or nil over HTTP.
	Process *process.Process

	options   Options
	transport transport
	lastID    atomic.Int64
	// alive ends, with a cause, when the connection is of no further use.
	alive context.Context
	lose  context.CancelCauseFunc

	mu       sync.Mutex
	pending  map[string]chan message
	progress map[string][]Progress
}

// A transport passes whatever arrives to Client.receive.
type transport interface {
	send(context.Context, message) error
	close()
}

type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// maxMessage bounds what a broken server can make the client hold.
const maxMessage = 64 << 20

// Error is a JSON-RPC error reply. After one, the connection is still good.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string {
	return fmt.Sprintf("JSON-RPC error %d: %.300q", e.Code, e.Message)
}

func newClient(options Options) *Client {
	options.Version = cmp.Or(options.Version, Legacy)
	c := &Client{options: options, pending: map[string]chan message{}, progress: map[string][]Progress{}}
	c.alive, c.lose = context.WithCancelCause(context.Background())
	return c
}

// Close ends the connection. Over stdio it also ends the server and all that it started.
func (c *Client) Close() {
	c.transport.close()
	c.lose(nil)
}

// Request sends any request and decodes its result into result.
// If ctx ends first, the server is told that the request is cancelled.
func (c *Client) Request(ctx context.Context, method string, params Params, result any) error {
	if c.modern() {
		params.Meta.Version, params.Meta.Client, params.Meta.Capabilities = c.options.Version, &self, c.capabilities()
	}
	return c.roundTrip(ctx, method, params, result)
}

func (c *Client) roundTrip(ctx context.Context, method string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	id := c.newID()
	replies := make(chan message, 1)
	c.locked(func() { c.pending[id] = replies })
	defer c.locked(func() { delete(c.pending, id) })

	if err := c.send(ctx, message{ID: json.RawMessage(id), Method: method, Params: encoded}); err != nil && ctx.Err() == nil {
		return err
	}
	select {
	case reply := <-replies:
		if reply.Error != nil {
			return reply.Error
		}
		if err := json.Unmarshal(reply.Result, result); err != nil {
			return fmt.Errorf("malformed %s result %.200q: %w", method, reply.Result, err)
		}
		return nil
	case <-c.alive.Done():
		return context.Cause(c.alive)
	case <-ctx.Done():
		go c.post(message{Method: "notifications/cancelled", Params: json.RawMessage(`{"requestId":` + id + `}`)})
		return context.Cause(ctx)
	}
}

func (c *Client) send(ctx context.Context, m message) error {
	m.JSONRPC = "2.0"
	return c.transport.send(ctx, m)
}

// post sends a message that expects no reply. A failure shows in the request that it belongs to.
func (c *Client) post(m message) {
	_ = c.send(c.alive, m)
}

// receive takes one message from the server and reports whether it was a reply.
func (c *Client) receive(data []byte) (isReply bool, err error) {
	var m message
	if json.Unmarshal(data, &m) != nil || m.JSONRPC != "2.0" {
		return false, fmt.Errorf("the server sent something that is not JSON-RPC: %.200q", data)
	}
	switch {
	case m.Method == "":
		c.locked(func() {
			if replies, waiting := c.pending[string(m.ID)]; waiting {
				delete(c.pending, string(m.ID))
				replies <- m
			}
		})
	case m.ID != nil:
		go func() { c.post(c.answer(m)) }()
	case m.Method == "notifications/progress":
		c.noteProgress(m.Params)
	}
	return m.Method == "", nil
}

func (c *Client) newID() string {
	return strconv.FormatInt(c.lastID.Add(1), 10)
}

func (c *Client) locked(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}
