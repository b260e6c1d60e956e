package emit

import (
	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

const (
	mcpPackage  = "github.com/modelcontextprotocol/go-sdk/mcp"
	toolPackage = module + "/gen/runtime/mcptool"
)

var (
	argumentsInLines = Options{Open: "(", Close: ")", Separator: ",", Multi: true}
	valuesInLines    = Options{Open: "{", Close: "}", Separator: ",", Multi: true}
)

func tools(api *ir.API) *File {
	const doc = "Package tools declares the MCP tools, and the Handler that implements them."
	file := newFile(module+"/generated/tools", "tools", doc)
	handler(file, api.Tools)
	register(file, api)
	for _, tool := range api.Tools {
		file.Line().Commentf("%s declares the tool %s.", tool.GoName, tool.Name)
		file.Var().Id(tool.GoName).Op("=").Qual(toolPackage, "Tool").Types(modelType(tool.Input)).Values(Dict{
			Id("Tool"):      declaration(tool),
			Id("Arguments"): arguments(tool.Input),
		})
	}
	return file
}

func handler(file *File, tools []ir.Tool) {
	file.Comment("Handler implements the tools. Arguments arrive validated, with their defaults filled in.")
	file.Type().Id("Handler").InterfaceFunc(func(methods *Group) {
		for _, tool := range tools {
			methods.Id(tool.GoName).
				Params(Qual("context", "Context"), Op("*").Qual(toolPackage, "Call"), modelType(tool.Input)).
				Params(resultType(tool.Output), Error())
		}
		declared := map[*ir.Type]bool{}
		for _, tool := range tools {
			if tool.Text == ir.PlainText && !declared[tool.Output] {
				declared[tool.Output] = true
				methods.Line().Commentf("%s writes the text block, for reading.", textMethod(tool))
				methods.Id(textMethod(tool)).Params(resultType(tool.Output)).String()
			}
		}
	})
}

func textMethod(tool ir.Tool) string { return tool.Output.Name + "Text" }

func register(file *File, api *ir.API) {
	file.Comment("Binding is a tool with its handler.")
	file.Type().Id("Binding").Op("=").Qual(toolPackage, "Binding").Types(resultType(api.Failure))

	file.Comment("Register adds every tool to server.")
	file.Func().Id("Register").Params(
		Id("server").Op("*").Qual(mcpPackage, "Server"),
		Id("handler").Id("Handler"),
		Id("serve").Func().Params(Id("Binding")).Qual(mcpPackage, "ToolHandler"),
	).Block(Qual(toolPackage, "Register").CustomFunc(argumentsInLines, func(list *Group) {
		list.List(Id("server"), Id("serve"))
		for _, tool := range api.Tools {
			list.Qual(toolPackage, "Bind").Custom(
				argumentsInLines,
				Id(tool.GoName),
				Id("handler").Dot(tool.GoName),
				answer(tool),
				wrapFailure(tool.Output, api.Failure),
			)
		}
	}))
}

// answer is the function that gives a result its text blocks.
func answer(tool ir.Tool) *Statement {
	result := Id("result")
	var call *Statement
	switch tool.Text {
	case ir.JSONText:
		call = Qual(toolPackage, "AsJSON").Call(result)
	case ir.JSONEachText:
		call = Qual(toolPackage, "AsJSONEach").Call(result, Id("result").Dot(tool.Output.Fields[0].GoName))
	case ir.PlainText:
		call = Qual(toolPackage, "AsPlain").Call(result, Id("handler").Dot(textMethod(tool)).Call(result))
	}
	return Func().Params(Id("result").Add(resultType(tool.Output))).Qual(toolPackage, "Answer").Block(Return(call))
}

// wrapFailure is the function that makes an output of the error result. In a batch it is the one item.
func wrapFailure(output, failure *ir.Type) *Statement {
	wrapped := Id("failure")
	if output.Kind == ir.Struct {
		list := output.Fields[0]
		wrapped = Op("&").Add(modelType(output)).Values(Dict{
			Id(list.GoName): Index().Add(modelType(list.Type.Elem)).Values(wrapped),
		})
	}
	return Func().Params(Id("failure").Add(resultType(failure))).Add(resultType(output)).Block(Return(wrapped))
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
		Id("InputSchema"):  rawJSON(tool.InputSchema),
		Id("OutputSchema"): rawJSON(tool.OutputSchema),
	})
}

func arguments(input *ir.Type) *Statement {
	list := Index().Qual(toolPackage, "Argument")
	return Func().Params(Id("in").Op("*").Add(modelType(input))).Add(list).BlockFunc(func(body *Group) {
		for _, field := range input.AllFields() {
			if field.Default != nil {
				body.Id("in").Dot(field.GoName).Op("=").Add(literal(field.Default))
			}
		}
		body.Return(list.Clone().CustomFunc(valuesInLines, func(values *Group) {
			for _, field := range input.AllFields() {
				values.Values(argument(field))
			}
		}))
	})
}

func argument(field ir.Field) Dict {
	members := Dict{
		Id("Name"):  Lit(field.Name),
		Id("Field"): Op("&").Id("in").Dot(field.GoName),
	}
	if isRequired(field) {
		members[Id("IsRequired")] = True()
	}
	if len(field.Absent) > 0 {
		members[Id("Absent")] = stringList(field.Absent)
	}
	addRule(members, field.Schema)
	return members
}

func rawJSON(document *load.Node) *Statement {
	return Qual("encoding/json", "RawMessage").Call(rawString(document.JSON()))
}

func modelType(t *ir.Type) *Statement { return Qual(modelPackage, t.Name) }

// resultType is a union, or a pointer to a struct.
func resultType(t *ir.Type) *Statement {
	if t.Kind == ir.Struct {
		return Op("*").Add(modelType(t))
	}
	return modelType(t)
}
