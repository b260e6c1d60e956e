// Package validate checks values against JSON Schemas and says briefly what is wrong.
package validate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const discriminator = "kind"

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
// It gives causes alone, without the failures that only follow from them.
func Against(schema *jsonschema.Schema, value any) []Problem {
	err, ok := errors.AsType[*failure](schema.Validate(value))
	if !ok {
		return nil
	}
	var problems []Problem
	for _, cause := range causes(err) {
		problems = append(problems, Problem{Path: cause.InstanceLocation, Message: describe(cause.ErrorKind)})
	}
	slices.SortFunc(problems, func(a, b Problem) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.String() == b.String() })
}

type failure = jsonschema.ValidationError

// causes returns the innermost failures that are worth reading.
func causes(err *failure) []*failure {
	if len(err.Causes) == 0 {
		return []*failure{err}
	}
	if _, isUnion := err.ErrorKind.(*kind.OneOf); isUnion {
		return unionCauses(err)
	}
	var found []*failure
	for _, cause := range err.Causes {
		found = append(found, causes(cause)...)
	}
	if _, isChoice := err.ErrorKind.(*kind.AnyOf); isChoice {
		found = unlessAlone[*kind.Type](deepest(found)) // the other branches are for other types of value
	}
	return unlessAlone[*kind.FalseSchema](found) // every member of a field group that failed counts as unevaluated
}

// deepest keeps the failures that lie furthest inside the value.
func deepest(failures []*failure) []*failure {
	depth := 0
	for _, err := range failures {
		depth = max(depth, len(err.InstanceLocation))
	}
	return slices.DeleteFunc(failures, func(err *failure) bool { return len(err.InstanceLocation) < depth })
}

// unlessAlone drops the failures of kind K, if any others remain.
func unlessAlone[K jsonschema.ErrorKind](failures []*failure) []*failure {
	others := slices.DeleteFunc(slices.Clone(failures), func(err *failure) bool {
		_, isK := err.ErrorKind.(K)
		return isK
	})
	if len(others) == 0 {
		return failures
	}
	return others
}

// unionCauses returns the failures of the variant that the value's kind names, or else what is wrong with its kind.
func unionCauses(union *failure) []*failure {
	kindPath := append(slices.Clone(union.InstanceLocation), discriminator)
	unknown := new(kind.Enum)
	for _, variant := range union.Causes {
		found := causes(variant)
		isOtherKind := false
		for _, err := range found {
			switch broken := err.ErrorKind.(type) {
			case *kind.Required:
				if slices.Contains(broken.Missing, discriminator) && len(err.InstanceLocation) < len(kindPath) {
					missing := &kind.Required{Missing: []string{discriminator}}
					return []*failure{{InstanceLocation: err.InstanceLocation, ErrorKind: missing}}
				}
			case *kind.Const:
				if slices.Equal(err.InstanceLocation, kindPath) {
					isOtherKind = true
					unknown.Got = broken.Got
					unknown.Want = append(unknown.Want, broken.Want)
				}
			}
		}
		if !isOtherKind {
			return found
		}
	}
	return []*failure{{InstanceLocation: kindPath, ErrorKind: unknown}}
}

// describe rewords what the library leaves unclear, such as "got 501, want 500".
func describe(broken jsonschema.ErrorKind) string {
	switch rule := broken.(type) {
	case *kind.Minimum:
		return "must be at least " + rule.Want.RatString()
	case *kind.ExclusiveMinimum:
		return "must be more than " + rule.Want.RatString()
	case *kind.Maximum:
		return "must be at most " + rule.Want.RatString()
	case *kind.MinItems:
		return fmt.Sprintf("must have at least %d entries, not %d", rule.Want, rule.Got)
	case *kind.MaxItems:
		return fmt.Sprintf("must have at most %d entries, not %d", rule.Want, rule.Got)
	case *kind.Enum:
		return fmt.Sprintf("%q is not one of %v", fmt.Sprint(rule.Got), rule.Want)
	case *kind.FalseSchema:
		return "the schema has no such member"
	}
	return broken.LocalizedString(message.NewPrinter(language.English))
}
