package library

import (
	"context"
	"errors"
	"io/fs"
	"syscall"
	"testing"
)

func TestAFullDiskIsToldFromOtherFailures(t *testing.T) {
	s, err := openMemory(t.Context(), maxMemoryBytes)
	if err != nil {
		t.Fatal(err)
	}
	defer s.db.Close()
	_, full := s.db.Exec(`PRAGMA max_page_count = 1; INSERT INTO marks VALUES (hex(zeroblob(50000)), '')`)
	_, tooBig := s.db.Exec(`SELECT zeroblob(1e10)`)
	_, readOnly := s.db.Exec(`PRAGMA query_only = 1; DELETE FROM marks`)
	for _, c := range []struct {
		cause error
		want  *Problem
	}{
		{full, ErrDiskFull},
		{&fs.PathError{Err: syscall.ENOSPC}, ErrDiskFull},
		{&fs.PathError{Err: syscall.EACCES}, ErrUnwritable},
		{readOnly, ErrUnwritable},
		{tooBig, nil},
		{errors.New("no fault of the file"), nil},
	} {
		if got := problemOf(c.cause); got != c.want || c.cause == nil {
			t.Errorf("%v: got %v", c.cause, got)
		}
	}
}

// To interrupt SQLite would cost the connection, and so the whole library.
func TestInMemoryACancelledCallStopsOnlyBetweenStatements(t *testing.T) {
	s, err := openMemory(t.Context(), maxMemoryBytes)
	if err != nil {
		t.Fatal(err)
	}
	defer s.db.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = s.read(ctx, func(running *tx) error {
		cancel()
		if running.ctx.Err() != nil {
			t.Error("a statement would be interrupted")
		}
		return running.exec(`SELECT 1`)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
