package emit

import (
	"strings"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

const flatPackage = module + "/gen/runtime/flat"

// addRule gives an argument or a setting the member Rule, if its schema demands more than a type.
func addRule(members Dict, schema *load.Node) {
	if demands := rule(schema); len(demands) > 0 {
		members[Id("Rule")] = Qual(flatPackage, "Rule").Values(demands)
	}
}

// rule returns the members of a flat.Rule, which are named after the keywords.
func rule(schema *load.Node) Dict {
	demands := Dict{}
	for _, keyword := range schema.Members() {
		name := Id(strings.ToUpper(keyword.Key[:1]) + keyword.Key[1:])
		switch keyword.Key {
		case "minimum", "exclusiveMinimum", "maximum":
			demands[name] = New(Float64().Call(literal(keyword)))
		case "maxLength", "maxItems":
			demands[name] = New(literal(keyword))
		case "minLength", "minItems", "pattern":
			demands[name] = literal(keyword)
		case "enum":
			demands[name] = stringList(keyword.Texts())
		case "const":
			demands[Id("Enum")] = stringList([]string{keyword.Text()})
		case "items":
			if items := rule(keyword); len(items) > 0 {
				demands[name] = Op("&").Qual(flatPackage, "Rule").Values(items)
			}
		}
	}
	return demands
}

func stringList(texts []string) *Statement {
	return Index().String().ValuesFunc(func(list *Group) {
		for _, text := range texts {
			list.Lit(text)
		}
	})
}
