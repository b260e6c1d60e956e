package lower

import (
	"maps"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// bundle returns one schema that holds every titled type once, for the code generators of other languages.
func (l *lowerer) bundle() *load.Node {
	titled := map[string]*load.Node{}
	for _, t := range l.types {
		if title := t.Schema.Get("title"); title != nil {
			titled[title.Text()] = l.opened(schemaAt(t.Schema, ir.Extended))
		}
	}
	var definitions, references []*load.Node
	for _, title := range slices.Sorted(maps.Keys(titled)) {
		definitions = append(definitions, withReferences(titled[title], titled).Named(title))
		references = append(references, referenceTo(title))
	}
	return object(
		scalar("$schema", load.Dialect),
		scalar("title", "Bundle"),
		scalar("description", "Any type of the contract. Each is defined once, under its title."),
		array(references...).Named("anyOf"), // generators skip a definition that the root does not reach
		object(definitions...).Named("$defs"),
	)
}

// withReferences replaces each titled part of a self-contained schema with a reference.
func withReferences(schema *load.Node, titled map[string]*load.Node) *load.Node {
	return mapParts(schema, func(part *load.Node) *load.Node {
		title := part.Get("title").Text()
		definition := titled[title]
		if definition == nil {
			return withReferences(part, titled)
		}
		isOwn := func(keyword *load.Node) bool {
			defined := definition.Get(keyword.Key)
			return defined == nil || defined.JSON() != keyword.JSON()
		}
		var own []*load.Node
		for _, keyword := range part.Members() {
			if isOwn(keyword) {
				own = append(own, keyword)
			}
		}
		if own == nil {
			return referenceTo(title)
		}
		// Generators take a $ref that has keywords beside it for a new type.
		return with(object(own...), array(referenceTo(title)).Named("allOf"))
	})
}

func referenceTo(title string) *load.Node {
	return object(scalar("$ref", "#/$defs/"+title))
}
