// Package pace decides when a request may go out, so that a small server is never crowded
// and no call keeps the others from connecting.
package pace

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

const maxQueue = time.Minute

// TryLater is the next step of a fault that says how long to wait.
const TryLater = "Try again once that wait is over."

// Pacer is safe for concurrent use.
type Pacer struct {
	rate        rate.Limit
	burst       int
	maxSleep    time.Duration // the longest pause that a request sits out
	connections *pool         // to all hosts
	unyielding  *pool         // the part of them for requests that cannot give way

	mu         sync.Mutex
	hosts      map[string]*host
	sweepAbove int
}

// New returns a pacer for one prefix's settings.
func New(s settings.FetchSettings) *Pacer {
	connections := cmp.Or(s.MaxConcurrentRequests, math.MaxInt)
	return &Pacer{
		rate:        cmp.Or(rate.Limit(s.RequestsPerMinute/60), rate.Inf),
		burst:       s.RequestBurst,
		maxSleep:    time.Duration(s.TimeoutSeconds * float64(time.Second)),
		connections: &pool{size: connections, reclaims: true},
		unyielding:  &pool{size: connections - connections/8},
		hosts:       map[string]*host{},
	}
}

// Ticket is what the pacer needs to know of a request.
type Ticket struct {
	Host    string
	StartBy time.Time // zero if it may queue for the usual time
	// GiveWay, if set, ends the request because it is slow and another call has no connection.
	GiveWay func()
	// GaveWay marks the second try of such a request, which nothing gives way to in turn.
	GaveWay bool
}

func (t Ticket) giveUp() time.Time {
	latest := time.Now().Add(maxQueue)
	if !t.StartBy.IsZero() && t.StartBy.Before(latest) {
		return t.StartBy
	}
	return latest
}

// AwaitTurn waits until the host's rate allows another request.
func (p *Pacer) AwaitTurn(ctx context.Context, ticket Ticket) error {
	h := p.enter(ticket.Host)
	defer p.leave(h)
	if err := p.sitOutPause(ctx, h, ticket.StartBy); err != nil {
		return err
	}
	return h.takeTurn(ctx, ticket.giveUp())
}

// Connect waits for one of the host's connections, and only then takes one of those to all hosts:
// a request that waits for one host never holds up another host's.
func (p *Pacer) Connect(ctx context.Context, ticket Ticket) (*Permit, error) {
	permit := &Permit{pacer: p, host: p.enter(ticket.Host), call: callOf(ctx), ticket: ticket}
	if err := p.wait(ctx, permit); err != nil {
		permit.Release()
		return nil, err
	}
	return permit, nil
}

func (p *Pacer) wait(ctx context.Context, permit *Permit) error {
	h := permit.host
	giveUp := permit.ticket.giveUp()
	if !h.connections.acquire(ctx, permit, giveUp) {
		return cmp.Or(ctx.Err(), h.queueTooLong(p.maxSleep))
	}
	// A request ahead of this one may have been told to slow down.
	if err := p.sitOutPause(ctx, h, permit.ticket.StartBy); err != nil {
		return err
	}
	if permit.ticket.GiveWay == nil && !p.unyielding.acquire(ctx, permit, giveUp) {
		const taken = "Other requests with a query or an identity are using all %d connections that they may"
		return cmp.Or(ctx.Err(), notSent(p.maxSleep, taken, p.unyielding.size))
	}
	if !p.connections.acquire(ctx, permit, giveUp) {
		return cmp.Or(ctx.Err(), notSent(p.maxSleep, "Other requests are using all %d connections", p.connections.size))
	}
	return nil
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func notSent(wait time.Duration, format string, args ...any) error {
	return fault.New(model.CodeSlowDown, format+", so nothing was sent.", args...).RetryAfter(wait).Then(TryLater)
}
