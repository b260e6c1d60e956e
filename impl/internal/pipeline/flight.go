package pipeline

import (
	"context"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// flights lets callers who want the same thing at the same time share the work.
// Unlike singleflight, it cancels the work when, and only when, the last of them has left.
type flights[K comparable, V any] struct {
	mu     sync.Mutex
	active map[K]*flight[V]
}

type job[V any] func(context.Context) (V, error)

type flight[V any] struct {
	waiters int
	cancel  context.CancelFunc
	done    chan struct{}
	value   V
	err     error
}

// share runs work unless it is already running for key. ranOwn reports whether this caller's work ran.
func (f *flights[K, V]) share(ctx context.Context, key K, work job[V]) (value V, ranOwn bool, err error) {
	if err := ctx.Err(); err != nil {
		return value, false, err
	}
	f.mu.Lock()
	current, running := f.active[key]
	if !running {
		current = f.start(ctx, key, work)
	}
	current.waiters++
	f.mu.Unlock()

	select {
	case <-current.done:
		return current.value, !running, current.err
	case <-ctx.Done():
		f.mu.Lock()
		defer f.mu.Unlock()
		current.waiters--
		if current.waiters == 0 {
			f.end(key, current)
		}
		return value, false, ctx.Err()
	}
}

func (f *flights[K, V]) start(ctx context.Context, key K, work job[V]) *flight[V] {
	started := &flight[V]{done: make(chan struct{})}
	ctx, started.cancel = context.WithCancel(context.WithoutCancel(ctx))
	if f.active == nil {
		f.active = map[K]*flight[V]{}
	}
	f.active[key] = started
	go func() {
		defer func() {
			f.mu.Lock()
			f.end(key, started)
			f.mu.Unlock()
			close(started.done)
		}()
		defer fault.Recover(&started.err)
		started.value, started.err = work(ctx)
	}()
	return started
}

func (f *flights[K, V]) end(key K, ended *flight[V]) {
	ended.cancel()
	if f.active[key] == ended {
		delete(f.active, key)
	}
}
