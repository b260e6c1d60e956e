package mcptool

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/runtime/flat"
)

// maxEntries bounds the work that a list can cause. No tool takes nearly as many.
const maxEntries = 1000

// Argument ties the name of an argument to the field that it sets.
type Argument struct {
	Name       string
	Field      any // a pointer
	Rule       flat.Rule
	IsRequired bool
	// Absent lists the strings that stand for no value, in any letter case.
	Absent []string
}

// set reads a valid JSON value, or nil if none was given, into the field.
func (a Argument) set(value json.RawMessage) error {
	switch {
	case a.isAbsent(value) && a.IsRequired:
		return errors.New("must be given")
	case a.isAbsent(value):
		return nil
	case flat.IsList(a.Field):
		return a.setList(value)
	}
	return a.setScalar(value)
}

func (a Argument) isAbsent(value json.RawMessage) bool {
	if value == nil || string(value) == "null" {
		return true
	}
	return slices.ContainsFunc(a.Absent, func(word string) bool {
		return bytes.EqualFold(value, []byte(`"`+word+`"`))
	})
}

func (a Argument) setScalar(value json.RawMessage) error {
	text, err := flat.Text(value)
	if err != nil {
		return errors.New("must be a single value")
	}
	return a.Rule.Set(a.Field, text)
}

// setList takes a list, a string that holds one in JSON, or a lone entry.
func (a Argument) setList(value json.RawMessage) error {
	if inner := unquoted(value); flat.IsArray(inner) {
		entries, err := flat.Entries(inner, maxEntries)
		if err != nil {
			return err
		}
		return a.Rule.SetList(a.Field, entries)
	}
	text, err := flat.Text(value)
	if err != nil {
		return errors.New("must be a list")
	}
	return a.Rule.SetList(a.Field, []string{text})
}
