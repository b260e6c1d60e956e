package pipeline

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// trip is one Fetch or Stream. Its robots.txt probe and its request share a turn, a lookup and a timeout.
type trip struct {
	*Client
	to       uri.Endpoint
	options  Options
	timeLeft time.Duration
	hadTurn  bool

	lookup sync.Mutex
	routes []guard.Route
}

func (c *Client) newTrip(to uri.Endpoint, opts Options) (*trip, error) {
	if err := c.Admit(to); err != nil {
		return nil, err
	}
	timeLeft := seconds(c.settings.TimeoutSeconds * (1 - opts.spent))
	return &trip{Client: c, to: to, options: opts, timeLeft: timeLeft}, nil
}

// followsRedirect reports whether the trip began with less than the whole timeout.
// Other callers must not fail for that, so it does not do their work.
func (t *trip) followsRedirect() bool { return t.options.spent > 0 }

// download sends the request, or joins an identical one that is in flight, and keeps the reply.
func (t *trip) download(ctx context.Context, req Request) (*Reply, error) {
	sendAndKeep := func(ctx context.Context) (*Reply, error) {
		ctx, release := t.memory.Lease(ctx) // the download may outlive the caller who started it
		defer release()
		reply, err := t.send(ctx, req, limits{timeout: t.timeLeft, maxBytes: t.settings.MaxResponseSize})
		if err == nil && !t.options.Purpose.IsWalk() { // the library keeps those, and they would push out the rest
			t.cache.put(req, reply)
		}
		return reply, err
	}
	if req.Submits || t.followsRedirect() {
		return sendAndKeep(ctx)
	}
	reply, _, err := t.downloads.share(ctx, cacheKeyOf(req), sendAndKeep)
	return reply, err
}

// send waits for the host's turn and makes the exchange. No wait is charged to the timeout.
func (t *trip) send(ctx context.Context, req Request, within limits) (*Reply, error) {
	if !t.hadTurn {
		if err := t.pacer.AwaitTurn(ctx, t.ticket()); err != nil {
			return nil, err
		}
	}
	reply, err := t.exchangeFairly(ctx, req, within)
	if err != nil {
		slog.Info("request failed", "url", req.URL, "error", err)
		return nil, err
	}
	slog.Debug("reply", "url", req.URL, "status", reply.Status, "bytes", len(reply.Body))
	if notice := t.takeProbeNotice(req); notice != "" {
		reply.Security.PinNotice = notice
	}
	return reply, nil
}

func (t *trip) ticket() pace.Ticket { return pace.Ticket{Host: t.to.Host, StartBy: t.options.StartBy} }

var errGaveWay = errors.New("the connection was needed for another call")

// exchangeFairly waits for a connection. If the exchange has to give way to another call, it is made again later.
func (t *trip) exchangeFairly(ctx context.Context, req Request, within limits) (*Reply, error) {
	ticket := t.ticket()
	canRepeat := !req.Submits && req.Identity == nil && within.sink == nil
	for {
		attempt, end := context.WithCancelCause(ctx)
		if canRepeat {
			ticket.GiveWay = func() { end(errGaveWay) }
		}
		reply, err := t.exchangeWith(attempt, ticket, req, within)
		end(nil)
		if err == nil || !errors.Is(context.Cause(attempt), errGaveWay) {
			return reply, err
		}
		ticket.GaveWay = true
		memory.StartOver(ctx)
	}
}

func (t *trip) exchangeWith(ctx context.Context, ticket pace.Ticket, req Request, within limits) (*Reply, error) {
	permit, err := t.pacer.Connect(ctx, ticket)
	if err != nil {
		return nil, err
	}
	defer permit.Release()
	within.received = func(bytes int) error {
		permit.Received(bytes)
		if within.sink != nil {
			return nil
		}
		return memory.ReserveToDownload(ctx, 2*bytes) // the pieces, and then the whole
	}
	within.isInTheWay = func() bool { return memory.IsInTheWay(ctx) }
	return t.exchange(ctx, req, within)
}

func (t *trip) respond(req Request, reply *Reply) Response {
	return Response{
		Reply:  reply,
		spent:  1 - float64(t.timeLeft)/float64(t.timeout),
		resize: t.cache.resizer(req, reply),
	}
}
