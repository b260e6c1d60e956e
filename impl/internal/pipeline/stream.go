package pipeline

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"
)

var errTooLarge = errors.New("the reply passed the size cap")

// limitedStream reads a connection within the limits of an exchange.
type limitedStream struct {
	net.Conn
	watch      *watch
	bytesLeft  int64
	deadline   time.Time     // zero if there is none
	maxSilence time.Duration // the longest wait for one read; zero if only the deadline counts
	err        error
}

func (s *limitedStream) Read(p []byte) (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	_ = s.SetReadDeadline(s.nextDeadline()) // it fails only on a closed socket, and then so does the read
	n, err := s.Conn.Read(p)
	if int64(n) > s.bytesLeft {
		n = int(s.bytesLeft)
		err = errTooLarge
	}
	s.bytesLeft -= int64(n)
	s.err = cmp.Or(s.watch.received(n), context.Cause(s.watch.ctx), err)
	return n, s.err
}

func (s *limitedStream) nextDeadline() time.Time {
	afterSilence := time.Now().Add(s.maxSilence)
	deadline := s.deadline.Add(s.watch.waited)
	if s.deadline.IsZero() || s.maxSilence > 0 && afterSilence.Before(deadline) {
		return afterSilence
	}
	return deadline
}
