package memory

import "context"

// lease is the bytes that the work on one reply has reserved. Budget.mu guards it.
type lease struct {
	budget  *Budget
	bytes   int
	holders int
}

type leaseKey struct{}

// Lease returns a context in which Reserve draws on the budget, until release is called.
// Inside another lease, it joins that one.
//
// A lease covers the work on one reply. Other large replies may be waiting for it to end,
// so its holder must not wait for them.
func (b *Budget) Lease(ctx context.Context) (_ context.Context, release func()) {
	l, ok := ctx.Value(leaseKey{}).(*lease)
	if !ok {
		l = &lease{budget: b}
		ctx = context.WithValue(ctx, leaseKey{}, l)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	l.holders++
	return ctx, l.release
}

func (l *lease) release() {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.holders--
	if l.holders == 0 {
		l.empty()
	}
}

func (l *lease) empty() {
	if l.budget.overdrawn == l {
		l.budget.overdrawn = nil
	}
	l.budget.giveBack(l.bytes)
	l.bytes = 0
}

// Reserve waits until there is room for bytes more in the lease of ctx. Without a lease it does nothing.
func Reserve(ctx context.Context, bytes int) error { return reserve(ctx, bytes, working) }

// ReserveToDownload is Reserve for bytes that are still arriving. It lets the work on whole replies go first:
// a reply that came from the cache or from another call's download is in no lease while it waits.
func ReserveToDownload(ctx context.Context, bytes int) error { return reserve(ctx, bytes, downloading) }

// stage is how far the work on a reply has come.
type stage int

const (
	downloading stage = iota
	working
	stages
)

func reserve(ctx context.Context, bytes int, at stage) error {
	l, ok := ctx.Value(leaseKey{}).(*lease)
	if !ok {
		return nil
	}
	freed := l.tryReserve(bytes, at)
	if freed == nil {
		return nil
	}
	defer l.budget.queue(at)()
	for freed != nil {
		select {
		case <-freed:
			freed = l.tryReserve(bytes, at)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// queue counts a lease as waiting, until leave is called.
func (b *Budget) queue(at stage) (leave func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting[at]++
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.waiting[at]--
		if at == working {
			b.wake()
		}
	}
}

// IsInTheWay reports whether the lease of ctx is a large one, while another waits for room.
func IsInTheWay(ctx context.Context) bool {
	l, ok := ctx.Value(leaseKey{}).(*lease)
	if !ok {
		return false
	}
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	return l.bytes > smallLease && l.budget.waiting != [stages]int{}
}

// WithoutLease returns a context for small work that may outlive the lease of ctx, and must not draw on it.
func WithoutLease(ctx context.Context) context.Context {
	return context.WithValue(ctx, leaseKey{}, nil)
}

// tryReserve returns nil if it succeeds, and otherwise what to wait for.
func (l *lease) tryReserve(bytes int, at stage) (freed <-chan struct{}) {
	b := l.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	fits := l.bytes+bytes <= smallLease || b.leased+bytes <= sharedBytes
	isNext := at == working || b.waiting[working] == 0
	if !fits && isNext && b.overdrawn == nil {
		b.overdrawn = l
	}
	if fits || b.overdrawn == l {
		l.bytes += bytes
		b.add(bytes)
		return nil
	}
	if b.freed == nil {
		b.freed = make(chan struct{})
	}
	return b.freed
}

// StartOver gives back all that the lease of ctx has reserved, for work that was dropped.
func StartOver(ctx context.Context) {
	if l, ok := ctx.Value(leaseKey{}).(*lease); ok {
		l.budget.mu.Lock()
		defer l.budget.mu.Unlock()
		l.empty()
	}
}

// HasLease reports whether ctx is inside a lease.
func HasLease(ctx context.Context) bool { return ctx.Value(leaseKey{}) != nil }

// WithLeaseOf returns ctx inside the lease of another context.
func WithLeaseOf(ctx, leased context.Context) context.Context {
	return context.WithValue(ctx, leaseKey{}, leased.Value(leaseKey{}))
}
