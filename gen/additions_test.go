package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
	"github.com/gophermcp/gopher-mcp/schema"
)

// outputSchemas returns the output schema of each tool in a published list.
func outputSchemas(list string) map[string]string {
	schemas := map[string]string{}
	for _, tool := range decode[struct {
		Tools []struct {
			Name         string
			OutputSchema json.RawMessage
		}
	}](published()["generated/spec/"+list]).Tools {
		schemas[tool.Name] = string(tool.OutputSchema)
	}
	return schemas
}

// fromLaterVersion gives every object a new member, and every code and list of warnings a new value.
func fromLaterVersion(value any) any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			fromLaterVersion(item)
		}
	case map[string]any:
		for _, member := range value {
			fromLaterVersion(member)
		}
		value["added_later"] = true
		if value["code"] != nil {
			value["code"] = "ADDED_LATER"
		}
		if value["cached"] != nil {
			value["warnings"] = []any{"added_later"}
		}
	}
	return value
}

func TestConsumersAcceptRemarksAndAdditionsWhichTheStrictListRefuses(t *testing.T) {
	bundle := decode[map[string]any](published()["generated/spec/bundle.json"])
	delete(bundle, "anyOf")
	lists := map[string]map[string]string{}
	for _, list := range []string{"tools.core.json", "tools.standard.json", "tools.json"} {
		lists[list] = outputSchemas(list)
	}
	for tool, strictSchema := range outputSchemas("tools.strict.json") {
		manifest := decode[struct{ Output string }](must(schema.FS.ReadFile("tools/" + tool + ".json")))
		output := strings.TrimPrefix(manifest.Output, "../")
		strict := must(validate.Compile(strictSchema))

		var results []any
		for i, result := range decode[struct{ Valid []map[string]any }](must(schema.FS.ReadFile("examples/" + output))).Valid {
			result["ignored_arguments"] = []any{"colour"}
			if problems := validate.Against(strict, result); problems != nil {
				t.Errorf("%s: the strict list refuses example %d with a remark: %v", tool, i, problems)
			}
			results = append(results, fromLaterVersion(result))
			if validate.Against(strict, result) == nil {
				t.Errorf("%s: the strict list accepts example %d with stray members", tool, i)
			}
		}

		bundle["$ref"] = "#/$defs/" + titleOf(published(), output)
		offered := map[string]string{
			output:        string(published()["generated/spec/"+output]),
			"bundle.json": string(must(json.Marshal(bundle))),
		}
		for list, schemas := range lists {
			if schemas[tool] != "" {
				offered[list] = schemas[tool]
			}
		}
		for name, text := range offered {
			consumer := must(validate.Compile(text))
			for i, result := range results {
				if problems := validate.Against(consumer, result); problems != nil {
					t.Errorf("%s: %s refuses example %d from a later version: %v", tool, name, i, problems)
				}
			}
		}
	}
}
