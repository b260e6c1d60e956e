package pipeline

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// visit is one call's dealings with one server. Its robots probe and its request
// share a turn, a lookup and a deadline.
type visit struct {
	*Client
	to      uri.Endpoint
	startBy time.Time
	left    time.Duration
	hurried bool // it began with less than the whole deadline, which must not fail other callers
	hadTurn bool

	lookup sync.Mutex
	routes []guard.Route
}

func (c *Client) visit(to uri.Endpoint, opts Options) (*visit, error) {
	return &visit{Client: c, to: to, startBy: opts.StartBy, left: seconds(c.settings.TimeoutSeconds * (1 - opts.Spent)), hurried: opts.Spent > 0}, c.guard.Admit(to)
}

// terms are the limits of one exchange.
type terms struct {
	timeout  time.Duration
	maxBytes int
	// sink, if set, takes the body instead of Reply.Body. There is then no cap, and the timeout applies to silence.
	sink io.Writer
}

// send waits for its turn, which is not charged to the deadline, and makes the exchange.
func (v *visit) send(ctx context.Context, req Request, t terms) (*Reply, error) {
	release, err := v.pacer.admit(ctx, ticket{host: v.to.Host, hadTurn: v.hadTurn, connections: 1, slots: 1, startBy: v.startBy})
	if err != nil {
		return nil, err
	}
	defer release()
	t.timeout = v.left
	reply, err := v.exchange(ctx, req, t)
	if err != nil {
		slog.Info("request failed", "url", req.URL, "error", err)
		return nil, err
	}
	slog.Debug("reply", "url", req.URL, "status", reply.Status, "bytes", len(reply.Body))
	if known, ok := v.policies.Get(originOf(req)); ok {
		if notice := known.notice.Swap(nil); notice != nil {
			reply.Security.Notice = *notice
		}
	}
	return reply, nil
}

func (v *visit) exchange(ctx context.Context, req Request, t terms) (*Reply, error) {
	deadline := time.Now().Add(t.timeout)
	link, err := v.connect(ctx, req, deadline)
	if err != nil {
		return nil, v.explain(ctx, err)
	}
	defer link.Close()
	defer context.AfterFunc(ctx, link.abort)()

	conn := newConn(link, deadline, t)
	if _, err := io.WriteString(link, req.Wire); err != nil {
		return nil, v.explain(ctx, err)
	}
	head, body, err := req.Receive(conn)
	if err != nil {
		return nil, v.explain(ctx, err)
	}
	reply := &Reply{Head: head, Security: link.security}
	if pause := v.pacer.heed(v.to.Host, head); pause > 0 {
		reply.Pause, reply.Fault = pause, head.Fault.RetryAfter(pause)
	}
	if body != nil {
		if t.sink != nil {
			reply.Streamed, err = io.Copy(t.sink, body)
		} else {
			reply.Body, err = readAll(body)
		}
		if err != nil && (ctx.Err() != nil || !errors.Is(err, conn.failure())) {
			return nil, errors.Join(ctx.Err(), err)
		}
		if err != nil {
			reply.Cut, reply.Cutoff = v.cutShort(err)
		}
		reply.Security.NoCloseNotify = req.TLS && err == nil && link.socket.sawEOF
	}
	reply.Received, reply.took = time.Now(), t.timeout-time.Until(deadline)
	return reply, nil
}

// connect tries each address in turn, with an equal share of the time that is left.
func (v *visit) connect(ctx context.Context, req Request, deadline time.Time) (*link, error) {
	ctx, stop := context.WithDeadline(ctx, deadline)
	defer stop()
	routes, err := v.resolve(ctx)
	if err != nil {
		return nil, err
	}
	var first error
	for i, route := range routes {
		attempt, stop := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(routes)-i))
		link, err := v.open(attempt, route, req)
		stop()
		if err == nil || isVerdict(err) {
			return link, err
		}
		if first == nil { // later addresses are mostly IPv6 on a network without it
			first = err
		}
	}
	return nil, first
}

func (v *visit) resolve(ctx context.Context) (_ []guard.Route, err error) {
	v.lookup.Lock()
	defer v.lookup.Unlock()
	if v.routes == nil {
		v.routes, err = v.guard.Routes(ctx, v.to)
	}
	return v.routes, err
}
