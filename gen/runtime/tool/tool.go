// Package tool is the part of generated/tools that is the same for every tool:
// from raw arguments to a call of the typed handler.
package tool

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
	input func() (*jsonschema.Schema, error)
}

// Declare completes a declaration with its schemas. They are compiled on first use, not at start-up.
func Declare[In any](declaration *mcp.Tool, input, output string) Tool[In] {
	declaration.InputSchema = json.RawMessage(input)
	declaration.OutputSchema = json.RawMessage(output)
	return Tool[In]{declaration, sync.OnceValues(func() (*jsonschema.Schema, error) { return validate.Compile(input) })}
}

// Decode validates raw arguments and fills in the defaults. A null counts as absent.
func (t Tool[In]) Decode(raw json.RawMessage) (in In, err error) {
	schema, err := t.input()
	if err != nil {
		return in, err
	}
	var arguments map[string]any
	if len(raw) > 0 && json.Unmarshal(raw, &arguments) != nil {
		return in, ArgumentError("the arguments must be a JSON object")
	}
	maps.DeleteFunc(arguments, func(_ string, value any) bool { return value == nil })
	if problems := validate.Against(schema, arguments); problems != nil {
		return in, describe(problems)
	}

	complete := make(map[string]any, len(schema.Properties))
	for name, property := range schema.Properties {
		if property.Default != nil {
			complete[name] = *property.Default
		}
	}
	maps.Copy(complete, arguments)
	if raw, err = json.Marshal(complete); err == nil {
		err = json.Unmarshal(raw, &in)
	}
	if overflow, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return in, ArgumentError(overflow.Field + ": the number is too large")
	}
	return in, err
}

func describe(problems []validate.Problem) ArgumentError {
	const most = 5
	var lines []string
	for _, problem := range problems[:min(most, len(problems))] {
		lines = append(lines, problem.String())
	}
	return ArgumentError(strings.Join(lines, "; "))
}
