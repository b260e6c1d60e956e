// Package mcptool is the part of generated/tools that is the same for every tool:
// from raw arguments to a call of the typed handler, and from its result to an answer.
package mcptool

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxIgnored is the most unknown arguments that a call keeps the names of.
const maxIgnored = 8

// ArgumentError says which arguments break the input schema. It never holds their values.
type ArgumentError string

func (e ArgumentError) Error() string { return string(e) }

const errNotAnObject ArgumentError = "the arguments must be a JSON object"

// Tool is a declaration that knows the Go type of its arguments.
type Tool[In any] struct {
	*mcp.Tool
	// Arguments fills in with the defaults, and ties each argument to its field there.
	Arguments func(in *In) []Argument
}

// Decode validates raw arguments and fills in the defaults. It ignores those that the tool does not have.
func (t Tool[In]) Decode(raw json.RawMessage) (In, error) {
	in, _, err := t.decode(raw)
	return in, err
}

// decode also names the arguments that it ignores, even when others are bad.
func (t Tool[In]) decode(raw json.RawMessage) (in In, ignored []string, err error) {
	arguments := t.Arguments(&in)
	values := make([]json.RawMessage, len(arguments))
	err = eachMember(unquoted(raw), func(name string, value json.RawMessage) {
		at := slices.IndexFunc(arguments, func(argument Argument) bool { return argument.Name == name })
		if at >= 0 {
			values[at] = value
		} else if len(ignored) < maxIgnored && !slices.Contains(ignored, name) {
			ignored = append(ignored, name)
		}
	})
	if err != nil {
		return in, nil, err
	}
	var problems []string
	for i, argument := range arguments {
		if err := argument.set(values[i]); err != nil {
			problems = append(problems, argument.Name+": "+err.Error())
		}
	}
	if problems != nil {
		return in, ignored, ArgumentError(strings.Join(problems, "; "))
	}
	return in, ignored, nil
}

// unquoted returns the JSON that a string holds, for the hosts that encode the arguments twice.
func unquoted(raw json.RawMessage) json.RawMessage {
	var inner string
	if bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &inner) == nil {
		return []byte(strings.TrimSpace(inner))
	}
	return raw
}

// eachMember visits the members of a JSON object. Null and nothing have none.
// It keeps no member, so a huge object takes no more memory than its largest one.
func eachMember(object json.RawMessage, visit func(name string, value json.RawMessage)) error {
	if len(object) == 0 || string(object) == "null" {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(object))
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(object) {
		return errNotAnObject
	}
	for decoder.More() {
		key, _ := decoder.Token() // valid JSON has no errors
		name, _ := key.(string)
		var value json.RawMessage
		_ = decoder.Decode(&value)
		visit(name, value)
	}
	return nil
}
