package library

import (
	"path/filepath"
	"testing"
)

func TestALargeTransactionDoesNotStayInMemory(t *testing.T) {
	s, err := openFile(t.Context(), filepath.Join(t.TempDir(), "library.db"), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	defer s.db.Close()
	var blocks int
	err = s.db.QueryRowContext(t.Context(), `PRAGMA cache_spill`).Scan(&blocks)
	if err != nil || blocks != spillBlocks {
		t.Errorf("SQLite spills after %d blocks, where 0 is never: %v", blocks, err)
	}
}
