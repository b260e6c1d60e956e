package library

import (
	"database/sql/driver"
	"testing"
)

func TestAConnectionPreparesAQueryOnce(t *testing.T) {
	s, err := openMemory(t.Context(), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	defer s.db.Close()
	const query = `SELECT ?`
	keptAfterReading := func(want int64) (kept driver.Stmt) {
		var got int64
		err := s.read(t.Context(), func(t *tx) error { return t.row(query, want).Scan(&got) })
		if err != nil || got != want {
			t.Fatalf("got %d, %v; want %d", got, err, want)
		}
		conn, err := s.db.Conn(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.Raw(func(raw any) error {
			kept = raw.(*keepingConn).kept[query]
			return nil
		})
		return kept
	}
	if first, second := keptAfterReading(1), keptAfterReading(2); first == nil || first != second {
		t.Errorf("two transactions had the statements %p and %p", first, second)
	}
}
