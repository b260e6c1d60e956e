package lower

import (
	"slices"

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
	hasIt := func(argument ir.Field) bool {
		return argument.Type.Name == title || argument.Type.Kind == ir.Array && argument.Type.Elem.Name == title
	}
	takesIt := func(tool ir.Tool) bool { return slices.ContainsFunc(tool.Input.AllFields(), hasIt) }
	return isSetting(definition) || slices.ContainsFunc(l.api.Tools, takesIt)
}
