package load

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
)

// Dialect is the only JSON Schema version accepted.
const Dialect = "https://json-schema.org/draft/2020-12/schema"

var metaSchema = sync.OnceValue(func() *jsonschema.Schema {
	return jsonschema.NewCompiler().MustCompile(Dialect)
})

func checkDialect(schema *Node) error {
	if schema.Get("$schema").Text() != Dialect {
		return schema.Errorf("$schema must be %s", Dialect)
	}
	return schema.check(metaSchema())
}

// CheckExamples compiles the schemas as they are written, and holds each example to its verdict.
func (s *Set) CheckExamples() error {
	const base = "schema:///"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // references stay inside the set
	for _, schema := range s.Schemas {
		if err := compiler.AddResource(base+schema.File, schema.untyped()); err != nil {
			return schema.Errorf("%v", err)
		}
	}
	var problems []error
	compiled := map[string]*jsonschema.Schema{}
	for _, schema := range s.Schemas {
		var err error
		if compiled[schema.File], err = compiler.Compile(base + schema.File); err != nil {
			return schema.Errorf("%v", err)
		}
	}
	for _, examples := range s.Examples {
		problems = append(problems, checkExamples(examples, compiled[Subject(examples)]))
	}
	return errors.Join(problems...)
}

func checkExamples(examples *Node, schema *jsonschema.Schema) error {
	valid, invalid := examples.Get("valid").Members(), examples.Get("invalid").Members()
	if schema == nil {
		return examples.Errorf("there is no schema at %s", Subject(examples))
	}
	if len(valid) == 0 || len(invalid) == 0 {
		return examples.Errorf("examples need a valid list and an invalid list")
	}
	var problems []error
	for _, instance := range valid {
		problems = append(problems, instance.check(schema))
	}
	for _, example := range invalid {
		if instance := example.Get("instance"); instance == nil || example.Get("why") == nil {
			problems = append(problems, example.Errorf("an invalid example needs why and instance"))
		} else if instance.check(schema) == nil {
			problems = append(problems, example.Errorf("the schema accepts this invalid example"))
		}
	}
	return errors.Join(problems...)
}

// check reports each way in which n breaks schema, at the pointer of the value at fault.
func (n *Node) check(schema *jsonschema.Schema) error {
	var errs []error
	for _, problem := range validate.Against(schema, n.untyped()) {
		at := Node{File: n.File, Pointer: strings.Join(append([]string{n.Pointer}, problem.Path...), "/")}
		errs = append(errs, at.Errorf("%s", problem.Message))
	}
	return errors.Join(errs...)
}

func (n *Node) untyped() (value any) {
	_ = json.Unmarshal([]byte(n.JSON()), &value) // it was parsed once already
	return value
}
