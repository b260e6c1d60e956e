package lower

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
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
	required = slices.Concat(schema.Get("required").Members(), required)
	if len(required) > 0 {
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
	t.Kind = ir.Keyed
	t.Elem = l.schema(values, false)
	if t.Elem.Union() != nil {
		l.fail(values, "the members of a keyed object cannot be unions")
	}
	t.Schema = with(t.Schema, t.Elem.Schema.Named("additionalProperties"))
}

// group embeds a field group in t and returns the group's schema.
func (l *lowerer) group(t *ir.Type, ref *load.Node) *load.Node {
	group := l.schema(ref, false)
	nested := func(f ir.Field) bool { return f.Presence == ir.EmbeddedFields || f.Type.Union() != nil }
	isOpenObject := group.Kind == ir.Struct && group.Schema.Get("additionalProperties") == nil
	if !isOpenObject || group.Tag != nil || slices.ContainsFunc(group.Fields, nested) {
		l.fail(ref, "a field group is an object without a kind, groups, unions or additionalProperties")
		return nil
	}
	t.Fields = append(t.Fields, ir.Field{GoName: group.Name, Type: group, Presence: ir.EmbeddedFields})
	return group.Schema
}

func isRequired(schema *load.Node, name string) bool { return schema.Get("required").Holds(name) }

func (l *lowerer) checkFieldNames(t *ir.Type, schema *load.Node) {
	owners := map[string]string{} // what has each Go name
	if t.Tag != nil {
		owners[goName(discriminator)] = "the kind"
	}
	claim := func(field ir.Field, description string) {
		at := cmp.Or(schema.Get("properties").Get(field.Name), schema)
		switch owner := owners[field.GoName]; {
		case !isGoName(field.GoName) || !token.IsIdentifier("_"+field.Name):
			l.fail(at, "%s must start with a letter, and have only letters, digits and underscores", description)
		case owner != "":
			l.fail(at, "%s clashes with %s: both are %s in Go", description, owner, field.GoName)
		}
		owners[field.GoName] = description
	}
	for _, group := range t.Fields {
		if group.Presence != ir.EmbeddedFields {
			continue
		}
		claim(group, "the field group "+group.Type.Source)
		for _, field := range group.Type.Fields {
			claim(field, fmt.Sprintf("the property %q of the field group %s", field.Name, group.Type.Source))
		}
	}
	for _, field := range t.Fields {
		if field.Presence != ir.EmbeddedFields {
			claim(field, fmt.Sprintf("the property %q", field.Name))
		}
	}
}
