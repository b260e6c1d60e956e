package crawl

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// backgroundTurns lets all the saves on one host make one request at a time between them.
type backgroundTurns struct {
	mu     sync.Mutex
	byHost map[string]*semaphore.Weighted
}

func (b *backgroundTurns) of(host string) *semaphore.Weighted {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byHost == nil {
		b.byHost = map[string]*semaphore.Weighted{}
	}
	if b.byHost[host] == nil {
		b.byHost[host] = semaphore.NewWeighted(1)
	}
	return b.byHost[host]
}

// loadInBackground waits until the host is rested, so that calls go first and still have most of its burst.
func (w *Walk) loadInBackground(
	ctx context.Context, target *proto.Target, opts resource.Options,
) (resource.Loaded, error) {
	if w.forbids(target) { // nothing will be sent
		return w.crawler.Loader.Load(ctx, target, opts)
	}
	turn := w.crawler.background.of(target.Host)
	if err := turn.Acquire(ctx, 1); err != nil {
		return resource.Loaded{}, err
	}
	defer turn.Release(1)
	for ctx.Err() == nil {
		wait := w.pipeline().UntilRested(target.Host)
		if wait <= 0 {
			loaded, err := w.crawler.Loader.Load(ctx, target, opts)
			if !fault.Has(err, model.CodeSlowDown) {
				return loaded, err
			}
			wait = time.Second
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return resource.Loaded{}, ctx.Err()
}
