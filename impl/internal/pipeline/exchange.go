package pipeline

import (
	"context"
	"errors"
	"hash/maphash"
	"io"
	"time"
	"unsafe"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
)

// limits bound one exchange.
type limits struct {
	timeout  time.Duration
	maxBytes int
	// sink, if set, takes the body instead of Reply.Body. There is then no cap, and the timeout applies to silence.
	sink io.Writer
	// pass, if set, counts the bytes as they come. A wait at the gate stops the clock.
	pass *memory.Pass
}

// exchange waits for a connection, sends the request and reads the reply.
func (t *trip) exchange(ctx context.Context, req Request, within limits) (*Reply, error) {
	permit, err := t.pacer.Connect(ctx, t.forPacer())
	if err != nil {
		return nil, err
	}
	defer permit.Release()
	watch := newWatch(ctx, within.pass, permit.StepAside)
	defer watch.stop()

	started := time.Now()
	deadline := started.Add(within.timeout)
	open, err := t.connect(ctx, req, deadline)
	if err != nil {
		return nil, t.explain(ctx, err)
	}
	defer open.Close()
	stopWatching := context.AfterFunc(watch.ctx, open.abort)
	defer stopWatching()

	conn := newConn(open, watch, deadline, within)
	if _, err := io.WriteString(open, req.Wire); err != nil {
		return nil, t.explain(ctx, err)
	}
	head, body, err := req.Receive(conn)
	if err != nil {
		return nil, t.explain(ctx, err)
	}
	reply := &Reply{Head: head, Security: open.security}
	t.obeySlowDown(reply)

	if body != nil {
		switch err := reply.readBody(body, within.sink); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			reply.Security.NoCloseNotify = req.TLS && open.socket.sawEOF
			reply.EndPresumed = conn.endPresumed
		case errors.Is(err, conn.failure()):
			reply.Incomplete = t.explainIncomplete(err)
		default: // the sink failed
			return nil, err
		}
	}
	reply.Received = time.Now()
	reply.took = reply.Received.Sub(started) - watch.waited
	return reply, nil
}

// obeySlowDown starts the pause that a reply asks for, and has the reply say how long it is.
func (t *trip) obeySlowDown(reply *Reply) {
	if !reply.SlowDown {
		t.pacer.ResetPause(t.to.Host)
		return
	}
	reply.Pause = t.pacer.Pause(t.to.Host, reply.Pause)
	reply.Fault = reply.Fault.RetryAfter(reply.Pause)
}

func (r *Reply) readBody(body io.Reader, sink io.Writer) (err error) {
	if sink != nil {
		r.Streamed, err = io.Copy(sink, body)
		return err
	}
	data, err := io.ReadAll(body)
	// Nothing else holds data, and a copy would double a large page.
	r.Body = unsafe.String(unsafe.SliceData(data), len(data))
	r.Version = maphash.String(versionSeed, r.Body)
	return err
}

var versionSeed = maphash.MakeSeed()
