package lru

import (
	"strings"
	"testing"
)

func TestBounds(t *testing.T) {
	memory := NewMemory(100)
	two, many := New[string, int](memory, 2), New[string, int](memory, 10)
	expect := func(step, want string) {
		t.Helper()
		var held []string
		for _, key := range []string{"a", "b", "c", "x", "y"} {
			if two.entries[key] != nil || many.entries[key] != nil {
				held = append(held, key)
			}
		}
		if got := strings.Join(held, ""); got != want {
			t.Errorf("%s: holds %q, want %q", step, got, want)
		}
	}
	many.Put("x", 1, 30)
	two.Put("a", 1, 10)
	two.Put("b", 1, 10)
	two.Get("a")
	two.Put("c", 1, 10)
	expect("the count evicts a cache's own oldest", "acx")
	many.Put("y", 1, 60)
	expect("the bytes evict the oldest of all", "acy")
	if !many.Resize("y", 1, 85) || many.Resize("y", 1, 126) {
		t.Error("an entry may grow a quarter beyond the memory, and no further")
	}
	expect("growth evicts", "cy")
	many.Put("y", 2, 101)
	expect("an entry that cannot be kept still replaces the old one", "c")
}
