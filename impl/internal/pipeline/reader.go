package pipeline

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"
)

var errTooLarge = errors.New("the reply passed the size cap")

// limitedReader reads a connection within the limits of an exchange.
type limitedReader struct {
	net.Conn
	watch      *watch
	bytesLeft  int64
	deadline   time.Time     // zero if there is none
	maxSilence time.Duration // the longest wait for one read; zero if only the deadline counts
	err        error
}

func (r *limitedReader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	_ = r.SetReadDeadline(r.nextDeadline()) // it fails only on a closed socket, and then so does the read
	n, err := r.Conn.Read(p)
	if int64(n) > r.bytesLeft {
		n = int(r.bytesLeft)
		err = errTooLarge
	}
	r.bytesLeft -= int64(n)
	r.err = cmp.Or(r.watch.received(n), context.Cause(r.watch.ctx), err)
	return n, r.err
}

func (r *limitedReader) nextDeadline() time.Time {
	afterSilence := time.Now().Add(r.maxSilence)
	deadline := r.deadline.Add(r.watch.waited)
	if r.deadline.IsZero() || r.maxSilence > 0 && afterSilence.Before(deadline) {
		return afterSilence
	}
	return deadline
}
