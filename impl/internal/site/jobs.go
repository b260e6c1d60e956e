package site

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// maxJobs bounds the saves in the background, each of which holds a file open.
const maxJobs = 100

// jobs is the saves that this process runs in the background.
type jobs struct {
	mu       sync.Mutex
	running  map[*job]int64    // the ID of each one's site
	outcomes map[int64]Outcome // of each site's last one
}

type job struct {
	stop context.CancelFunc
	done chan struct{}
}

// StartSave saves in the background. It returns once the first page is read, or after a moment,
// so that a save which fails at once fails its call.
func (s *Sites) StartSave(ctx context.Context, order Order) error {
	const moment = 500 * time.Millisecond
	if s.jobs.count() >= maxJobs {
		return fault.Invalid("%d saves are under way already.", maxJobs).WithHint(fault.WatchSave)
	}
	save, err := s.newSave(ctx, order)
	if err != nil {
		return err
	}
	unstopped, stop := context.WithCancel(context.Background())
	j := &job{stop: stop, done: make(chan struct{})}
	s.jobs.put(j, save.Site.ID)
	started := make(chan struct{})
	s.Go(func(lifetime context.Context) {
		defer close(j.done)
		defer context.AfterFunc(lifetime, stop)()
		outcome := save.run(unstopped, func() {
			s.jobs.put(j, save.Site.ID) // it may have moved
			close(started)
		})
		s.jobs.finish(j, save.Site.ID, outcome)
	})
	select {
	case <-started:
	case <-time.After(moment):
	case <-j.done:
		if !save.started {
			return save.outcome.Err
		}
	}
	return nil
}

// LastSave returns how this process's last save of a site in the background ended, if there was one.
func (s *Sites) LastSave(site library.Site) (outcome Outcome, found bool) {
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	outcome, found = s.jobs.outcomes[site.ID]
	return outcome, found
}

// Halt ends this process's save of a site, if there is one, and waits for it.
// A save in another process looks at the site's state before each request.
func (s *Sites) Halt(site library.Site) {
	s.jobs.mu.Lock()
	running := maps.Clone(s.jobs.running)
	s.jobs.mu.Unlock()
	for j, id := range running {
		if id == site.ID {
			j.stop()
			<-j.done
		}
	}
}

func (js *jobs) count() int {
	js.mu.Lock()
	defer js.mu.Unlock()
	return len(js.running)
}

func (js *jobs) put(j *job, site int64) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.running == nil {
		js.running = map[*job]int64{}
		js.outcomes = map[int64]Outcome{}
	}
	js.running[j] = site
	delete(js.outcomes, site)
}

func (js *jobs) finish(j *job, site int64, outcome Outcome) {
	js.mu.Lock()
	defer js.mu.Unlock()
	delete(js.running, j)
	if errors.Is(outcome.Err, context.Canceled) {
		outcome.Err = nil
	}
	js.outcomes[site] = outcome
}
