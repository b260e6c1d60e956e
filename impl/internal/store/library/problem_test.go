package library

import (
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
