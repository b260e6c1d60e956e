package emit

import (
	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

// modelEncoders gives each object an AppendJSON method. The functions that they call are in append.go.
func modelEncoders(api *ir.API) *File {
	file := newFile(modelPackage, "model", "")
	for _, t := range api.Model {
		switch t.Kind {
		case ir.Struct:
			appendMethod(file, Op("*").Id(t.Name)).BlockFunc(func(body *Group) { appendStruct(body, t) }).Line()
		case ir.Keyed:
			appendMethod(file, Id(t.Name)).BlockFunc(func(body *Group) { appendKeyed(body, t) }).Line()
		}
	}
	return file
}

func appendMethod(file *File, receiver Code) *Statement {
	file.Comment("AppendJSON implements Value.")
	return file.Func().Params(Id("v").Add(receiver)).Id("AppendJSON").Params(Id("b").Index().Byte()).Index().Byte()
}

func appendStruct(body *Group, t *ir.Type) {
	body.Id("start").Op(":=").Len(Id("b"))
	if t.Tag != nil {
		body.Add(appendText(`,"kind":` + t.Tag.Value.JSON()))
	}
	for _, field := range t.AllFields() {
		member := func() *Statement { return Id("v").Dot(field.GoName) }
		key := appendText(`,"` + field.Name + `":`)
		switch field.Presence {
		case ir.Always:
			body.Add(key)
			body.Add(appendValue(field.Type, member()))
		case ir.NilIsNull:
			body.Add(key)
			body.Add(appendOrNull(field.Type, member()))
		case ir.ZeroIsAbsent:
			body.If(isNotZero(field.Type, member())).Block(key, appendValue(field.Type, member()))
		case ir.NilIsAbsent:
			body.If(member().Op("!=").Nil()).Block(key, appendValue(field.Type, target(field.Type, member())))
		case ir.AbsentOrNull:
			body.If(member().Dot("Present")).Block(key, appendOrNull(field.Type, member().Dot("Value")))
		}
	}
	body.Return(Id("enclose").Call(Id("b"), Id("start"), Lit("{}")))
}

func appendKeyed(body *Group, t *ir.Type) {
	body.Id("start").Op(":=").Len(Id("b"))
	keys := Qual("slices", "Sorted").Call(Qual("maps", "Keys").Call(Id("v")))
	body.For(List(Id("_"), Id("key")).Op(":=").Range().Add(keys)).Block(
		Id("value").Op(":=").Id("v").Index(Id("key")),
		appendText(","),
		appendValue(&ir.Type{Kind: ir.String}, Id("key")),
		appendText(":"),
		appendValue(t.Elem, Id("value")),
	)
	body.Return(Id("enclose").Call(Id("b"), Id("start"), Lit("{}")))
}

func appendText(text string) *Statement {
	return Id("b").Op("=").Append(Id("b"), rawString(text).Op("..."))
}

func appendOrNull(t *ir.Type, pointer *Statement) *Statement {
	return If(pointer.Clone().Op("==").Nil()).Block(appendText("null")).Else().Block(appendValue(t, target(t, pointer)))
}

// target is what a pointer to a value of t is encoded through.
func target(t *ir.Type, pointer *Statement) *Statement {
	if t.Kind == ir.Struct || t.Kind == ir.Keyed {
		return pointer
	}
	return Op("*").Add(pointer)
}

var appenders = map[ir.Kind]string{
	ir.String:  "AppendString",
	ir.Integer: "appendInteger",
	ir.Number:  "appendNumber",
	ir.Boolean: "appendBoolean",
	ir.Instant: "appendInstant",
	ir.Union:   "appendUnion",
}

func appendValue(t *ir.Type, value *Statement) *Statement {
	switch t.Kind {
	case ir.Enum:
		return appendValue(t.Elem, goType(t.Elem).Call(value))
	case ir.Struct, ir.Keyed:
		return Id("b").Op("=").Add(value).Dot("AppendJSON").Call(Id("b"))
	case ir.Array:
		return Block(
			Id("list").Op(":=").Add(value),
			Id("start").Op(":=").Len(Id("b")),
			For(Id("i").Op(":=").Range().Id("list")).Block(
				appendText(","),
				appendValue(t.Elem, Id("list").Index(Id("i"))),
			),
			Id("b").Op("=").Id("enclose").Call(Id("b"), Id("start"), Lit("[]")),
		)
	}
	return Id("b").Op("=").Id(appenders[t.Kind]).Call(Id("b"), value)
}

func isNotZero(t *ir.Type, value *Statement) *Statement {
	switch t.Kind {
	case ir.Enum:
		return isNotZero(t.Elem, value)
	case ir.String:
		return value.Op("!=").Lit("")
	case ir.Integer, ir.Number:
		return value.Op("!=").Lit(0)
	case ir.Instant:
		return Op("!").Add(value).Dot("Time").Dot("IsZero").Call()
	}
	return value.Op("!=").Nil()
}
