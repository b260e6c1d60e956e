package pipeline

import (
	"context"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// flights lets callers who want the same thing at the same time share the work.
// Unlike singleflight, it ends the work's context when, and only when, the last of them has left.
type flights[K comparable, V any] struct {
	mu     sync.Mutex
	active map[K]*flight[V]
}

type job[V any] func(context.Context) (V, error)

type flight[V any] struct {
	callers int
	cancel  context.CancelFunc
	done    chan struct{}
	value   V
	err     error
}

// seat is one caller's part in a flight.
type seat[V any] struct {
	*flight[V]
	isFirst bool   // the work that runs is this caller's
	leave   func() // may be called twice
}

// join starts work, unless it is already running for key. The caller leaves once it is done with the outcome.
func (f *flights[K, V]) join(ctx context.Context, key K, work job[V]) seat[V] {
	f.mu.Lock()
	defer f.mu.Unlock()
	joined, isRunning := f.active[key]
	if !isRunning {
		joined = f.start(ctx, key, work)
	}
	joined.callers++
	return seat[V]{flight: joined, isFirst: !isRunning, leave: sync.OnceFunc(func() { f.leave(key, joined) })}
}

func (f *flight[V]) wait(ctx context.Context) (value V, err error) {
	select {
	case <-f.done:
		return f.value, f.err
	case <-ctx.Done():
		return value, ctx.Err()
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
			defer f.mu.Unlock()
			f.forget(key, started)
			close(started.done)
		}()
		defer fault.Recover(&started.err)
		started.value, started.err = work(ctx)
	}()
	return started
}

func (f *flights[K, V]) leave(key K, left *flight[V]) {
	f.mu.Lock()
	defer f.mu.Unlock()
	left.callers--
	if left.callers == 0 {
		left.cancel()
		f.forget(key, left)
	}
}

// forget lets no more callers join a flight. The caller holds f.mu.
func (f *flights[K, V]) forget(key K, ended *flight[V]) {
	if f.active[key] == ended {
		delete(f.active, key)
	}
}
