// Package match holds the suite's Gomega matchers, for JSON, for tool results and for what a fake recorded.
package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/onsi/ginkgo/v2"
)

// Value is untyped JSON under test. It keeps null apart from absent.
type Value struct {
	// JSON is as encoding/json decodes it, or [Absent].
	JSON any
	path string
}

type absent string

// Absent is the value of a member that is not there.
const Absent absent = "(absent)"

// JSON turns anything that encodes as JSON into a Value. The spec fails if it does not encode.
func JSON(from any) Value {
	ginkgo.GinkgoHelper()
	value, err := valueOf(from)
	if err != nil {
		ginkgo.Fail(err.Error())
	}
	return value
}

func valueOf(from any) (Value, error) {
	switch from := from.(type) {
	case Value:
		return from, nil
	case Result:
		return from.Value, nil
	}
	data, err := json.Marshal(from)
	if err != nil {
		return Value{}, err
	}
	var value Value
	err = json.Unmarshal(data, &value.JSON)
	return value, err
}

// Is reports whether the value has fields, for rules that allow two answers.
func (v Value) Is(fields Fields) bool {
	return v.differences(fields) == nil
}

// At is the value at path, which is written as in [Fields].
func (v Value) At(path string) Value {
	if path == "" {
		return v
	}
	return Value{JSON: lookUp(v.JSON, strings.Split(path, ".")), path: strings.TrimPrefix(v.path+"."+path, ".")}
}

// Member is At for one key that may hold dots.
func (v Value) Member(key string) Value {
	return Value{JSON: lookUp(v.JSON, []string{key}), path: fmt.Sprintf("%s[%q]", v.path, key)}
}

// Text is the string at path. The spec fails if there is none.
func (v Value) Text(path string) string {
	ginkgo.GinkgoHelper()
	return as[string](v.At(path), "a string")
}

// Int is the number at path. The spec fails if there is none.
func (v Value) Int(path string) int {
	ginkgo.GinkgoHelper()
	return int(as[float64](v.At(path), "a number"))
}

// List is the members of the array at path. The spec fails if there is none.
func (v Value) List(path string) []Value {
	ginkgo.GinkgoHelper()
	array := v.At(path)
	members := make([]Value, len(as[[]any](array, "an array")))
	for i := range members {
		members[i] = array.At(strconv.Itoa(i))
	}
	return members
}

// Texts is List for an array of strings.
func (v Value) Texts(path string) []string {
	ginkgo.GinkgoHelper()
	var texts []string
	for _, member := range v.List(path) {
		texts = append(texts, as[string](member, "a string"))
	}
	return texts
}

// Decode stores the value in a typed one. The spec fails if it does not fit.
func (v Value) Decode(into any) {
	ginkgo.GinkgoHelper()
	if err := json.Unmarshal(Encode(v.JSON), into); err != nil {
		ginkgo.Fail(v.difference(fmt.Sprintf("a %T (%v)", into, err)))
	}
}

func as[Type any](v Value, name string) Type {
	typed, is := v.JSON.(Type)
	if !is {
		ginkgo.Fail(v.difference(name), 1)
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

// Encode is compact JSON without HTML escapes, which would make every gemtext link unreadable.
func Encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Appendf(nil, "%+v", value)
	}
	return bytes.TrimSpace(out.Bytes())
}

// Clip shortens a long text from its middle.
func Clip(text string) string {
	const head, tail = 700, 300
	if len(text) <= head+tail {
		return text
	}
	start := strings.ToValidUTF8(text[:head], "")
	end := strings.ToValidUTF8(text[len(text)-tail:], "")
	return fmt.Sprintf("%s[... %d bytes ...]%s", start, len(text)-head-tail, end)
}
