package port

import "testing"

// Of 200 ports drawn freely from the range, two would almost always be the same.
func TestNoPortIsSpareTwice(t *testing.T) {
	given := map[int]bool{}
	for range 200 {
		spare, err := Spare()
		if err != nil || given[spare] {
			t.Fatalf("got %d and %v, after %d others", spare, err, len(given))
		}
		given[spare] = true
	}
}
