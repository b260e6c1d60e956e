package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// Records is the content of a File at one moment.
type Records[T any] struct {
	byKey map[string]record[T]
}

// A record keeps its JSON, so that saving one change does not encode all the others.
type record[T any] struct {
	value   T
	encoded json.RawMessage
}

// Get returns the record under key.
func (r Records[T]) Get(key string) (T, bool) {
	found, ok := r.byKey[key]
	return found.value, ok
}

// All yields the keys and records, in no order.
func (r Records[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for key, found := range r.byKey {
			if !yield(key, found.value) {
				return
			}
		}
	}
}

type members = map[string]json.RawMessage

func parse[T any](data []byte, complete func(T) bool) (Records[T], error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var object members
	if err := json.Unmarshal(data, &object); err != nil {
		return Records[T]{}, err
	}
	if object == nil {
		return Records[T]{}, errors.New("it is not a JSON object")
	}
	byKey := make(map[string]record[T], len(object))
	for key, encoded := range object {
		var value T
		err := json.Unmarshal(encoded, &value)
		if err != nil || !complete(value) {
			return Records[T]{}, errors.Join(fmt.Errorf("%q is not a whole record", key), err)
		}
		byKey[key] = record[T]{value: value, encoded: encoded}
	}
	return Records[T]{byKey: byKey}, nil
}

// encode returns the file's content: an indented object, sorted by key.
func (r Records[T]) encode() []byte {
	size := len("{\n}\n")
	for key, found := range r.byKey {
		size += len(key) + len(found.encoded) + len(",\n  \"\": ")
	}
	var out bytes.Buffer
	out.Grow(size)
	out.WriteString("{")
	for i, key := range slices.Sorted(maps.Keys(r.byKey)) {
		if i > 0 {
			out.WriteString(",")
		}
		quoted, _ := json.Marshal(key) // a string always encodes
		out.WriteString("\n  ")
		out.Write(quoted)
		out.WriteString(": ")
		out.Write(r.byKey[key].encoded)
	}
	out.WriteString("\n}\n")
	return out.Bytes()
}

// replacedBy returns the record of value, with those members of r that T does not describe.
func (r record[T]) replacedBy(value T) (record[T], error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return r, err
	}
	if unknown := r.unknownMembers(encoded); len(unknown) > 0 {
		extra, _ := json.Marshal(unknown) // they were decoded from JSON
		encoded = joinObjects(encoded, extra)
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, encoded, "  ", "  ")
	return record[T]{value: value, encoded: indented.Bytes()}, err
}

// unknownMembers returns the members of r that neither its value nor its replacement has.
func (r record[T]) unknownMembers(replacement []byte) members {
	if r.encoded == nil {
		return nil
	}
	unknown := membersOf(r.encoded)
	known, _ := json.Marshal(r.value) // it was decoded from JSON
	for _, object := range [][]byte{known, replacement} {
		for name := range membersOf(object) {
			delete(unknown, name)
		}
	}
	return unknown
}

// joinObjects returns one JSON object with the members of two. Neither may be empty.
func joinObjects(first, second []byte) []byte {
	first = bytes.TrimSuffix(first, []byte("}"))
	second = bytes.TrimPrefix(second, []byte("{"))
	return slices.Concat(first, []byte(","), second)
}

func membersOf(object []byte) (m members) {
	_ = json.Unmarshal(object, &m) // callers pass objects that have been parsed or encoded
	return m
}
