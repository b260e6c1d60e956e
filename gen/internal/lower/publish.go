package lower

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

const remarksFile = "common/remarks.json"

// publish makes the language-neutral form of the contract.
func (l *lowerer) publish() {
	spec := map[string]*load.Node{
		"bundle.json":       l.bundle(),
		"advertised.json":   l.advertise(),
		"tools.strict.json": l.toolList(ir.Extended, asWritten),
	}
	for _, file := range l.api.Files {
		dialect := object(scalar("$schema", load.Dialect))
		spec[file.Path] = with(dialect, l.opened(schemaAt(file.Type.Schema, ir.Extended)).Children...)
	}

	full := l.toolList(ir.Extended, l.opened)
	spec["tools.json"] = full
	allNames := declaredNames(full)
	for _, at := range []ir.Level{ir.Core, ir.Standard} {
		list := l.toolList(at, l.opened)
		names := declaredNames(list)
		for _, declared := range list.Get("tools").Members() {
			l.checkMentions(l.manifests[declared.Get("name").Text()], declared, names, allNames)
		}
		spec["tools."+at.String()+".json"] = list
	}
	l.api.Spec = spec
}

func asWritten(schema *load.Node) *load.Node { return schema }

// toolList returns the tools of a level with their full schemas, as a result of tools/list.
func (l *lowerer) toolList(at ir.Level, finishOutput func(*load.Node) *load.Node) *load.Node {
	var declarations []*load.Node
	for _, tool := range l.api.Tools {
		if tool.Level > at {
			continue
		}
		input := withNulls(inputSchema(tool, at))
		output := finishOutput(schemaAt(l.withRemarks(tool.Output.Schema), at))
		output = withoutRepeats(output, map[string]bool{})
		declarations = append(declarations, declaration(l.manifests[tool.Name], at, input, output))
	}
	return object(array(declarations...).Named("tools"))
}

// withRemarks adds the members that may join any tool's result to each top-level object of an output.
func (l *lowerer) withRemarks(output *load.Node) *load.Node {
	if output.Get("oneOf") != nil {
		return mapParts(output, l.withRemarks)
	}
	if l.api.Remarks == nil {
		return output
	}
	return with(output, with(output.Get("properties"), l.api.Remarks.Schema.Get("properties").Members()...))
}

func declaration(manifest *load.Node, at ir.Level, input, output *load.Node) *load.Node {
	return object(
		manifest.Get("name"),
		manifest.Get("title"),
		scalar("description", textAt(manifest.Get("description").Text(), at)),
		manifest.Get("hints").Named("annotations"),
		input.Named("inputSchema"),
		output.Named("outputSchema"),
	)
}

func inputSchema(tool ir.Tool, at ir.Level) *load.Node {
	schema := without(schemaAt(tool.Input.Schema, at), "description")
	return withoutRepeats(schema, map[string]bool{})
}

// withNulls lets each optional argument be null, as the contract does, for the SDKs that validate arguments.
func withNulls(input *load.Node) *load.Node {
	null := scalar("", nil)
	return mapParts(input, func(argument *load.Node) *load.Node {
		if isRequired(input, argument.Key) {
			return argument
		}
		argument = with(argument, array(argument.Get("type"), scalar("", "null")).Named("type"))
		if enum := argument.Get("enum"); enum != nil {
			argument = with(argument, array(append(slices.Clone(enum.Children), null)...).Named("enum"))
		}
		return argument
	})
}

// withoutRepeats trims a schema for a tool list: titles go, and a description is not given twice.
func withoutRepeats(schema *load.Node, given map[string]bool) *load.Node {
	trimmed := without(schema, "title", "examples")
	description := schema.Key + schema.Get("description").Text()
	if given[description] {
		trimmed = without(trimmed, "description")
	}
	given[description] = true
	return mapParts(trimmed, func(part *load.Node) *load.Node { return withoutRepeats(part, given) })
}
