package lower

import (
	"go/token"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
)

const discriminator = "kind"

func (l *lowerer) object(t *ir.Type, schema *load.Node) {
	if values := schema.Get("additionalProperties"); values != nil && values.Shape == load.Object {
		l.keyed(t, schema, values)
		return
	}
	t.Kind = ir.Struct
	var properties, required []*load.Node
	for _, keyword := range schema.Members() { // fields keep the order in which they are written
		switch keyword.Key {
		case "properties":
			for _, property := range keyword.Members() {
				properties = append(properties, l.property(t, property, isRequired(schema, property.Key)))
			}
		case "allOf":
			for _, ref := range keyword.Members() {
				group := l.group(t, ref)
				properties = append(properties, group.Get("properties").Members()...)
				required = append(required, group.Get("required").Members()...)
			}
		}
	}
	for _, name := range schema.Get("required").Members() {
		if schema.Get("properties").Get(name.Text()) == nil {
			l.fail(name, "%q is required but is not a property", name.Text())
		}
	}
	l.checkFieldNames(t, schema)

	if at := slices.IndexFunc(properties, func(p *load.Node) bool { return p.Key == discriminator }); at > 0 {
		properties = slices.Concat(properties[at:at+1], properties[:at], properties[at+1:])
	}
	t.Schema = with(without(t.Schema, "allOf", "unevaluatedProperties"), object(properties...).Named("properties"))
	if required = slices.Concat(schema.Get("required").Members(), required); len(required) > 0 {
		t.Schema = with(t.Schema, array(required...).Named("required"))
	}
	if closed := schema.Get("unevaluatedProperties"); closed != nil || schema.Get("allOf") != nil {
		if closed.Text() != "false" || schema.Get("additionalProperties") != nil {
			l.fail(schema, "an object with field groups is closed by unevaluatedProperties: false, and by nothing else")
		}
		t.Schema = with(t.Schema, scalar("additionalProperties", false))
	}
}

func (l *lowerer) keyed(t *ir.Type, schema, values *load.Node) {
	if values.Get("$ref") == nil || schema.Get("properties") != nil || schema.Get("allOf") != nil {
		l.fail(values, "additionalProperties is a boolean, or a reference in an object without properties")
	}
	t.Kind, t.Elem = ir.Keyed, l.schema(values, false)
	if t.Elem.Union() != nil {
		l.fail(values, "the members of a keyed object cannot be unions")
	}
	t.Schema = with(t.Schema, t.Elem.Schema.Named("additionalProperties"))
}

// group embeds a field group in t and returns the group's schema.
func (l *lowerer) group(t *ir.Type, ref *load.Node) *load.Node {
	group := l.schema(ref, false)
	nested := func(f ir.Field) bool { return f.Presence == ir.EmbeddedFields || f.Type.Union() != nil }
	if group.Kind != ir.Struct || group.Tag != nil || group.Schema.Get("additionalProperties") != nil || slices.ContainsFunc(group.Fields, nested) {
		l.fail(ref, "a field group is an object without a kind, groups, unions or additionalProperties")
		return nil
	}
	t.Fields = append(t.Fields, ir.Field{GoName: group.Name, Type: group, Presence: ir.EmbeddedFields})
	return group.Schema
}

// property adds a field, or the discriminator, to t and returns its self-contained schema.
func (l *lowerer) property(t *ir.Type, property *load.Node, required bool) *load.Node {
	field := ir.Field{Name: property.Key, GoName: goName(property.Key), Type: l.schema(property, false)}
	field.Schema = with(field.Type.Schema, property.Get("description"), property.Get("default")).Named(property.Key)
	field.Doc, field.Default = field.Schema.Get("description").Text(), field.Schema.Get("default")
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
	if field.Default != nil && (required || field.Type.Kind == ir.Instant || !accepts(field.Schema, field.Default.Value)) {
		l.fail(field.Default, "a default must be a valid scalar, not an instant, on an optional property")
	}
	field.Presence = presence(field, required)
	t.Fields = append(t.Fields, field)
	return field.Schema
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

func isRequired(schema *load.Node, name string) bool {
	return slices.ContainsFunc(schema.Get("required").Members(), func(n *load.Node) bool { return n.Text() == name })
}

func (l *lowerer) checkFieldNames(t *ir.Type, schema *load.Node) {
	taken := map[string]bool{goName(discriminator): t.Tag != nil}
	for _, field := range t.Fields {
		if field.Presence == ir.EmbeddedFields {
			taken[field.GoName] = true
		}
	}
	for _, field := range t.AllFields() {
		if taken[field.GoName] || !isGoName(field.GoName) || !token.IsIdentifier("_"+field.Name) {
			l.fail(schema, "the property %q needs a Go name of its own, and only letters, digits and underscores; it has %q", field.Name, field.GoName)
		}
		taken[field.GoName] = true
	}
}
