package pipeline

import (
	"cmp"
	"errors"
	"net"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
)

var (
	errTooLarge = errors.New("the reply passed the size cap")
	errInTheWay = errors.New("it had stalled, and other replies were waiting for its memory")
)

// limitedStream reads a connection within the limits of an exchange.
type limitedStream struct {
	net.Conn
	bytesLeft  int64
	deadline   time.Time     // zero if there is none
	maxSilence time.Duration // the longest wait for one read; zero if only the deadline counts
	received   func(bytes int) error
	isInTheWay func() bool

	paused   time.Duration // in received
	progress int           // the bytes since stallsAt was put off
	stallsAt time.Time
	err      error
}

func (s *limitedStream) Read(p []byte) (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	n, err := s.readBy(s.nextDeadline(), p)
	if int64(n) > s.bytesLeft {
		n = int(s.bytesLeft)
		err = errTooLarge
	}
	s.bytesLeft -= int64(n)
	s.err = cmp.Or(s.report(n), err)
	return n, s.err
}

// readBy gives up before the deadline if the reply has stalled and is in the way of others.
func (s *limitedStream) readBy(deadline time.Time, p []byte) (int, error) {
	const lookEvery = time.Second
	for s.stallsAt.Before(deadline) {
		_ = s.SetReadDeadline(s.stallsAt)
		n, err := s.Conn.Read(p)
		switch {
		case !isTimeout(err):
			return n, err
		case n > 0:
			return n, nil
		case s.isInTheWay():
			return 0, errInTheWay
		}
		s.stallsAt = time.Now().Add(lookEvery)
	}
	_ = s.SetReadDeadline(deadline)
	return s.Conn.Read(p)
}

// report tells of bytes that have come. The time that this takes is not the server's.
func (s *limitedStream) report(bytes int) error {
	started := time.Now()
	err := s.received(bytes)
	waited := time.Since(started)
	s.paused += waited
	s.stallsAt = s.stallsAt.Add(waited)

	s.progress += bytes
	if s.progress >= pace.FairAmount {
		s.progress = 0
		s.stallsAt = time.Now().Add(pace.StalledAfter)
	}
	return err
}

func (s *limitedStream) nextDeadline() time.Time {
	afterSilence := time.Now().Add(s.maxSilence)
	deadline := s.deadline.Add(s.paused)
	if s.deadline.IsZero() || s.maxSilence > 0 && afterSilence.Before(deadline) {
		return afterSilence
	}
	return deadline
}
