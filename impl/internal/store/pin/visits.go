package pin

import (
	"context"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

const (
	flushEvery = time.Minute
	briefWait  = 250 * time.Millisecond
)

// visits keeps last_seen in memory, so that visiting a known host never waits for the disk.
type visits struct {
	mu    sync.Mutex
	seen  map[string]visit
	flush *time.Timer // nil while the file is fresh enough
}

type visit struct {
	fingerprint string
	at          float64
}

func (s *Store) noteVisit(key string, stored model.Pin) {
	v := &s.visits
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.seen == nil {
		v.seen = map[string]visit{}
	}
	now := sinceEpoch(time.Now())
	v.seen[key] = visit{fingerprint: stored.Fingerprint, at: now}
	fileIsBehind := now-stored.LastSeen >= flushEvery.Seconds()
	if fileIsBehind && v.flush == nil {
		v.flush = time.AfterFunc(flushEvery, s.Flush)
	}
}

// lastSeen returns the later of a pin's stored time and its latest visit.
func (v *visits) lastSeen(key string, stored model.Pin) float64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	if latest := v.seen[key]; latest.fingerprint == stored.Fingerprint {
		return max(stored.LastSeen, latest.at)
	}
	return stored.LastSeen
}

// Flush writes the times of recent visits, if the file is a minute behind. Losing them harms nothing.
func (s *Store) Flush() {
	s.visits.mu.Lock()
	due := s.visits.flush
	s.visits.flush = nil
	s.visits.mu.Unlock()
	if due == nil {
		return
	}
	due.Stop()

	ctx, stop := context.WithTimeout(context.Background(), briefWait)
	defer stop()
	_ = s.file.Edit(ctx, func(pins *jsonfile.Draft[model.Pin]) error {
		for key, stored := range pins.All() {
			if seen := s.visits.lastSeen(key, stored); seen != stored.LastSeen {
				stored.LastSeen = seen
				pins.Put(key, stored)
			}
		}
		return pins.Save()
	})
}
