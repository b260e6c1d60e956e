package lower

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

var scalars = map[string]ir.Kind{
	"string":  ir.String,
	"integer": ir.Integer,
	"number":  ir.Number,
	"boolean": ir.Boolean,
}

func (l *lowerer) schema(schema *load.Node, isDefinition bool) *ir.Type {
	form, nullable := form(schema)
	l.checkKeywords(schema, form, isDefinition)
	l.checkBounds(schema)
	if form == "$ref" {
		return l.reference(schema.Get("$ref"))
	}
	t := &ir.Type{
		Doc:        fullText(schema.Get("description")),
		Deprecated: schema.Get("deprecated").Text() == "true",
		Nullable:   nullable,
		Schema:     without(schema, "$schema", "$id", "$defs"),
	}
	scalar, isScalar := scalars[form]
	switch {
	case form == "oneOf":
		l.union(t, schema)
	case form == "object":
		l.object(t, schema)
	case form == "array":
		l.array(t, schema)
	case !isScalar:
		return l.fail(schema, "a schema needs $ref, oneOf, or one type, which may be paired with null")
	case schema.Get("enum") != nil:
		l.enum(t, schema, scalar)
	case schema.Get("format") != nil:
		t.Kind = ir.Instant
	default:
		t.Kind = scalar
	}
	if t.Kind >= ir.Enum {
		l.declare(t, schema, isDefinition)
	}
	return t
}

func (l *lowerer) array(t *ir.Type, schema *load.Node) {
	items := schema.Get("items")
	if items == nil {
		l.fail(schema, "an array needs items")
		return
	}
	t.Kind = ir.Array
	t.Elem = l.schema(items, false)
	if t.Elem.Nullable || t.Elem.Kind == ir.Array {
		l.fail(items, "items cannot be null or arrays")
	}
	t.Schema = with(t.Schema, t.Elem.Schema.Named("items"))
}

func (l *lowerer) enum(t *ir.Type, schema *load.Node, underlying ir.Kind) {
	t.Kind = ir.Enum
	t.Elem = &ir.Type{Kind: underlying}
	l.checkEnumLevels(schema)
	t.Schema = without(t.Schema, "x-names")
	values := schema.Get("enum").Members()
	names := schema.Get("x-names").Members()
	if underlying == ir.Integer && len(names) != len(values) {
		l.fail(schema, "an integer enum needs x-names, with one name for each value")
		return
	}
	for i, value := range values {
		name := goName(value.Text())
		if underlying == ir.Integer {
			name = names[i].Text()
		}
		_, isString := value.Value.(string)
		if value.Value == nil || isString != (underlying == ir.String) {
			l.fail(value, "the value is not of the enum's type")
		}
		constant := ir.Constant{Name: schema.Get("title").Text() + name, Value: value, Level: valueLevel(schema, value)}
		l.claim(constant.Name, value)
		t.Constants = append(t.Constants, constant)
	}
}

func (l *lowerer) union(t *ir.Type, schema *load.Node) {
	t.Kind = ir.Union
	l.claim("Unmarshal"+schema.Get("title").Text(), schema)
	var branches []*load.Node
	for _, branch := range schema.Get("oneOf").Members() {
		variant := l.schema(branch, false)
		sameKind := func(other *ir.Type) bool { return other.Tag.Name == variant.Tag.Name }
		switch {
		case variant.Tag == nil || variant.Nullable:
			l.fail(branch, "a variant must be an object with a required, constant kind")
		case slices.ContainsFunc(t.Variants, sameKind):
			l.fail(branch, "two variants have the kind %q", variant.Tag.Value.Text())
		default:
			t.Variants = append(t.Variants, variant)
			t.VariantLevels = append(t.VariantLevels, level(branch.Get("x-level")))
			variant.Unions = append(variant.Unions, t)
			branches = append(branches, with(variant.Schema, branch.Get("x-level")))
		}
	}
	// Hosts reject a whole tool list if an output schema does not say that it is an object.
	t.Schema = with(without(t.Schema, "oneOf"), scalar("type", "object"), array(branches...).Named("oneOf"))
}
