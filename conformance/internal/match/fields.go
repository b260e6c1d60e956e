package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
)

// Fields maps paths to what is expected there: anything that encodes as the same JSON,
// [Absent], a [OneOf], or a Gomega matcher, which an absent member never satisfies.
//
// A path is keys and indexes joined by dots. A * maps the rest of the path over an
// array, so "items.*.title" is the list of titles. The empty path is the value itself.
type Fields map[string]any

// OneOf expects any one of its members.
type OneOf []any

// Have matches a [Result], a [Value] or anything that encodes as JSON, if it has all the fields.
// A failure names every field that differs.
func Have(fields ...Fields) types.GomegaMatcher {
	return comparison[any]{
		description: "have these fields",
		differences: func(actual any) []string {
			value, err := valueOf(actual)
			if err != nil {
				return []string{err.Error()}
			}
			var all []string
			for _, some := range fields {
				all = append(all, value.differences(some)...)
			}
			return all
		},
	}
}

// EqualJSON is [Have] for the value as a whole.
func EqualJSON(expected any) types.GomegaMatcher {
	return Have(Fields{"": expected})
}

// BeBetween matches a number from low to high, both included.
func BeBetween(low, high any) types.GomegaMatcher {
	return gomega.And(gomega.BeNumerically(">=", low), gomega.BeNumerically("<=", high))
}

// A comparison is a matcher whose failure is a list of differences.
type comparison[Actual any] struct {
	// description completes "Expected it not to".
	description string
	differences func(Actual) []string
}

func (c comparison[Actual]) Match(actual any) (bool, error) {
	typed, is := actual.(Actual)
	if !is {
		return false, fmt.Errorf("a %T cannot %s", actual, Clip(c.description))
	}
	return len(c.differences(typed)) == 0, nil
}

func (c comparison[Actual]) FailureMessage(actual any) string {
	return strings.Join(c.differences(actual.(Actual)), "\n")
}

func (c comparison[Actual]) NegatedFailureMessage(any) string {
	return "Expected it not to " + Clip(c.description)
}

func (v Value) differences(fields Fields) []string {
	var differences []string
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		if actual := v.At(path); !actual.matches(fields[path]) {
			differences = append(differences, actual.mismatch(fields[path]))
		}
	}
	return differences
}

func (v Value) matches(expected any) bool {
	switch expected := expected.(type) {
	case absent:
		return !v.exists()
	case OneOf:
		return slices.ContainsFunc(expected, v.matches)
	case types.GomegaMatcher:
		matched, err := expected.Match(v.JSON)
		return v.exists() && err == nil && matched
	default:
		var decoded any
		return json.Unmarshal(Encode(expected), &decoded) == nil && bytes.Equal(Encode(decoded), Encode(v.JSON))
	}
}

// mismatch explains why the value is not as expected.
func (v Value) mismatch(expected any) string {
	matcher, isMatcher := expected.(types.GomegaMatcher)
	if !isMatcher {
		return v.difference(describe(expected))
	}
	if !v.exists() {
		return v.difference("a value")
	}
	var message string
	if _, err := matcher.Match(v.JSON); err != nil {
		message = err.Error()
	} else {
		message = matcher.FailureMessage(v.JSON)
	}
	return v.name() + "\n  " + strings.ReplaceAll(Clip(message), "\n", "\n  ")
}

func (v Value) name() string {
	return cmp.Or(v.path, "value")
}

func (v Value) difference(expected string) string {
	return difference(v.name(), expected, describe(v.JSON))
}

func difference(name, expected, actual string) string {
	return fmt.Sprintf("%s\n  expected %s\n  actual   %s", name, Clip(expected), Clip(actual))
}

func describe(expected any) string {
	switch expected := expected.(type) {
	case absent:
		return string(expected)
	case OneOf:
		choices := make([]string, len(expected))
		for i, choice := range expected {
			choices[i] = describe(choice)
		}
		return strings.Join(choices, " or ")
	case types.GomegaMatcher:
		_, name, _ := strings.Cut(fmt.Sprintf("%T", expected), ".")
		return strings.TrimSuffix(name, "Matcher") + string(Encode(expected))
	default:
		return string(Encode(expected))
	}
}
