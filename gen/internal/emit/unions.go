package emit

import (
	"slices"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

func marker(union *ir.Type) string     { return "is" + union.Name }
func decoder(union *ir.Type) string    { return "Unmarshal" + union.Name }
func kindType(variant *ir.Type) string { return "kind" + variant.Tag.Name }

func modelUnions(api *ir.API) *File {
	file := newFile(modelPackage, "model", "")
	declared := map[string]bool{}
	for _, t := range api.Model {
		if t.Kind == ir.Union {
			unionDecoder(file, t)
		}
		if slices.ContainsFunc(t.Fields, func(field ir.Field) bool { return field.Type.Union() != nil }) {
			holderDecoder(file, t)
		}
		if t.Tag != nil && !declared[kindType(t)] {
			declared[kindType(t)] = true
			constantKind(file, t)
		}
	}
	return file
}

func unionDecoder(file *File, union *ir.Type) {
	file.Commentf("%s decodes the variant that the kind member names.", decoder(union))
	file.Comment("A missing or unknown kind is a *KindError.")
	file.Func().Id(decoder(union)).Params(Id("data").Index().Byte()).Params(Id(union.Name), Error()).Block(
		List(Id("kind"), Err()).Op(":=").Id("readKind").Call(Id("data")),
		If(Err().Op("!=").Nil()).Block(Return(Nil(), Err())),
		Var().Id("variant").Id(union.Name),
		Switch(Id("kind")).BlockFunc(func(cases *Group) {
			for _, variant := range union.Variants {
				cases.Case(literal(variant.Tag.Value)).Block(Id("variant").Op("=").New(Id(variant.Name)))
			}
			unknown := Op("&").Id("KindError").Values(Dict{Id("Type"): Lit(union.Name), Id("Kind"): Id("kind")})
			cases.Default().Block(Return(Nil(), unknown))
		}),
		ifUnmarshalFails(Id("variant")).Block(Return(Nil(), Err())),
		Return(Id("variant"), Nil()),
	).Line()
	for _, variant := range union.Variants {
		file.Func().Params(Op("*").Id(variant.Name)).Id(marker(union)).Params().Block()
	}
	file.Line()
}

func ifUnmarshalFails(into Code) *Statement {
	return If(Err().Op(":=").Qual("encoding/json", "Unmarshal").Call(Id("data"), into), Err().Op("!=").Nil())
}

// holderDecoder gives a struct with union fields an UnmarshalJSON that shadows each of them.
func holderDecoder(file *File, holder *ir.Type) {
	shadows := []Code{Op("*").Id("plain")}
	var decodes []Code
	for _, field := range holder.Fields {
		union := field.Type.Union()
		if union == nil {
			continue
		}
		raw := Qual("encoding/json", "RawMessage")
		decode := "decodeOne"
		if field.Type.Kind == ir.Array {
			raw = Index().Add(raw)
			decode = "decodeEach"
		}
		shadows = append(shadows, Id(field.GoName).Add(raw).Tag(jsonTag(field.Name)))
		into := Op("&").Id("v").Dot(field.GoName)
		decodes = append(decodes, Id(decode).Call(into, Id("wire").Dot(field.GoName), Id(decoder(union))))
	}
	file.Comment("UnmarshalJSON decodes each union by its kind.")
	receiver := Id("v").Op("*").Id(holder.Name)
	file.Func().Params(receiver).Id("UnmarshalJSON").Params(Id("data").Index().Byte()).Error().Block(
		Type().Id("plain").Id(holder.Name),
		Id("wire").Op(":=").Struct(shadows...).Values(Dict{Id("plain"): Parens(Op("*").Id("plain")).Call(Id("v"))}),
		ifUnmarshalFails(Op("&").Id("wire")).Block(Return(Err())),
		Return(Qual("errors", "Join").Call(decodes...)),
	).Line()
}

// constantKind declares a type with one value, so that no caller can set a kind wrongly.
func constantKind(file *File, variant *ir.Type) {
	name := kindType(variant)
	value := literal(variant.Tag.Value)
	file.Type().Id(name).Struct().Line()
	file.Func().Params(Id(name)).Id("String").Params().String().Block(Return(value)).Line()
	file.Func().Params(Id("k").Id(name)).Id("MarshalText").Params().Params(Index().Byte(), Error()).Block(
		Return(Index().Byte().Call(Id("k").Dot("String").Call()), Nil()),
	).Line()
	file.Func().Params(Id("k").Id(name)).Id("UnmarshalText").Params(Id("text").Index().Byte()).Error().Block(
		Return(Id("expectKind").Call(Id("k").Dot("String").Call(), Id("text"))),
	).Line()
}
