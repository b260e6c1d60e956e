package pipeline

import (
	"context"
	"log/slog"
	"sync"
	"time"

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
// The body keeps its place at the gate until every caller has left, so that replies cannot pile up behind the work.
func (t *trip) download(ctx context.Context, req Request) seat[*Reply] {
	downloads := &t.downloads
	if req.Submits || t.followsRedirect() {
		downloads = new(flights[cacheKey, *Reply]) // which nobody else can join
	}
	return downloads.join(ctx, cacheKeyOf(req), func(ctx context.Context) (*Reply, error) {
		pass := t.memory.Arrival.NewPass()
		defer context.AfterFunc(ctx, pass.Release)
		reply, err := t.send(ctx, req, limits{timeout: t.timeLeft, maxBytes: t.settings.MaxResponseSize, pass: pass})
		if err == nil && !t.options.Purpose.IsWalk() { // the library keeps those, and they would push out the rest
			t.cache.put(req, reply)
		}
		return reply, err
	})
}

// send waits for the host's turn and makes the exchange. No wait is charged to the timeout.
func (t *trip) send(ctx context.Context, req Request, within limits) (*Reply, error) {
	if !t.hadTurn {
		if err := t.pacer.AwaitTurn(ctx, t.forPacer()); err != nil {
			return nil, err
		}
	}
	reply, err := t.exchange(ctx, req, within)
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

func (t *trip) forPacer() pace.Request {
	return pace.Request{Host: t.to.Host, StartBy: t.options.StartBy, Share: t.options.Share}
}

func (t *trip) respond(req Request, reply *Reply) Response {
	return Response{
		Reply:  reply,
		Pass:   t.memory.Work.NewPass(),
		spent:  1 - float64(t.timeLeft)/float64(t.timeout),
		resize: t.cache.resizer(req, reply),
	}
}
