// Package pace decides when a request may go out, so that a small server is never crowded
// and no call keeps the others from connecting.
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
	rate           rate.Limit
	burst          int
	maxSleep       time.Duration // the longest pause that a request sits out
	maxConnections int64
	connections    *semaphore.Weighted // to all hosts

	mu         sync.Mutex
	hosts      map[string]*host
	sweepAbove int
}

// New returns a pacer for one prefix's settings.
func New(s settings.FetchSettings) *Pacer {
	maxConnections := int64(cmp.Or(s.MaxConcurrentRequests, math.MaxInt))
	return &Pacer{
		rate:           cmp.Or(rate.Limit(s.RequestsPerMinute/60), rate.Inf),
		burst:          s.RequestBurst,
		maxSleep:       time.Duration(s.TimeoutSeconds * float64(time.Second)),
		maxConnections: maxConnections,
		connections:    semaphore.NewWeighted(maxConnections),
		hosts:          map[string]*host{},
	}
}

// Request is what the pacer needs to know of a request.
type Request struct {
	Host    string
	StartBy time.Time // zero if it may queue for the usual time
	Share   *Share    // nil for a call that makes few requests
}

func (r Request) giveUp() time.Time {
	latest := time.Now().Add(maxQueue)
	if !r.StartBy.IsZero() && r.StartBy.Before(latest) {
		return r.StartBy
	}
	return latest
}

// AwaitTurn waits until the host's rate allows another request.
func (p *Pacer) AwaitTurn(ctx context.Context, req Request) error {
	h := p.enter(req.Host)
	defer p.leave(h)
	if err := p.sitOutPause(ctx, h, req.StartBy); err != nil {
		return err
	}
	return h.takeTurn(ctx, req.giveUp())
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
