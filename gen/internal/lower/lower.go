// Package lower turns schemas into the generator's intermediate form, and
// refuses whatever lies outside the subset of JSON Schema that it accepts.
package lower

import (
	"errors"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

type lowerer struct {
	set       *load.Set
	api       ir.API
	types     map[*load.Node]*ir.Type // nil while a schema is being lowered
	names     map[string]*load.Node
	manifests map[string]*load.Node // by the name of the tool
	problems  []error

	argumentTypes map[string]bool // known once the tools are
}

// Lower reports every problem that it finds, each with its file and JSON pointer.
func Lower(set *load.Set) (*ir.API, error) {
	l := &lowerer{
		set:       set,
		types:     map[*load.Node]*ir.Type{},
		names:     map[string]*load.Node{},
		manifests: map[string]*load.Node{},
	}
	for _, schema := range set.Schemas {
		isOfSchema := func(examples *load.Node) bool { return load.Subject(examples) == schema.File }
		l.api.Files = append(l.api.Files, ir.File{
			Path:        schema.File,
			Type:        l.definition(schema, schema),
			HasExamples: slices.ContainsFunc(set.Examples, isOfSchema),
		})
		for _, definition := range schema.Get("$defs").Members() {
			l.definition(definition, definition)
		}
	}
	if l.problems == nil { // the rules that follow rely on sound types
		l.api.Remarks = l.types[set.Schema(remarksFile)]
		l.tools()
		l.argumentTypes = argumentTypes(l.api.Tools)
		l.settings()
		l.checkDefaults()
	}
	if l.problems == nil {
		l.publish()
	}
	if l.problems != nil {
		return nil, errors.Join(l.problems...)
	}
	byName := func(a, b *ir.Type) int { return strings.Compare(a.Name, b.Name) }
	slices.SortFunc(l.api.Model, byName)
	slices.SortFunc(l.api.Settings, byName)
	return &l.api, nil
}

// fail records a problem, and returns a stand-in so that lowering can go on to find the others.
func (l *lowerer) fail(at *load.Node, format string, args ...any) *ir.Type {
	l.problems = append(l.problems, at.Errorf(format, args...))
	return &ir.Type{Schema: object()}
}

// reference lowers the schema that a $ref, or a manifest's input or output, points to.
func (l *lowerer) reference(ref *load.Node) *ir.Type {
	target := l.set.Resolve(ref)
	switch {
	case strings.Contains(ref.Text(), ":") || strings.HasPrefix(ref.Text(), "/"):
		return l.fail(ref, "references must be relative")
	case target == nil:
		return l.fail(ref, "%q is not a schema file or one of its $defs", ref.Text())
	case isSetting(target) != isSetting(ref):
		return l.fail(ref, "settings and wire types cannot refer to each other")
	}
	return l.definition(target, ref)
}

// definition lowers, once, a schema that others may refer to.
func (l *lowerer) definition(schema, from *load.Node) *ir.Type {
	if t, seen := l.types[schema]; seen {
		if t == nil {
			return l.fail(from, "recursive references are not supported")
		}
		return t
	}
	l.types[schema] = nil
	t := l.schema(schema, true)
	l.types[schema] = t
	if t.Doc == "" && schema.Get("description") == nil {
		l.fail(schema, "a description is required")
	}
	return t
}

// declare names t after the title of its schema.
func (l *lowerer) declare(t *ir.Type, schema *load.Node, isDefinition bool) {
	t.Name = schema.Get("title").Text()
	t.Source = schema.File
	switch {
	case !isDefinition:
		l.fail(schema, "objects, enums and unions must be named: move this to its own file or to $defs")
	case isSetting(schema):
		l.claim(t.Name, schema)
		l.api.Settings = append(l.api.Settings, t)
	default:
		l.claim(t.Name, schema)
		l.api.Model = append(l.api.Model, t)
	}
}

func isSetting(n *load.Node) bool { return strings.HasPrefix(n.File, "settings/") }
