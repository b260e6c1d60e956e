package emit

import (
	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

const (
	mcpPackage  = "github.com/modelcontextprotocol/go-sdk/mcp"
	toolPackage = module + "/gen/runtime/mcptool"
)

var oneToALine = Options{Open: "(", Close: ")", Separator: ",", Multi: true}

func tools(api *ir.API) *File {
	file := newFile(module+"/generated/tools", "tools", "Package tools declares the MCP tools, and the Handler that implements them.")
	file.ImportNames(map[string]string{mcpPackage: "mcp", toolPackage: "mcptool", modelPackage: "model"})

	file.Comment("Handler implements the tools. Arguments arrive validated, with their defaults filled in.")
	file.Type().Id("Handler").InterfaceFunc(func(methods *Group) {
		for _, tool := range api.Tools {
			output := Qual(modelPackage, tool.Output.Name)
			if tool.Output.Kind == ir.Struct {
				output = Op("*").Add(output)
			}
			methods.Id(tool.GoName).
				Params(Qual("context", "Context"), Op("*").Qual(toolPackage, "Call"), Qual(modelPackage, tool.Input.Name)).
				Params(output, Error())
		}
	})

	file.Comment("Register adds every tool to server.")
	file.Func().Id("Register").
		Params(Id("server").Op("*").Qual(mcpPackage, "Server"), Id("handler").Id("Handler"), Id("serve").Qual(toolPackage, "Serve")).
		Block(Qual(toolPackage, "Register").CustomFunc(oneToALine, func(arguments *Group) {
			arguments.List(Id("server"), Id("serve"))
			for _, tool := range api.Tools {
				arguments.Qual(toolPackage, "Bind").Call(Id(tool.GoName), Id("handler").Dot(tool.GoName))
			}
		}))

	for _, tool := range api.Tools {
		file.Line().Commentf("%s declares the tool %s.", tool.GoName, tool.Name)
		file.Var().Id(tool.GoName).Op("=").Qual(toolPackage, "Declare").Types(Qual(modelPackage, tool.Input.Name)).Custom(
			oneToALine, declaration(tool), rawString(tool.InputSchema.JSON()), rawString(tool.OutputSchema.JSON()),
		)
	}
	return file
}

func declaration(tool ir.Tool) *Statement {
	return Op("&").Qual(mcpPackage, "Tool").Values(Dict{
		Id("Name"):        Lit(tool.Name),
		Id("Title"):       Lit(tool.Title),
		Id("Description"): Lit(tool.Description),
		Id("Annotations"): Op("&").Qual(mcpPackage, "ToolAnnotations").Values(Dict{
			Id("ReadOnlyHint"):    Lit(tool.ReadOnly),
			Id("DestructiveHint"): New(Lit(tool.Destructive)),
			Id("IdempotentHint"):  Lit(tool.Idempotent),
			Id("OpenWorldHint"):   New(Lit(tool.OpenWorld)),
		}),
	})
}
