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

// A record keeps its text, so that saving one change does not encode all the others.
type record[T any] struct {
	value T
	text  json.RawMessage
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
	var texts members
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &texts); err != nil {
		return Records[T]{}, err
	}
	if texts == nil {
		return Records[T]{}, errors.New("it is not a JSON object")
	}
	records := Records[T]{make(map[string]record[T], len(texts))}
	for key, text := range texts {
		var value T
		if err := json.Unmarshal(text, &value); err != nil || !complete(value) {
			return Records[T]{}, errors.Join(fmt.Errorf("%q is not a whole record", key), err)
		}
		records.byKey[key] = record[T]{value, text}
	}
	return records, nil
}

func (r Records[T]) encode() []byte {
	size := 0
	for key, found := range r.byKey {
		size += len(key) + len(found.text) + len(",\n  \"\": ")
	}
	data := append(make([]byte, 0, size+len("{\n}\n")), '{')
	for i, key := range slices.Sorted(maps.Keys(r.byKey)) {
		if i > 0 {
			data = append(data, ',')
		}
		quoted, _ := json.Marshal(key) // a string always encodes
		data = append(append(append(append(data, "\n  "...), quoted...), ": "...), r.byKey[key].text...)
	}
	return append(data, "\n}\n"...)
}

// replacedBy returns the record of value, with those members of r that T does not describe.
func (r record[T]) replacedBy(value T) (record[T], error) {
	text, err := json.Marshal(value)
	if err != nil {
		return r, err
	}
	if r.text != nil {
		known, _ := json.Marshal(r.value) // it was decoded from JSON
		unknown := membersOf(r.text)
		for _, described := range []members{membersOf(known), membersOf(text)} {
			maps.DeleteFunc(unknown, func(name string, _ json.RawMessage) bool { return described[name] != nil })
		}
		if extra, _ := json.Marshal(unknown); len(unknown) > 0 {
			text = slices.Concat(text[:len(text)-1], []byte(","), extra[1:])
		}
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, text, "  ", "  ")
	return record[T]{value, indented.Bytes()}, err
}

func membersOf(object []byte) (m members) {
	_ = json.Unmarshal(object, &m) // callers pass objects that have been parsed or encoded
	return m
}
