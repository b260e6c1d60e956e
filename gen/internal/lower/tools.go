package lower

import (
	"path"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// Some hosts refuse a tool whose description is longer.
const maxDescription = 1024

func (l *lowerer) tools() {
	for _, manifest := range l.set.Manifests {
		hints := manifest.Get("hints")
		if !l.hasExactly(manifest, "name", "title", "description", "hints", "input", "output") ||
			!l.hasExactly(hints, "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") {
			continue
		}
		tool := ir.Tool{
			Name:        manifest.Get("name").Text(),
			GoName:      goName(manifest.Get("name").Text()),
			Title:       manifest.Get("title").Text(),
			Description: manifest.Get("description").Text(),
			ReadOnly:    l.hint(hints.Get("readOnlyHint")),
			Destructive: l.hint(hints.Get("destructiveHint")),
			Idempotent:  l.hint(hints.Get("idempotentHint")),
			OpenWorld:   l.hint(hints.Get("openWorldHint")),
			Input:       l.reference(manifest.Get("input")),
			Output:      l.reference(manifest.Get("output")),
		}
		switch {
		case path.Base(manifest.File) != tool.Name+".json":
			l.fail(manifest.Get("name"), "a tool has the name of its file")
		case !isGoName(tool.GoName) || slices.Contains(supportNames, tool.GoName):
			l.fail(manifest.Get("name"), "the Go name %s is not one that a tool can have", tool.GoName)
		case len(tool.Description) > maxDescription:
			l.fail(manifest.Get("description"), "a description has at most %d bytes", maxDescription)
		case !isFlat(tool.Input):
			l.fail(manifest.Get("input"), "an input is an object of scalars and lists of them, without nulls")
		case !canFail(tool.Output):
			l.fail(manifest.Get("output"), "an output is a union with the kind error, or an object that holds one: hosts validate failures too")
		}
		tool.InputSchema = advertised(without(tool.Input.Schema, "description"), map[string]bool{})
		tool.OutputSchema = advertised(tool.Output.Schema, map[string]bool{})
		l.api.Tools = append(l.api.Tools, tool)
	}
}

func (l *lowerer) hasExactly(n *load.Node, keys ...string) bool {
	before := len(l.problems)
	for _, key := range keys {
		if n.Get(key) == nil {
			l.fail(n, "%s is required", key)
		}
	}
	for _, member := range n.Members() {
		if !slices.Contains(keys, member.Key) {
			l.fail(member, "%s is not a member of a manifest", member.Key)
		}
	}
	return len(l.problems) == before
}

func (l *lowerer) hint(n *load.Node) bool {
	value, ok := n.Value.(bool)
	if !ok {
		l.fail(n, "a hint is true or false")
	}
	return value
}

func canFail(output *ir.Type) bool {
	isError := func(variant *ir.Type) bool { return variant.Tag.Value.Text() == "error" }
	holdsOne := func(field ir.Field) bool { return field.Type.Union() != nil && canFail(field.Type.Union()) }
	return slices.ContainsFunc(output.Variants, isError) || slices.ContainsFunc(output.Fields, holdsOne)
}

func isFlat(t *ir.Type) bool {
	return t.Kind == ir.Struct && !slices.ContainsFunc(t.AllFields(), func(field ir.Field) bool {
		value := field.Type
		if value.Kind == ir.Array && !value.Nullable {
			value = value.Elem
		}
		return value.Nullable || value.Kind > ir.Enum
	})
}

// advertised trims a schema for the tool list, which a model may have to read:
// titles go, and a description that has been given is not given again.
func advertised(schema *load.Node, given map[string]bool) *load.Node {
	trimmed := without(schema, "title", "examples")
	description := schema.Key + schema.Get("description").Text()
	if given[description] {
		trimmed = without(trimmed, "description")
	}
	given[description] = true
	for i, keyword := range trimmed.Children {
		switch keyword.Key {
		case "items":
			trimmed.Children[i] = advertised(keyword, given)
		case "properties", "oneOf":
			list := *keyword
			list.Children = nil
			for _, child := range keyword.Children {
				list.Children = append(list.Children, advertised(child, given))
			}
			trimmed.Children[i] = &list
		}
	}
	return trimmed
}
