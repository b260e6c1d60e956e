// Package pace decides when a request may go out, so that a small server is never crowded.
package pace

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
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
	rate     rate.Limit
	burst    int
	maxSleep time.Duration // the longest pause that a request sits out
	slots    *semaphore.Weighted

	mu         sync.Mutex
	hosts      map[string]*host
	sweepAbove int
}

// New returns a pacer for one prefix's settings.
func New(s settings.FetchSettings) *Pacer {
	return &Pacer{
		rate:     cmp.Or(rate.Limit(s.RequestsPerMinute/60), rate.Inf),
		burst:    s.RequestBurst,
		maxSleep: time.Duration(s.TimeoutSeconds * float64(time.Second)),
		slots:    semaphore.NewWeighted(int64(cmp.Or(s.MaxConcurrentRequests, math.MaxInt32))),
		hosts:    map[string]*host{},
	}
}

// Ticket is what a request needs before it connects.
type Ticket struct {
	Host        string
	Connections int64     // to the host
	Slots       int64     // of the connections to all hosts
	HadTurn     bool      // its robots.txt probe has already waited for the turn
	StartBy     time.Time // zero if it may queue for the usual time
}

// Admit waits for the host's turn, then for a connection to it, and only then takes a slot:
// a request that waits for one host never holds up another host's.
func (p *Pacer) Admit(ctx context.Context, ticket Ticket) (release func(), err error) {
	h := p.enter(ticket.Host)
	if err := p.wait(ctx, h, ticket); err != nil {
		p.leave(h)
		return nil, err
	}
	return func() {
		p.slots.Release(ticket.Slots)
		h.connections.Release(ticket.Connections)
		p.leave(h)
	}, nil
}

func (p *Pacer) wait(ctx context.Context, h *host, ticket Ticket) error {
	if err := p.sitOutPause(ctx, h, ticket.StartBy); err != nil {
		return err
	}
	giveUp := time.Now().Add(maxQueue)
	if !ticket.StartBy.IsZero() && ticket.StartBy.Before(giveUp) {
		giveUp = ticket.StartBy
	}
	if !ticket.HadTurn {
		if err := h.takeTurn(ctx, giveUp); err != nil {
			return err
		}
	}
	if !acquire(ctx, h.connections, ticket.Connections, giveUp) {
		return cmp.Or(ctx.Err(), h.queueTooLong(p.maxSleep))
	}

	// A request ahead of this one may have been told to slow down.
	err := p.sitOutPause(ctx, h, ticket.StartBy)
	if err == nil && !acquire(ctx, p.slots, ticket.Slots, giveUp) {
		err = cmp.Or(ctx.Err(), h.queueTooLong(p.maxSleep))
	}
	if err != nil {
		h.connections.Release(ticket.Connections)
	}
	return err
}

func acquire(ctx context.Context, from *semaphore.Weighted, n int64, giveUp time.Time) bool {
	if n == 0 || from.TryAcquire(n) {
		return true
	}
	ctx, stop := context.WithDeadline(ctx, giveUp)
	defer stop()
	return from.Acquire(ctx, n) == nil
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
