package harness

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega/types"
)

// Value is untyped JSON under test. It keeps null apart from absent.
type Value struct {
	// JSON is as encoding/json decodes it, or [Absent].
	JSON any
	path string
}

// Fields maps paths to what is expected there: anything that encodes as the same JSON,
// [Absent], a [OneOf], a [Predicate], or a Gomega matcher.
//
// A path is keys and indexes joined by dots. A * maps the rest of the path over an
// array, so "items.*.title" is the list of titles. The empty path is the value itself.
type Fields map[string]any

// OneOf expects any one of its members.
type OneOf []any

// Predicate expects a value that has some property.
type Predicate struct {
	description string
	holds       func(any) bool
}

// That makes a Predicate over one JSON type. The description follows "expected" in a failure.
func That[Type string | float64 | []any](description string, holds func(Type) bool) Predicate {
	return Predicate{description, func(value any) bool {
		typed, is := value.(Type)
		return is && holds(typed)
	}}
}

type absent string

// Absent is the value of a member that is not there.
const Absent absent = "(absent)"

// Value turns anything that encodes as JSON into a Value.
func (t *T) Value(from any) Value {
	data, err := json.Marshal(from)
	t.must(err)
	var value Value
	t.must(json.Unmarshal(data, &value.JSON))
	return value
}

// Has asserts every one of fields, and reports all that differ.
func (v Value) Has(fields Fields) Value {
	if differences := v.differences(fields); differences != nil {
		ginkgo.Fail(strings.Join(differences, "\n"))
	}
	return v
}

// Fails asserts an error result with one of codes.
func (v Value) Fails(codes ...string) Value {
	var accepted OneOf
	for _, code := range codes {
		accepted = append(accepted, code)
	}
	return v.Has(Fields{"kind": "error", "error.code": accepted})
}

// Hides asserts that secret occurs nowhere in the reply.
func (r Result) Hides(secret string) Result {
	quoted := encode(secret)
	everything := slices.Concat(encode(r.JSON), encode(r.Reply.Content))
	if bytes.Contains(everything, quoted[1:len(quoted)-1]) {
		ginkgo.Fail(fmt.Sprintf("the reply reveals %s", quoted))
	}
	return r
}

// Is reports whether Has would pass, for rules that allow two answers.
func (v Value) Is(fields Fields) bool {
	return v.differences(fields) == nil
}

// At is the value at path.
func (v Value) At(path string) Value {
	if path == "" {
		return v
	}
	return Value{JSON: lookUp(v.JSON, strings.Split(path, ".")), path: strings.TrimPrefix(v.path+"."+path, ".")}
}

// Named gives the value the name that a failure shows.
func (v Value) Named(name string) Value {
	return Value{JSON: v.JSON, path: name}
}

// Member is At for one key that may hold dots.
func (v Value) Member(key string) Value {
	return Value{JSON: lookUp(v.JSON, []string{key}), path: fmt.Sprintf("%s[%q]", v.path, key)}
}

// Text is the string at path. The spec fails if there is none.
func (v Value) Text(path string) string {
	return as[string](v.At(path), "a string")
}

// Int is the number at path. The spec fails if there is none.
func (v Value) Int(path string) int {
	return int(as[float64](v.At(path), "a number"))
}

// List is the members of the array at path. The spec fails if there is none.
func (v Value) List(path string) []Value {
	array := v.At(path)
	members := make([]Value, len(as[[]any](array, "an array")))
	for i := range members {
		members[i] = array.At(strconv.Itoa(i))
	}
	return members
}

// Texts is List for an array of strings.
func (v Value) Texts(path string) []string {
	var texts []string
	for _, member := range v.List(path) {
		texts = append(texts, member.Text(""))
	}
	return texts
}

// Decode stores the value in a typed one. The spec fails if it does not fit.
func (v Value) Decode(into any) {
	if err := json.Unmarshal(encode(v.JSON), into); err != nil {
		ginkgo.Fail(v.difference(fmt.Sprintf("a %T (%v)", into, err)))
	}
}

func as[Type any](v Value, name string) Type {
	typed, is := v.JSON.(Type)
	if !is {
		ginkgo.Fail(v.difference(name))
	}
	return typed
}

func (v Value) exists() bool {
	_, isAbsent := v.JSON.(absent)
	return !isAbsent
}

func lookUp(value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		if member, found := value[path[0]]; found {
			return lookUp(member, path[1:])
		}
	case []any:
		if path[0] == "*" {
			mapped := make([]any, len(value))
			for i, member := range value {
				mapped[i] = lookUp(member, path[1:])
			}
			return mapped
		}
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(value) {
			return lookUp(value[i], path[1:])
		}
	}
	return Absent
}

func (v Value) differences(fields Fields) []string {
	var differences []string
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		if actual := v.At(path); !actual.matches(fields[path]) {
			differences = append(differences, actual.difference(describe(fields[path])))
		}
	}
	return differences
}

func (v Value) difference(expected string) string {
	return difference(cmp.Or(v.path, "value"), expected, describe(v.JSON))
}

func difference(name, expected, actual string) string {
	return fmt.Sprintf("%s\n  expected %s\n  actual   %s", name, clip(expected), clip(actual))
}

func (v Value) matches(expected any) bool {
	switch expected := expected.(type) {
	case absent:
		return !v.exists()
	case OneOf:
		return slices.ContainsFunc(expected, v.matches)
	case Predicate:
		return expected.holds(v.JSON)
	case types.GomegaMatcher:
		matched, err := expected.Match(v.JSON)
		return v.exists() && err == nil && matched
	default:
		var decoded any
		return json.Unmarshal(encode(expected), &decoded) == nil && bytes.Equal(encode(decoded), encode(v.JSON))
	}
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
	case Predicate:
		return expected.description
	case types.GomegaMatcher:
		_, name, _ := strings.Cut(fmt.Sprintf("%T", expected), ".")
		return strings.TrimSuffix(name, "Matcher") + string(encode(expected))
	default:
		return string(encode(expected))
	}
}

// encode is compact JSON without HTML escapes, which would make every gemtext link unreadable.
func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Appendf(nil, "%+v", value)
	}
	return bytes.TrimSpace(out.Bytes())
}
