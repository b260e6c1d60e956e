package pipeline

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
)

// connection is open, and its server, if it speaks TLS, has been accepted.
type connection struct {
	net.Conn
	socket   *socket
	security Security
}

func (c *connection) abort() { _ = c.socket.Close() }

// socket notes the end of the TCP stream. crypto/tls reports a missing close_notify as
// an ordinary EOF, but only then does it read this far.
type socket struct {
	net.Conn
	sawEOF bool
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if errors.Is(err, io.EOF) {
		s.sawEOF = true
	}
	return n, err
}

// connect tries each address in turn, with an equal share of the time that is left.
func (t *trip) connect(ctx context.Context, req Request, deadline time.Time) (*connection, error) {
	ctx, stop := context.WithDeadline(ctx, deadline)
	defer stop()
	routes, err := t.resolve(ctx)
	if err != nil {
		return nil, err
	}
	var firstErr error // later addresses are mostly IPv6 on a network without it
	for i, route := range routes {
		share := time.Until(deadline) / time.Duration(len(routes)-i)
		open, err := t.dial(ctx, route, req, share)
		if err == nil || fault.Is(err) { // a fault is our own decision, which another address would not change
			return open, err
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return nil, firstErr
}

func (t *trip) resolve(ctx context.Context) (_ []guard.Route, err error) {
	t.lookup.Lock()
	defer t.lookup.Unlock()
	if t.routes == nil {
		t.routes, err = t.guard.Routes(ctx, t.to)
	}
	return t.routes, err
}

func (t *trip) dial(ctx context.Context, route guard.Route, req Request, timeout time.Duration) (*connection, error) {
	ctx, stop := context.WithTimeout(ctx, timeout)
	defer stop()
	conn, err := route.Dial(ctx)
	if err != nil {
		return nil, err
	}
	open := &connection{Conn: conn, socket: &socket{Conn: conn}}
	if req.TLS {
		if err := t.startTLS(ctx, open, req.Identity); err != nil {
			open.abort()
			return nil, err
		}
	}
	return open, nil
}
