package library

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"time"
)

// Host is what the walks of one host name share, in every process that uses the library. One holds it at a time.
type Host struct {
	// RestedAt is when the host will have had its rest from the requests so far.
	RestedAt time.Time

	store  *Store
	file   string
	token  chan struct{}
	unlock func()
}

// HoldHost waits until nobody else holds a host. Those who wait get it before its last holder does again.
func (s *Store) HoldHost(ctx context.Context, name string) (*Host, error) {
	// So short a hash keeps the files few, and does not tell which hosts were read.
	sum := sha256.Sum256([]byte(name))
	file := fmt.Sprintf("host-%x", sum[:2])
	shared, _ := s.hosts.LoadOrStore(file, &Host{store: s, file: file, token: make(chan struct{}, 1)})
	h := shared.(*Host)
	select {
	case h.token <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := h.lock(ctx); err != nil {
		<-h.token
		return nil, err
	}
	return h, nil
}

func (h *Host) lock(ctx context.Context) error {
	leaveDoor, err := h.store.lock(ctx, h.file+".door")
	if err != nil {
		return err
	}
	defer leaveDoor()
	if h.unlock, err = h.store.lock(ctx, h.file); err != nil || h.store.InMemory() {
		return err
	}
	if written, err := os.ReadFile(h.pacePath()); err == nil {
		_ = h.RestedAt.UnmarshalText(written) // a kill may have cut it short, which costs the host one burst
	}
	return nil
}

func (h *Host) pacePath() string { return h.store.lockPath(h.file + ".pace") }

// RestUntil moves RestedAt.
func (h *Host) RestUntil(restedAt time.Time) {
	h.RestedAt = restedAt
	if !h.store.InMemory() {
		// On a full disk, each process is left with its own pace.
		_ = os.WriteFile(h.pacePath(), []byte(restedAt.Format(time.RFC3339Nano)), 0o600)
	}
}

// Release lets the next one have the host.
func (h *Host) Release() {
	h.unlock()
	<-h.token
}
