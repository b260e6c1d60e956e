// Package parcel takes a result that is already JSON past the SDK.
//
// The SDK scans such JSON again each time that it wraps it, which for a page is most of the call.
// So it gets only a ticket to wrap, and the transport puts the result in the ticket's place as it writes.
package parcel

import (
	"bytes"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// A transport writes an answer at once or, if the client has gone, never.
	keptAfterCall = 5 * time.Second
	maxSpares     = 4
	maxSpareBytes = 1 << 20
)

var (
	// waiting maps the code of each ticket to its *Parcel.
	waiting sync.Map
	// spares have been written, and their memory can be used again. A sync.Pool would lose them to the collector.
	spares = make(chan *Parcel, maxSpares)
)

// Parcel is one result on its way to a transport.
type Parcel struct {
	// Members is the result's JSON, without the braces around it.
	Members []byte

	cancelled  bool
	stopExpiry func() bool
}

// New returns an empty parcel.
func New() *Parcel {
	select {
	case spare := <-spares:
		return &Parcel{Members: spare.Members[:0]}
	default:
		return new(Parcel)
	}
}

// ticket stands in for a result. The SDK may add _meta to it.
type ticket struct {
	mcp.ResultBase
	Code string `json:"parcel"` // random, so that no session can claim another's result
}

const ticketStart = `"parcel":"`

// Ticket returns the result to give the SDK. If nothing claims it, the parcel is dropped soon after ctx has ended.
func (p *Parcel) Ticket(ctx context.Context) mcp.Result {
	code := rand.Text()
	p.cancelled = ctx.Err() != nil
	p.stopExpiry = context.AfterFunc(ctx, func() {
		time.AfterFunc(keptAfterCall, func() { waiting.Delete(code) })
	})
	waiting.Store(code, p)
	return &ticket{Code: code}
}

// Claim calls write with an encoded message in parts, where a result has taken the place of any ticket.
// The parts last only until write returns. The answer to a cancelled call has none.
func Claim(message []byte, write func(parts ...[]byte) error) error {
	before, rest, _ := bytes.Cut(message, []byte(ticketStart))
	code, after, _ := bytes.Cut(rest, []byte(`"`))
	found, isTicket := waiting.LoadAndDelete(string(code))
	if !isTicket {
		return write(message)
	}
	p := found.(*Parcel)
	p.stopExpiry()
	defer p.recycle()
	if p.cancelled {
		return write()
	}
	return write(before, p.Members, after)
}

func (p *Parcel) recycle() {
	if cap(p.Members) > maxSpareBytes {
		return
	}
	select {
	case spares <- p:
	default:
	}
}
