package lower

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
)

// property adds a field, or the discriminator, to t and returns its self-contained schema.
func (l *lowerer) property(t *ir.Type, property *load.Node, required bool) *load.Node {
	field := ir.Field{Name: property.Key, GoName: goName(property.Key), Type: l.schema(property, false)}
	field.Schema = field.Type.Schema.Named(property.Key)
	for _, annotation := range annotations { // beside a reference, these replace those of its target
		field.Schema = with(field.Schema, property.Get(annotation))
	}
	field.Doc = fullText(field.Schema.Get("description"))
	field.Default = field.Schema.Get("default")
	field.Level = level(field.Schema.Get("x-level"))
	field.Deprecated = field.Schema.Get("deprecated").Text() == "true"
	if required && field.Level > ir.Core {
		l.fail(property, "a member with x-level must be optional, since the levels below do not have it")
	}
	if field.Doc == "" && property.Get("$ref") == nil {
		l.fail(property, "a description is required")
	}
	if kind := property.Get("const"); kind != nil && property.Key == discriminator && required {
		t.Tag = &ir.Constant{Name: goName(kind.Text()), Value: kind}
		if l.names["KindOf"+t.Tag.Name].Text() != kind.Text() { // variants of different unions may share a kind
			l.claim("KindOf"+t.Tag.Name, kind)
		}
		return field.Schema
	}
	canHaveDefault := !required && field.Type.Kind != ir.Instant
	if field.Default != nil && (!canHaveDefault || !accepts(field.Schema, field.Default.Value)) {
		l.fail(field.Default, "a default must be a valid scalar, not an instant, on an optional property")
	}
	field.Presence = presence(field, required)
	field.Absent = absentStrings(field, required)
	t.Fields = append(t.Fields, field)
	return field.Schema
}

// absentStrings returns what hosts and models write for an argument that they mean to leave out.
// In free text a word may be meant as it stands, so there only the schema's x-absent can make it absent.
func absentStrings(field ir.Field, required bool) []string {
	if listed := field.Schema.Get("x-absent"); listed != nil {
		return listed.Texts()
	}
	if field.Type.Kind == ir.String && required {
		return nil // the tool can say better what it needs in place of an empty string
	}
	if field.Type.Kind == ir.String {
		return []string{""}
	}
	return slices.DeleteFunc([]string{"", "null", "none", "undefined"}, field.Schema.Get("enum").Holds)
}

func presence(field ir.Field, required bool) ir.Presence {
	switch t := field.Type; {
	case required && t.Nullable:
		return ir.NilIsNull
	case required, field.Default != nil && zeroIsValid(t):
		return ir.Always
	case t.Nullable:
		return ir.AbsentOrNull
	case zeroIsValid(t):
		return ir.NilIsAbsent
	}
	return ir.ZeroIsAbsent
}

// zeroIsValid reports whether Go's zero value for t is also a value on the wire.
func zeroIsValid(t *ir.Type) bool {
	switch t.Kind {
	case ir.Array, ir.Keyed, ir.Union, ir.Instant:
		return false
	case ir.Boolean, ir.Struct:
		return true
	}
	return accepts(t.Schema, "") || accepts(t.Schema, 0)
}

func accepts(schema *load.Node, value any) bool {
	compiled, err := validate.Compile(schema.JSON())
	return err == nil && validate.Against(compiled, value) == nil
}
