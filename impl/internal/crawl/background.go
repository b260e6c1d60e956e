package crawl

import (
	"context"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// backgroundTurns lets all the saves on one host make one request at a time between them.
type backgroundTurns struct {
	mu     sync.Mutex
	byHost map[string]chan time.Time // holds when the last request started, while none is under way
}

func (b *backgroundTurns) of(host string) chan time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byHost == nil {
		b.byHost = map[string]chan time.Time{}
	}
	if b.byHost[host] == nil {
		b.byHost[host] = make(chan time.Time, 1)
		b.byHost[host] <- time.Time{}
	}
	return b.byHost[host]
}

// loadInBackground never queues for the host's turn, so no call waits behind it. It leaves the host's burst
// to calls, and when they have used that up, it stands back for a while.
func (w *Walk) loadInBackground(
	ctx context.Context, target *proto.Target, opts resource.Options,
) (resource.Loaded, error) {
	const (
		moment           = 50 * time.Millisecond
		shortestPause    = 200 * time.Millisecond
		turnsToStandBack = 5
	)
	turn := w.crawler.background.of(target.Host)
	var last time.Time
	select {
	case last = <-turn:
		defer func() { turn <- last }()
	case <-ctx.Done():
		return resource.Loaded{}, ctx.Err()
	}
	wait := time.Until(last.Add(w.TimeFor(1)))
	if w.forbids(target) { // nothing will be sent
		return w.crawler.Loader.Load(ctx, target, opts)
	}
	for {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return resource.Loaded{}, ctx.Err()
		}
		last = time.Now()
		opts.StartBy = last.Add(moment)
		loaded, err := w.crawler.Loader.Load(ctx, target, opts)
		if !fault.Has(err, model.CodeSlowDown) {
			return loaded, err
		}
		wait = max(w.TimeFor(turnsToStandBack), shortestPause)
	}
}
