package library

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// lockPause is the time between two tries for a lock.
const lockPause = 5 * time.Millisecond

// Claim makes the caller the only one, in any process, that saves a site. It lasts until release is called
// or the process ends, however that happens. release is nil if someone else has the claim.
func (s *Store) Claim(ctx context.Context, site Site) (release func(), err error) {
	const moment = 200 * time.Millisecond // a save may be just ending, and isClaimed holds the lock while it looks
	brief, stop := context.WithTimeout(ctx, moment)
	defer stop()
	for ; ; time.Sleep(lockPause) {
		if _, taken := s.claims.LoadOrStore(site.ID, true); !taken {
			break
		}
		if brief.Err() != nil {
			return nil, ctx.Err()
		}
	}
	unlock, err := s.lock(brief, claimName(site.ID))
	if err != nil {
		s.claims.Delete(site.ID)
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, ctx.Err()
		}
		return nil, err
	}
	return func() {
		unlock()
		s.claims.Delete(site.ID)
	}, nil
}

func claimName(site int64) string { return "site-" + strconv.FormatInt(site, 10) }

func (s *Store) isClaimed(site int64) bool {
	if _, ours := s.claims.Load(site); ours || s.InMemory() {
		return ours
	}
	lock := flock.New(s.lockPath(claimName(site)))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// lock keeps other processes out. The system lifts it if this one is killed.
func (s *Store) lock(ctx context.Context, name string) (unlock func(), err error) {
	if s.InMemory() {
		return func() {}, nil
	}
	file := flock.New(s.lockPath(name))
	err = os.MkdirAll(filepath.Dir(file.Path()), 0o700)
	if err == nil {
		_, err = file.TryLockContext(ctx, lockPause)
	}
	return func() { _ = file.Close() }, s.explain(ctx, err) // closing it lifts the lock in any case
}

func (s *Store) lockPath(name string) string { return filepath.Join(s.path+"-locks", name) }
