// Package contract lists what the schemas promise, and finds the promises of the last release that they break.
package contract

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// A Contract holds each place under its name. Descriptions and the order of members are no part of it.
type Contract map[string]Place

// A Place is one thing that a program can rely on. Its name has one of these forms:
//
//	gopher_fetch                 a tool
//	GOPHER_TIMEOUT_SECONDS       a setting
//	GopherMenu                   a type
//	GopherMenu.items             a member or an argument
//	GopherMenu.items[]           the items of a list
//	Code=DNS_ERROR               a value of an enum, or a kind of a union
type Place struct {
	// Level is the lowest that has the place.
	Level string `json:"level"`
	// In says that we read what others wrote there, and Out that they read what we wrote.
	In  bool `json:"in,omitzero"`
	Out bool `json:"out,omitzero"`

	Type     string `json:"type,omitzero"`
	Required bool   `json:"required,omitzero"`
	// Rules holds the other keywords that bind, such as maximum and default.
	Rules map[string]json.RawMessage `json:"rules,omitzero"`
}

// A use is how a place is reached.
type use struct {
	level   ir.Level
	in, out bool
}

func (u use) from(level ir.Level) use {
	u.level = max(u.level, level)
	return u
}

// Of lists the places of an API.
func Of(api *ir.API) Contract {
	c := Contract{}
	for _, tool := range api.Tools {
		c.addTool(tool)
	}
	if api.Remarks != nil {
		c.addType(api.Remarks, use{level: ir.Core, out: true})
	}
	for _, variable := range api.Variables {
		c.addValue(variable.Name, variable.Field.Type, variable.Field.Schema, false, use{level: ir.Extended, in: true})
	}
	// What no tool has is a stored record, or something that a command prints.
	for _, t := range api.Model {
		_, isListed := c[t.Name]
		if !isListed && !isFieldGroup(api, t) {
			c.addType(t, use{level: ir.Extended, in: strings.HasPrefix(t.Source, "stores/"), out: true})
		}
	}
	return c
}

// A field group is not on the wire: its members are listed in each object that has them.
func isFieldGroup(api *ir.API, t *ir.Type) bool {
	embeds := func(field ir.Field) bool { return field.Presence == ir.EmbeddedFields && field.Type == t }
	return slices.ContainsFunc(api.Model, func(holder *ir.Type) bool { return slices.ContainsFunc(holder.Fields, embeds) })
}

func (c Contract) addTool(tool ir.Tool) {
	c.add(tool.Name, use{level: tool.Level}, Place{
		Type: tool.Input.Name + " to " + tool.Output.Name,
		Rules: map[string]json.RawMessage{
			"text":            strconv.AppendQuote(nil, string(tool.Text)),
			"readOnlyHint":    strconv.AppendBool(nil, tool.ReadOnly),
			"destructiveHint": strconv.AppendBool(nil, tool.Destructive),
			"idempotentHint":  strconv.AppendBool(nil, tool.Idempotent),
			"openWorldHint":   strconv.AppendBool(nil, tool.OpenWorld),
		},
	})
	c.addType(tool.Input, use{level: tool.Level, in: true})
	c.addType(tool.Output, use{level: tool.Level, out: true})
}

func (c Contract) addType(t *ir.Type, u use) {
	c.add(t.Name, u, Place{})
	for _, field := range t.AllFields() {
		isRequired := t.Schema.Get("required").Holds(field.Name)
		c.addValue(t.Name+"."+field.Name, field.Type, field.Schema, isRequired, u.from(field.Level))
	}
	for _, constant := range t.Constants {
		c.add(t.Name+"="+constant.Value.Text(), u.from(constant.Level), Place{})
	}
	for i, variant := range t.Variants {
		reached := u.from(t.VariantLevels[i])
		c.add(t.Name+"="+variant.Tag.Value.Text(), reached, Place{Type: variant.Name})
		c.addType(variant, reached)
	}
	if t.Kind == ir.Keyed {
		c.addValue(t.Name+"[]", t.Elem, t.Elem.Schema, false, u)
	}
}

func (c Contract) addValue(name string, t *ir.Type, schema *load.Node, isRequired bool, u use) {
	c.add(name, u, Place{Type: typeName(t), Required: isRequired, Rules: rulesOf(schema)})
	if t.Kind == ir.Array {
		c.addValue(name+"[]", t.Elem, t.Elem.Schema, false, u)
	} else if t.Name != "" {
		c.addType(t, u)
	}
}

// add records a place. One that is reached in several ways has the lowest of their levels, and all their directions.
func (c Contract) add(name string, u use, place Place) {
	earlier, isListed := c[name]
	if isListed {
		u.level = min(u.level, earlier.level())
	}
	place.Level = u.level.String()
	place.In = u.in || earlier.In
	place.Out = u.out || earlier.Out
	c[name] = place
}

func (p Place) level() ir.Level { return ir.Level(slices.Index(ir.LevelNames, p.Level)) }

var unnamedTypes = map[ir.Kind]string{
	ir.String:  "string",
	ir.Integer: "integer",
	ir.Number:  "number",
	ir.Boolean: "boolean",
	ir.Instant: "date-time",
	ir.Array:   "array",
}

func typeName(t *ir.Type) string {
	name := t.Name + unnamedTypes[t.Kind]
	if t.Nullable {
		return name + " or null"
	}
	return name
}

func rulesOf(schema *load.Node) map[string]json.RawMessage {
	var rules map[string]json.RawMessage
	for _, keyword := range slices.Concat(lowerBounds, upperBounds, forms, []string{"default", "writeOnly", "x-absent"}) {
		if value := schema.Get(keyword); value != nil {
			if rules == nil {
				rules = map[string]json.RawMessage{}
			}
			rules[keyword] = json.RawMessage(value.JSON())
		}
	}
	return rules
}

// Encode writes the contract as one JSON object, with a line for each place.
func (c Contract) Encode() []byte {
	var lines [][]byte
	for _, name := range slices.Sorted(maps.Keys(c)) {
		place, _ := json.Marshal(c[name]) // the rules were parsed as JSON
		lines = append(lines, slices.Concat([]byte(strconv.Quote(name)+": "), place))
	}
	return slices.Concat([]byte("{\n"), bytes.Join(lines, []byte(",\n")), []byte("\n}\n"))
}
