package memory

import "context"

// lease stands in for a pass, for the callers of Load that do not yet release what they loaded.
type lease struct {
	pass    *Pass
	release func()
	holders int
}

type leaseKey struct{}

// Lease returns a context whose last load lasts until release is called.
func (*Ledger) Lease(ctx context.Context) (_ context.Context, release func()) {
	l, ok := ctx.Value(leaseKey{}).(*lease)
	if !ok {
		l = &lease{release: func() {}}
		ctx = context.WithValue(ctx, leaseKey{}, l)
	}
	l.holders++
	return ctx, func() {
		l.holders--
		if l.holders == 0 {
			l.release()
		}
	}
}

// Adopt hands a load to the lease of ctx, if there is one, in place of the last.
func Adopt(ctx context.Context, pass *Pass, release func()) {
	if l, ok := ctx.Value(leaseKey{}).(*lease); ok {
		l.release()
		l.pass, l.release = pass, release
	}
}

// Reserve draws on the pass of the last load in the lease of ctx.
func Reserve(ctx context.Context, bytes int) error {
	if l, ok := ctx.Value(leaseKey{}).(*lease); ok {
		return l.pass.Reserve(ctx, bytes)
	}
	return nil
}
