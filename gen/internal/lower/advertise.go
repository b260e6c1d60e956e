package lower

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// sharedFolder holds the parts that many kinds of result have in common.
const sharedFolder = "common/"

// advertise gives each tool the schemas that our own server lists, and returns that list.
// A host may put all of it before a model, so an output has only the outline of its full schema.
func (l *lowerer) advertise() *load.Node {
	var declarations []*load.Node
	for i := range l.api.Tools {
		tool := &l.api.Tools[i]
		tool.InputSchema = inputSchema(*tool, ir.Extended)
		tool.OutputSchema = l.outline(schemaAt(l.withRemarks(tool.Output.Schema), ir.Extended))
		declared := declaration(l.manifests[tool.Name], ir.Extended, tool.InputSchema, tool.OutputSchema)
		declarations = append(declarations, declared)
	}
	return object(array(declarations...).Named("tools"))
}

// outline keeps the members of each kind and their types. Whatever fits the full schema fits its outline.
func (l *lowerer) outline(schema *load.Node) *load.Node {
	if l.isSharedPart(schema) {
		return object(schema.Get("type"))
	}
	outlined := object()
	for _, keyword := range []string{"type", "const", "enum", "properties", "items", "oneOf"} {
		outlined = with(outlined, schema.Get(keyword))
	}
	if isRequired(schema, discriminator) { // or more than one variant could match
		outlined = with(outlined, array(scalar("", discriminator)).Named("required"))
	}
	return mapParts(outlined, l.outline)
}

func (l *lowerer) isSharedPart(schema *load.Node) bool {
	definition := l.names[schema.Get("title").Text()]
	isKind := isRequired(schema, discriminator)
	return definition != nil && strings.HasPrefix(definition.File, sharedFolder) && !isKind
}
