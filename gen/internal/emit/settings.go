package emit

import (
	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

const envPackage = module + "/gen/runtime/env"

func settings(api *ir.API) *File {
	const doc = "Package settings holds what the environment can set, and loads it."
	file := newFile(module+"/generated/settings", "settings", doc)
	for _, t := range api.Settings {
		declare(file, t)
	}
	root := api.Root.Name
	field := func(v ir.Variable) *Statement { return Id("s").Dot(v.Section.GoName).Dot(v.Field.GoName) }

	file.Comment("Load returns the defaults, overridden by each variable that lookup finds.")
	file.Comment("The error joins one problem for each bad value.")
	lookup := Id("lookup").Func().Params(Id("name").String()).String()
	file.Func().Id("Load").Params(lookup).Params(Id(root), Error()).Block(
		Id("s").Op(":=").Id("Defaults").Call(),
		Err().Op(":=").Qual(envPackage, "Load").Call(Id("s").Dot("Variables").Call(), Id("lookup")),
		Return(Id("s"), Err()),
	)

	file.Comment("Defaults returns the settings of an empty environment.")
	file.Func().Id("Defaults").Params().Params(Id("s").Id(root)).BlockFunc(func(body *Group) {
		for _, v := range api.Variables {
			if v.Field.Default != nil {
				body.Add(field(v)).Op("=").Add(literal(v.Field.Default))
			}
		}
		body.Return(Id("s"))
	})

	file.Comment("Variables ties each name in the environment to its field in s.")
	file.Func().Params(Id("s").Op("*").Id(root)).Id("Variables").Params().Index().Qual(envPackage, "Variable").Block(
		Return(Index().Qual(envPackage, "Variable").CustomFunc(valuesInLines, func(list *Group) {
			for _, v := range api.Variables {
				members := Dict{
					Id("Name"):  Lit(v.Name),
					Id("Field"): Op("&").Add(field(v)),
				}
				if v.Field.Schema.Get("writeOnly").Text() == "true" {
					members[Id("IsSecret")] = True()
				}
				addRule(members, v.Field.Schema)
				list.Values(members)
			}
		})),
	)
	return file
}
