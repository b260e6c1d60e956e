package assert

import (
	"io"
	"testing"
)

// witness notes a failure in place of the test.
type witness struct {
	testing.TB
	hasFailed bool
}

func (w *witness) Errorf(string, ...any) { w.hasFailed = true }
func (w *witness) Fatal(...any)          { w.hasFailed = true }

func TestEachCheckCanFail(t *testing.T) {
	for name, check := range map[string]func(testing.TB){
		"an error":                   func(t testing.TB) { NoError(t, io.EOF) },
		"two pointers to one value":  func(t testing.TB) { Equal(t, new(1), new(1)) },
		"a nil slice for an empty":   func(t testing.TB) { DeepEqual(t, nil, []int{}) },
		"the items in another order": func(t testing.TB) { Items(t, []int{1, 2}, 2, 1) },
	} {
		w := &witness{TB: t}
		check(w)
		if !w.hasFailed {
			t.Errorf("%s has passed", name)
		}
	}
}
