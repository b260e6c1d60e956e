// Package validate checks values against JSON Schemas and says briefly what is wrong.
package validate

import (
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Problem is one broken rule.
type Problem struct {
	Path    []string // from the root of the value to the part at fault
	Message string
}

func (p Problem) String() string {
	if len(p.Path) == 0 {
		return p.Message
	}
	return strings.Join(p.Path, "/") + ": " + p.Message
}

// Compile compiles a self-contained schema.
func Compile(schema string) (*jsonschema.Schema, error) {
	const name = "schema:///inline"
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// Against returns the rules that a decoded JSON value breaks, in a stable order.
func Against(schema *jsonschema.Schema, value any) []Problem {
	failure, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(value))
	if !ok {
		return nil
	}
	problems := leaves(failure, message.NewPrinter(language.English))
	slices.SortFunc(problems, func(a, b Problem) int { return strings.Compare(a.String(), b.String()) })
	return problems
}

func leaves(failure *jsonschema.ValidationError, printer *message.Printer) (problems []Problem) {
	if len(failure.Causes) == 0 {
		return []Problem{{failure.InstanceLocation, describe(failure.ErrorKind, printer)}}
	}
	for _, cause := range failure.Causes {
		problems = append(problems, leaves(cause, printer)...)
	}
	return problems
}

// describe rewords the bounds, for which the library says "got 501, want 500".
func describe(broken jsonschema.ErrorKind, printer *message.Printer) string {
	switch bound := broken.(type) {
	case *kind.Minimum:
		return "must be at least " + bound.Want.RatString()
	case *kind.ExclusiveMinimum:
		return "must be more than " + bound.Want.RatString()
	case *kind.Maximum:
		return "must be at most " + bound.Want.RatString()
	case *kind.MinItems:
		return printer.Sprintf("must have at least %d entries, not %d", bound.Want, bound.Got)
	case *kind.MaxItems:
		return printer.Sprintf("must have at most %d entries, not %d", bound.Want, bound.Got)
	}
	return broken.LocalizedString(printer)
}
