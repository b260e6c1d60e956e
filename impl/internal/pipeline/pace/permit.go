package pace

import (
	"context"
	"sync/atomic"
	"time"
)

// call tells the requests of one call from those of another. Requests outside any call count as one, 0.
type call int64

type callKey struct{}

var lastCall atomic.Int64

// NewCall returns a context whose requests share connections fairly with those of other calls.
func NewCall(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, call(lastCall.Add(1)))
}

func callOf(ctx context.Context) call {
	c, _ := ctx.Value(callKey{}).(call)
	return c
}

// A request has stalled if it has received less than FairAmount bytes in StalledAfter.
const (
	FairAmount   = 4 << 10
	StalledAfter = 5 * time.Second
)

// Permit lets one request connect.
type Permit struct {
	pacer  *Pacer
	host   *host
	call   call
	ticket Ticket

	received   int                       // since progressed
	progressed atomic.Pointer[time.Time] // nil until a fair amount has come
}

// Received notes that bytes have arrived. A drip of them does not count as progress.
func (p *Permit) Received(bytes int) {
	p.received += bytes
	if p.received >= FairAmount {
		p.received = 0
		p.progressed.Store(new(time.Now()))
	}
}

// Release ends the permit.
func (p *Permit) Release() {
	p.pacer.connections.release(p)
	p.pacer.unyielding.release(p)
	p.host.connections.release(p)
	p.pacer.leave(p.host)
}
