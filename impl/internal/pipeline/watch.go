package pipeline

import (
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
)

// An exchange has stalled if it has received less than fairAmount bytes in stalledAfter.
const (
	fairAmount   = 4 << 10
	stalledAfter = 5 * time.Second
)

var errInTheWay = errors.New("it had stalled, and other replies were waiting for its memory")

// watch follows the bytes of one exchange. It reserves their memory, and keeps a stall from holding up others.
type watch struct {
	ctx  context.Context // ends with the exchange, or with errInTheWay
	end  context.CancelCauseFunc
	pass *memory.Pass

	stall  *time.Timer
	bytes  int           // since the stall was last put off
	waited time.Duration // at the gate, which is not the server's time
}

// newWatch starts the clock. A stalled exchange steps aside, and is cut short if others need its place at the gate.
func newWatch(ctx context.Context, pass *memory.Pass, stepAside func()) *watch {
	w := &watch{pass: pass}
	w.ctx, w.end = context.WithCancelCause(ctx)
	w.stall = time.AfterFunc(time.Hour, func() {
		stepAside()
		if pass.IsInTheWay() {
			w.end(errInTheWay)
		}
		if w.ctx.Err() == nil {
			w.stall.Reset(stalledAfter)
		}
	})
	w.stall.Reset(stalledAfter) // only now can the function read w.stall
	return w
}

// received notes that bytes have come, and may wait for their memory. A drip of them is not progress.
func (w *watch) received(bytes int) error {
	w.bytes += bytes
	if w.bytes < fairAmount {
		return nil
	}
	w.stall.Stop()
	defer w.stall.Reset(stalledAfter)

	const copies = 2 // the pieces, and then the whole
	started := time.Now()
	err := w.pass.Reserve(w.ctx, copies*w.bytes)
	w.waited += time.Since(started)
	w.bytes = 0
	return err
}

func (w *watch) stop() {
	w.end(nil)
	w.stall.Stop()
}
