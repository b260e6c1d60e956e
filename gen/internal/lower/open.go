package lower

import (
	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// opened returns a self-contained schema as a reader needs it, so that a later version's results fit it too:
// an object may have further members, and an enum further values. A union still has only its own kinds.
func (l *lowerer) opened(schema *load.Node) *load.Node {
	if l.isChosenByUser(schema) {
		return schema
	}
	if schema.Get("additionalProperties").Text() == "false" {
		schema = without(schema, "additionalProperties")
	}
	if enum := schema.Get("enum"); enum != nil {
		known := object(schema.Get("type"), enum)
		later := object(schema.Get("type"))
		schema = with(without(schema, "type", "enum"), array(known, later).Named("anyOf"))
	}
	return mapParts(schema, l.opened)
}

// isChosenByUser reports whether a schema is that of a setting or an argument. Nobody is sent a value that they did not know.
func (l *lowerer) isChosenByUser(schema *load.Node) bool {
	title := schema.Get("title").Text()
	definition := l.names[title]
	if definition == nil {
		return false
	}
	return isSetting(definition) || l.argumentTypes[title]
}

// argumentTypes has the names of the types that tools take, alone or in a list.
func argumentTypes(tools []ir.Tool) map[string]bool {
	names := map[string]bool{}
	for _, tool := range tools {
		for _, argument := range tool.Input.AllFields() {
			names[argument.Type.Name] = true
			if argument.Type.Kind == ir.Array {
				names[argument.Type.Elem.Name] = true
			}
		}
	}
	return names
}
