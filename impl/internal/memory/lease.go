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
func Reserve(ctx context.Context, bytes int) error {
	l, ok := ctx.Value(leaseKey{}).(*lease)
	if !ok {
		return nil
	}
	for {
		freed := l.tryReserve(bytes)
		if freed == nil {
			return nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// tryReserve returns nil if it succeeds, and otherwise what to wait for.
func (l *lease) tryReserve(bytes int) (freed <-chan struct{}) {
	b := l.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	fits := l.bytes+bytes <= smallLease || b.leased+bytes <= sharedBytes
	if !fits && b.overdrawn == nil {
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
