// Package env is the part of generated/settings that is the same for every
// setting: from an environment variable to a validated field.
package env

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
)

// Variable ties a name in the environment to the field that it sets.
type Variable struct {
	Name   string
	Schema string
	Field  any // a pointer
}

// Load sets the field of each variable that lookup finds; a blank counts as unset.
// The error joins one problem for each bad value.
func Load(variables []Variable, lookup func(name string) string) error {
	var problems []error
	for _, variable := range variables {
		if text := strings.TrimSpace(lookup(variable.Name)); text != "" {
			problems = append(problems, variable.set(text))
		}
	}
	return errors.Join(problems...)
}

func (v Variable) set(text string) error {
	schema, err := validate.Compile(v.Schema)
	if err != nil {
		return err
	}
	if err := assign(v.Field, schema, text); err != nil {
		if schema.WriteOnly {
			return fmt.Errorf("%s: %w", v.Name, err)
		}
		return fmt.Errorf("%s=%q: %w", v.Name, text, err)
	}
	return nil
}

func assign(field any, schema *jsonschema.Schema, text string) error {
	value, err := convert(schema, text)
	if err != nil {
		return err
	}
	if problems := validate.Against(schema, value); problems != nil {
		return errors.New(problems[0].Message)
	}
	data, err := json.Marshal(value)
	if err != nil || json.Unmarshal(data, field) != nil {
		return errors.New("the number is too large")
	}
	return nil
}

// convert reads text as the JSON value that the schema asks for.
func convert(schema *jsonschema.Schema, text string) (any, error) {
	switch schema.Types.ToStrings()[0] {
	case "boolean":
		return boolean(text)
	case "integer", "number":
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, errors.New("want a number")
		}
		return number, nil
	case "array":
		return list(schema.Items2020, text)
	}
	if schema.Enum != nil {
		for _, value := range schema.Enum.Values {
			if strings.EqualFold(fmt.Sprint(value), text) {
				return value, nil
			}
		}
	}
	return text, nil
}

func boolean(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "on", "1":
		return true, nil
	case "false", "f", "no", "n", "off", "0":
		return false, nil
	}
	return false, errors.New("want true or false")
}

// list reads a JSON array or, failing that, entries separated by commas.
func list(item *jsonschema.Schema, text string) ([]any, error) {
	var entries []any
	if json.Unmarshal([]byte(text), &entries) != nil {
		for entry := range strings.SplitSeq(text, ",") {
			entries = append(entries, entry)
		}
	}
	values := []any{}
	for _, entry := range entries {
		text := strings.TrimSpace(fmt.Sprint(entry))
		if text == "" {
			continue
		}
		value, err := convert(item, text)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
