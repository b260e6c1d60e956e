package lower

import (
	"errors"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// CheckExamples holds each example to its verdict, and wants a valid one for each input, output and kind.
func CheckExamples(set *load.Set, api *ir.API) error {
	if err := set.CheckExamples(); err != nil {
		return err
	}
	valid := map[string][]*load.Node{} // by the file of their schema
	for _, examples := range set.Examples {
		valid[load.Subject(examples)] = examples.Get("valid").Members()
	}

	var problems []error
	for i, tool := range api.Tools {
		for _, t := range []*ir.Type{tool.Input, tool.Output} {
			if valid[t.Source] == nil {
				problems = append(problems, set.Manifests[i].Errorf("%s has no example: write schema/examples/%s", t.Name, t.Source))
			}
		}
	}
	for _, union := range api.Model {
		for _, variant := range union.Variants {
			kind := variant.Tag.Value
			isOfKind := func(example *load.Node) bool { return example.Get(discriminator).Text() == kind.Text() }
			if !slices.ContainsFunc(slices.Concat(valid[variant.Source], valid[union.Source]), isOfKind) {
				problems = append(problems, kind.Errorf("this kind has no example: add one to schema/examples/%s", union.Source))
			}
		}
	}
	return errors.Join(problems...)
}
