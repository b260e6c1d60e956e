package library

import (
	"context"
	"testing"
)

// Exec changes the file behind the store's back.
func (s *Store) Exec(t testing.TB, statement string, args ...any) {
	t.Helper()
	if _, err := s.db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func (s *Store) UsedBytes(ctx context.Context) (used int64, err error) {
	err = s.read(ctx, func(t *tx) (err error) {
		used, err = t.usedBytes()
		return err
	})
	return used, err
}

func (s *Store) Limits() (bytes int64, leads, posts int) { return s.maxBytes, s.maxLeads, s.maxPosts }

func (s *Store) SetMaxBytes(most int64) { s.maxBytes = most }

func (s *Store) SetMaxLeads(most int) { s.maxLeads = most }

func (s *Store) SetMaxPosts(most int) { s.maxPosts = most }

// SetFreeBytes stands in for the disk of one folder.
func (s *Store) SetFreeBytes(folder string, free int64) {
	s.freeBytes = func(asked string) int64 { return map[string]int64{folder: free}[asked] }
}
