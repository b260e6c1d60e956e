package main

import (
	"strings"
	"testing"
)

// edit replaces the first old in a file of the small schema set.
type edit struct{ file, old, replacement string }

func property(schema string) edit {
	return edit{"shop/tea.json", `"name": { "type": "string", "description": "Required." }`, `"name": ` + schema}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		edit
		want string
	}{
		{
			property(`{"anyOf": [{"type": "string"}], "description": "x"}`),
			"tea.json#/properties/name/anyOf: the keyword anyOf is not supported",
		},
		{
			property(`{"type": "string", "not": {}, "description": "x"}`),
			"tea.json#/properties/name/not: the keyword not is not supported",
		},
		{
			property(`{"type": "string", "if": {}, "description": "x"}`),
			"tea.json#/properties/name/if: the keyword if is not supported",
		},
		{
			property(`{"type": "array", "prefixItems": [{}], "description": "x"}`),
			"tea.json#/properties/name/prefixItems: the keyword prefixItems",
		},
		{
			property(`{"type": "string", "minimum": 1, "description": "x"}`),
			"tea.json#/properties/name/minimum: the keyword minimum",
		},
		{property(`{"type": "array", "description": "x"}`), "tea.json#/properties/name: an array needs items"},
		{
			property(`{"type": "array", "items": {"type": ["string", "null"]}, "description": "x"}`),
			"tea.json#/properties/name/items: items cannot be null",
		},
		{
			property(`{"type": ["string", "integer"], "description": "x"}`),
			"tea.json#/properties/name: a schema needs $ref, oneOf, or one type",
		},
		{property(`{"type": "string"}`), "tea.json#/properties/name: a description is required"},
		{
			property(`{"type": "object", "description": "x"}`),
			"tea.json#/properties/name: objects, enums and unions must be named",
		},
		{
			property(`{"type": "string", "format": "uri", "description": "x"}`),
			"tea.json#/properties/name/format: the only format supported",
		},
		{
			property(`{"type": "string", "pattern": "(?i)a", "description": "x"}`),
			"tea.json#/properties/name/pattern: the pattern must mean the same",
		},
		{
			property(`{"type": "string", "minLength": -1, "description": "x"}`),
			"tea.json#/properties/name/minLength: must be at least 0",
		},
		{
			property(`{"$ref": "https://example.org/a.json"}`),
			"tea.json#/properties/name/$ref: references must be relative",
		},
		{property(`{"$ref": "gone.json"}`), `tea.json#/properties/name/$ref: "gone.json" is not a schema file`},
		{property(`{"$ref": "tea.json"}`), "recursive references are not supported"},
		{property(`{"$ref": "../settings/kettle.json"}`), "tea.json#/properties/name/$ref: settings and wire types"},
		{property(`{"type": "string", "type": "string"}`), `tea.json#/properties/name: "type" is written twice`},
		{
			edit{"shop/tea.json", `"required"`, `"patternProperties": {}, "required"`},
			"tea.json#/patternProperties: the keyword patternProperties",
		},
		{
			edit{"shop/tea.json", `"title"`, `"$id": "other.json", "title"`},
			"tea.json#/$id: $id must be the name of the file",
		},
		{edit{"shop/tea.json", "2020-12", "2019-09"}, "tea.json#: $schema must be"},
		{edit{"shop/tea.json", `"Tea"`, `"tea"`}, `tea.json#: "tea" must be an exported Go name`},
		{edit{"shop/tea.json", `"Tea"`, `"None"`}, "the name None is taken by shop/none.json"},
		{edit{"shop/tea.json", `"Tea"`, `"Instant"`}, "tea.json#: the name Instant is reserved"},
		{
			edit{"shop/tea.json", `"kind", "name"`, `"kind", "nam"`},
			`tea.json#/required/1: "nam" is required but is not a property`,
		},
		{
			edit{"shop/tea.json", "unevaluatedProperties", "additionalProperties"},
			"tea.json#: an object with field groups is closed by unevaluated",
		},
		{
			edit{"shop/tea.json", "stock.json", "none.json"},
			"tea.json#/allOf/0: a field group is an object without a kind",
		},
		{
			edit{"shop/tea.json", `"boolean"`, `"boolean", "default": true`},
			"tea.json#/properties/loose/default: only settings and the arguments",
		},
		{edit{"shop/none.json", `"error"`, `"tea"`}, `result.json#/oneOf/1: two variants have the kind "tea"`},
		{
			edit{"shop/result.json", "none.json", "order.json"},
			"result.json#/oneOf/1: a variant must be an object with a required",
		},
		{edit{"shop/result.json", `"Fine", `, ""}, "result.json#/$defs/grade: an integer enum needs x-names"},
		{
			edit{"shop/shelves.json", "shelf.json", "result.json"},
			"shelves.json#/additionalProperties: the members of a keyed object",
		},
		{
			edit{"shop/order.json", `"default": 2`, `"default": 0`},
			"order.json#/properties/cups/default: a default must be a valid scalar",
		},
		{
			edit{"shop/order.json", `"type": "string"`, `"type": ["string", "null"]`},
			"order_tea.json#/input: an input is an object of scalars",
		},
		{
			edit{"tools/order_tea.json", "openWorldHint", "worldHint"},
			"order_tea.json#/hints: openWorldHint is required",
		},
		{edit{"tools/order_tea.json", "order_tea", "tea"}, "order_tea.json#/name: a tool has the name of its file"},
		{
			edit{"tools/order_tea.json", "Orders tea.", strings.Repeat("x", 1025)},
			"order_tea.json#/description: a description has at most",
		},
		{
			edit{"settings/settings.json", `["kettle"]`, "[]"},
			"settings.json#/properties/kettle: a section is a required object",
		},
		{
			edit{"shop/none.json", `"error"`, `"none"`},
			"order_tea.json#/output: an output is a union with the kind error",
		},
		{edit{"shop/tea.json", `"Tea"`, `"KindError"`}, "the name KindError is reserved"},
		{edit{"shop/none.json", `"error"`, `"TEA"`}, "the name KindOfTea is taken by shop/none.json"},
		{edit{"shop/tea.json", `"Tea"`, `"UnmarshalResult"`}, "the name UnmarshalResult is taken"},
		{
			edit{"shop/tea.json", `"loose"`, `"stock"`},
			`the property "stock" clashes with the field group shop/stock.json`,
		},
		{edit{"shop/tea.json", `"loose"`, `"a,b"`}, `the property "a,b" must start with a letter, and have only`},
		{
			edit{"examples/shop/result.json", `"coffee"`, `"error"`},
			"examples/shop/result.json#/invalid/0: the schema accepts this invalid ",
		},
	} {
		_, err := emitted(edited(t, c.file, c.old, c.replacement))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %s\n got %v", c.want, err)
		}
	}
}
