// Package mcptool is the part of generated/tools that is the same for every tool:
// from raw arguments to a call of the typed handler.
package mcptool

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
)

// ArgumentError says which arguments break the input schema. It never holds their values.
type ArgumentError string

func (e ArgumentError) Error() string { return string(e) }

// Tool is a declaration that knows the Go type of its arguments.
type Tool[In any] struct {
	*mcp.Tool
	input func() (input[In], error)
}

type input[In any] struct {
	schema   *jsonschema.Schema
	defaults In
}

// Declare completes a declaration with its schemas. They are compiled on first use, not at start-up.
func Declare[In any](declaration *mcp.Tool, inputSchema, outputSchema string) Tool[In] {
	declaration.InputSchema = json.RawMessage(inputSchema)
	declaration.OutputSchema = json.RawMessage(outputSchema)
	return Tool[In]{declaration, sync.OnceValues(func() (in input[In], err error) {
		if in.schema, err = validate.Compile(inputSchema); err != nil {
			return in, err
		}
		defaults := map[string]*any{}
		for name, property := range in.schema.Properties {
			defaults[name] = property.Default
		}
		err = convert(defaults, &in.defaults)
		return in, err
	})}
}

// Decode validates raw arguments and fills in the defaults. A null counts as absent.
func (t Tool[In]) Decode(raw json.RawMessage) (In, error) {
	input, err := t.input()
	in := input.defaults
	if err != nil {
		return in, err
	}
	var arguments map[string]any
	if len(raw) > 0 && json.Unmarshal(raw, &arguments) != nil {
		return in, ArgumentError("the arguments must be a JSON object")
	}
	given := len(arguments)
	maps.DeleteFunc(arguments, func(_ string, value any) bool { return value == nil })
	if problems := validate.Against(input.schema, arguments); problems != nil {
		return in, describe(problems)
	}
	// A null may hide an earlier value of the same name, and 10.0 is an integer to JSON Schema but not to encoding/json.
	if len(arguments) < given || json.Unmarshal(raw, &in) != nil {
		err = convert(arguments, &in)
	}
	if overflow, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return in, ArgumentError(overflow.Field + ": the number is too large")
	}
	return in, err
}

func convert(from, into any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func describe(problems []validate.Problem) ArgumentError {
	const most = 5
	var lines []string
	for _, problem := range problems[:min(most, len(problems))] {
		lines = append(lines, problem.String())
	}
	return ArgumentError(strings.Join(lines, "; "))
}
