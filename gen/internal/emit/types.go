package emit

import (
	"strings"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

func modelTypes(api *ir.API) *File {
	const doc = "Package model holds the arguments, results and stored records of gopher-mcp. " +
		"It needs only the standard library."
	file := newFile(modelPackage, "model", doc)
	for _, t := range api.Model {
		declare(file, t)
	}
	return file
}

func declare(file *File, t *ir.Type) {
	comment(file.Group, t.Name+" comes from schema/"+t.Source+". "+t.Doc)
	deprecation(file.Group, t.Deprecated)
	if t.Kind == ir.Union {
		file.Comment("//")
		file.Comment("//sumtype:decl") // make check then demands a case for each variant
	}
	declaration := file.Type().Id(t.Name)
	switch t.Kind {
	case ir.Struct:
		declaration.StructFunc(func(body *Group) { fields(body, t) })
	case ir.Keyed:
		declaration.Map(String()).Add(goType(t.Elem))
	case ir.Union:
		declaration.Interface(Id("Value"), Id(marker(t)).Params())
	default:
		declaration.Add(goType(t.Elem))
		file.Commentf("The values of %s.", t.Name)
		file.Const().DefsFunc(func(constants *Group) {
			for _, constant := range t.Constants {
				constants.Id(constant.Name).Id(t.Name).Op("=").Add(literal(constant.Value))
			}
		})
	}
	file.Line()
}

func deprecation(group *Group, isDeprecated bool) {
	if isDeprecated {
		group.Comment("//")
		group.Comment("// Deprecated: the schema marks it so.")
	}
}

func fields(body *Group, t *ir.Type) {
	if t.Tag != nil {
		body.Commentf("Kind is always %q.", t.Tag.Value.Text())
		body.Id("Kind").Id(kindType(t)).Tag(jsonTag("kind"))
	}
	for _, field := range t.Fields {
		comment(body, field.Doc)
		deprecation(body, field.Deprecated)
		value := goType(field.Type)
		name := body.Id(field.GoName)
		switch field.Presence {
		case ir.Always:
			name.Add(value).Tag(jsonTag(field.Name))
		case ir.NilIsNull:
			name.Op("*").Add(value).Tag(jsonTag(field.Name))
		case ir.ZeroIsAbsent:
			name.Add(value).Tag(jsonTag(field.Name, "omitzero"))
		case ir.NilIsAbsent:
			name.Op("*").Add(value).Tag(jsonTag(field.Name, "omitzero"))
		case ir.AbsentOrNull:
			name.Id("Nullable").Types(value).Tag(jsonTag(field.Name, "omitzero"))
		}
	}
}

func goType(t *ir.Type) *Statement {
	switch t.Kind {
	case ir.String:
		return String()
	case ir.Integer:
		return Int()
	case ir.Number:
		return Float64()
	case ir.Boolean:
		return Bool()
	case ir.Instant:
		return Qual(modelPackage, "Instant")
	case ir.Array:
		return Index().Add(goType(t.Elem))
	}
	return Id(t.Name)
}

func jsonTag(parts ...string) map[string]string {
	return map[string]string{"json": strings.Join(parts, ",")}
}

func literal(value *load.Node) *Statement {
	if text, ok := value.Value.(string); ok {
		return Lit(text)
	}
	return Id(value.Text())
}
