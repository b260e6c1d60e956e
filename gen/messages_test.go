package main

import (
	"strings"
	"testing"
)

// One mistake gives one line, which names the place and the cause.
func TestMessages(t *testing.T) {
	const (
		tea      = "shop/tea.json"
		examples = "examples/shop/result.json"
		name     = `"name": { "type": "string",`
		example  = `{ "kind": "error" }`
	)
	for _, c := range []struct{ file, old, replacement, want string }{
		{tea, name, `"name": { "type" "string",`, "schema/shop/tea.json:8:22: invalid JSON: invalid character"},
		{tea, "false\n}", "false\n", "invalid JSON: unexpected end of JSON input"},
		{tea, name, `"name": { "type": "int",`, `#/properties/name/type: "int" is not one of [array boolean integer`},
		{tea, name, `"name": { "type": ["int", "null"],`, `#/properties/name/type/0: "int" is not one of [array`},
		{tea, name, `"name": { "type": "integer", "minimum": 5, "maximum": 4,`, "both minimum 5 and maximum 4"},
		{tea, name, `"name": { "type": "number", "exclusiveMinimum": 4, "maximum": 4,`, "both exclusiveMinimum 4"},
		{tea, name, `"name": { "type": "string", "minLength": 2, "maxLength": 1,`, "both minLength 2 and maxLength 1"},
		{tea, `"loose"`, `"count"`, `"count" clashes with the property "count" of the field group shop/stock.json`},
		{tea, `"loose": {`, `"loose": { "x-level": "high",`, `/loose/x-level: "high" is not a level`},
		{tea, name, name + `"x-level": "extended",`, "/name: a member with x-level must be optional"},
		{examples, example, `{"kind": "tea", "count": 1}`, "#/valid/0: missing property 'name'"},
		{examples, example, `{"kind": "tea", "name": "a", "note": "b"}`, "#/valid/0: missing property 'count'"},
		{examples, example, `{"name": "a", "count": 1}`, "#/valid/0: missing property 'kind'"},
		{examples, example, `{"kind": "milk"}`, `#/valid/0/kind: "milk" is not one of [tea error]`},
		{examples, example, `{"kind": "tea", "name": "a", "count": 1, "x": 1}`, "#/valid/0/x: the schema has no such"},
		{"tools/order_tea.json", `"json"`, `"json_each"`, "#/text: json_each is the style of every batch"},
		{"shop/order.json", `"required"`, `"additionalProperties": false, "required"`, "unknown arguments are ignored"},
		{"tools/order_tea.json", `"json"`, `"prose"`, "#/text: the text block's style is json, json_each or plain"},
	} {
		_, err := emitted(edited(t, c.file, c.old, c.replacement))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one line with %s\n got %v", c.want, err)
		}
	}
}

func TestCommentStaysInTheSourceAndDeprecationIsPassedOn(t *testing.T) {
	marked := `"grade": { "$comment": "For maintainers.", "deprecated": true,`
	files, err := emitted(edited(t, "shop/tea.json", `"grade": {`, marked))
	if err != nil {
		t.Fatal(err)
	}
	for path, content := range files {
		if strings.Contains(string(content), "For maintainers.") {
			t.Errorf("%s has the comment", path)
		}
	}
	for path, want := range map[string]string{
		"generated/model/types.go":   "// Deprecated:",
		"generated/spec/bundle.json": `"deprecated": true`,
		"docs/reference/types.md":    "optional, deprecated",
	} {
		if !strings.Contains(string(files[path]), want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}
