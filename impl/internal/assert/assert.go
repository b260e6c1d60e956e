// Package assert has the plain checks that tests share.
package assert

import (
	"reflect"
	"slices"
	"testing"

	"github.com/onsi/gomega/format"
)

// NoError ends the test if there is an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns the value of a call that cannot fail in a sound test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal compares with ==.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	report(t, got == want, got, want)
}

// DeepEqual follows pointers, and tells a nil slice from an empty one.
func DeepEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	report(t, reflect.DeepEqual(got, want), got, want)
}

// Items checks that a slice has just these items, in this order.
func Items[T comparable](t testing.TB, got []T, want ...T) {
	t.Helper()
	report(t, slices.Equal(got, want), got, want)
}

func report[T any](t testing.TB, isEqual bool, got, want T) {
	t.Helper()
	if !isEqual {
		t.Errorf("got\n%s\nwant\n%s", format.Object(got, 1), format.Object(want, 1))
	}
}
