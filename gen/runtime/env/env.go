// Package env is the part of generated/settings that is the same for every
// setting: from an environment variable to a validated field.
package env

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/runtime/flat"
)

// Variable ties a name in the environment to the field that it sets.
type Variable struct {
	Name     string
	Field    any // a pointer
	Rule     flat.Rule
	IsSecret bool
}

// Load sets the field of each variable that lookup finds; a blank counts as unset.
// The error joins one problem for each bad value.
func Load(variables []Variable, lookup func(name string) string) error {
	var problems []error
	for _, variable := range variables {
		text := strings.TrimSpace(lookup(variable.Name))
		if text == "" {
			continue
		}
		if err := variable.set(text); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", variable.quote(text), err))
		}
	}
	return errors.Join(problems...)
}

func (v Variable) quote(text string) string {
	if v.IsSecret {
		return v.Name
	}
	return fmt.Sprintf("%s=%q", v.Name, text)
}

func (v Variable) set(text string) error {
	if !flat.IsList(v.Field) {
		return v.Rule.Set(v.Field, text)
	}
	entries, err := split(text)
	if err != nil {
		return err
	}
	var filled []string
	for _, entry := range entries {
		if trimmed := strings.TrimSpace(entry); trimmed != "" {
			filled = append(filled, trimmed)
		}
	}
	return v.Rule.SetList(v.Field, filled)
}

// split reads a JSON array or, failing that, entries separated by commas.
func split(text string) ([]string, error) {
	if flat.IsArray([]byte(text)) {
		return flat.Entries([]byte(text), math.MaxInt)
	}
	return strings.Split(text, ","), nil
}
