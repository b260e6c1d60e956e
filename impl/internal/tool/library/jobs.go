package library

import (
	"context"
	"errors"
	"sync"
)

const (
	maxRunning = 4
	maxJobs    = 100 // with those that wait, each of which holds a file open
)

// jobs is the saves that this process runs in the background.
type jobs struct {
	running chan struct{} // holds a token for each that is reading

	mu       sync.Mutex
	active   map[*job]int64  // the ID of each one's site
	failures map[int64]error // what ended a site's last save
}

func newJobs() *jobs {
	return &jobs{running: make(chan struct{}, maxRunning), active: map[*job]int64{}, failures: map[int64]error{}}
}

type job struct {
	stopped       context.Context
	stop          context.CancelFunc
	started, done chan struct{}
	err           error // set before done is closed
}

// put notes which site a job is saving.
func (js *jobs) put(j *job, site int64) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.active[j] = site
	delete(js.failures, site)
}

func (js *jobs) remove(j *job, site int64) {
	js.mu.Lock()
	defer js.mu.Unlock()
	delete(js.active, j)
	if j.err != nil && !errors.Is(j.err, context.Canceled) {
		js.failures[site] = j.err
	}
}

func (js *jobs) isFull() bool {
	js.mu.Lock()
	defer js.mu.Unlock()
	return len(js.active) >= maxJobs
}

func (js *jobs) failureOf(site int64) error {
	js.mu.Lock()
	defer js.mu.Unlock()
	return js.failures[site]
}

// jobFor returns the job that is saving a site, or nil.
func (js *jobs) jobFor(site int64) *job {
	js.mu.Lock()
	defer js.mu.Unlock()
	for j, its := range js.active {
		if its == site {
			return j
		}
	}
	return nil
}

// halt ends this process's save of a site, if there is one, and waits for it.
func (js *jobs) halt(site int64) {
	if j := js.jobFor(site); j != nil {
		j.stop()
		<-j.done
	}
}

// run waits until fewer than maxRunning others are reading, and then runs a save.
func (js *jobs) run(ctx context.Context, j *job, s *save) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(j.stopped, cancel)()
	select {
	case js.running <- struct{}{}:
		defer func() { <-js.running }()
	case <-ctx.Done():
	}
	j.err = s.run(ctx, func() {
		js.put(j, s.site.ID)
		close(j.started)
	})
	js.remove(j, s.site.ID)
	close(j.done)
}
