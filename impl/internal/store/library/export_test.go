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

func (s *Store) MaxBytes() int64 { return s.maxBytes }

func (s *Store) SetMaxBytes(most int64) { s.maxBytes = most }

func (s Site) MaxLeads() int { return s.maxLeads() }
