package cli

import (
	"io"
	"log/slog"
	"sync"
	"time"
)

// maxQueuedLog is how many bytes of log may wait for a slow reader.
const maxQueuedLog = 1 << 20

// logQueue is a writer that never blocks. Lines for which it has no room are dropped and counted.
type logQueue struct {
	out io.Writer

	mu      sync.Mutex
	queued  []byte
	dropped int
	emptied chan struct{} // closed when the queue is next empty; nil while it is
}

// Write takes one whole line.
func (q *logQueue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.queued)+len(line) > maxQueuedLog {
		q.dropped++
		return len(line), nil
	}
	q.queued = append(q.queued, line...)
	if q.emptied == nil {
		q.emptied = make(chan struct{})
		go q.pass()
	}
	return len(line), nil
}

// pass writes lines out until none is left.
func (q *logQueue) pass() {
	for {
		lines, dropped := q.take()
		if lines == nil {
			return
		}
		if dropped > 0 {
			slog.Warn("the log was not read in time", "lines_dropped", dropped)
		}
		_, _ = q.out.Write(lines) // there is nowhere to report a failure
	}
}

func (q *logQueue) take() (lines []byte, dropped int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.queued == nil {
		close(q.emptied)
		q.emptied = nil
		return nil, 0
	}
	lines = q.queued
	dropped = q.dropped
	q.queued = nil
	q.dropped = 0
	return lines, dropped
}

// flush waits a moment for the queued lines to be written.
func (q *logQueue) flush() {
	const patience = 300 * time.Millisecond
	q.mu.Lock()
	emptied := q.emptied
	q.mu.Unlock()
	if emptied == nil {
		return
	}
	select {
	case <-emptied:
	case <-time.After(patience):
	}
}
