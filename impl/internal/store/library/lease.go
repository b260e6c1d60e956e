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

// Lease makes the caller the only one, in any process, that saves a site. It lasts until release is called
// or the process ends, however that happens. release is nil if someone else has the lease.
func (s *Store) Lease(ctx context.Context, site Site) (release func(), err error) {
	if _, taken := s.leases.LoadOrStore(site.ID, true); taken {
		return nil, nil
	}
	if s.InMemory() {
		return func() { s.leases.Delete(site.ID) }, nil
	}
	lock := s.leaseFile(site.ID)
	locked, err := takeLock(ctx, lock)
	if !locked {
		s.leases.Delete(site.ID)
		return nil, s.explain(ctx, err)
	}
	return func() {
		_ = lock.Close() // closing the file releases it in any case
		s.leases.Delete(site.ID)
	}, nil
}

// takeLock waits a moment, since isLeased holds the lock while it looks.
func takeLock(ctx context.Context, lock *flock.Flock) (bool, error) {
	const wait, pause = 200 * time.Millisecond, 10 * time.Millisecond
	if err := os.MkdirAll(filepath.Dir(lock.Path()), 0o700); err != nil {
		return false, err
	}
	moment, stop := context.WithTimeout(ctx, wait)
	defer stop()
	locked, err := lock.TryLockContext(moment, pause)
	if errors.Is(err, context.DeadlineExceeded) {
		return false, ctx.Err()
	}
	return locked, err
}

func (s *Store) isLeased(site int64) bool {
	if _, ours := s.leases.Load(site); ours || s.InMemory() {
		return ours
	}
	lock := s.leaseFile(site)
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (s *Store) leaseFile(site int64) *flock.Flock {
	return flock.New(filepath.Join(s.path+"-leases", strconv.FormatInt(site, 10)))
}
