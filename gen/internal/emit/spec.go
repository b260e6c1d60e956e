package emit

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

func specPackage() *File {
	file := newFile(module+"/generated/spec", "spec", "Package spec embeds the language-neutral form of the contract.")
	file.Comment("FS holds tools.json, the tool list as advertised, and a self-contained copy of each schema.")
	file.Comment("//")
	file.Comment("//go:embed tools.json */*.json")
	file.Var().Id("FS").Qual("embed", "FS")
	return file
}

type toolList struct {
	Tools []listedTool `json:"tools"`
}

type listedTool struct {
	Name         string          `json:"name"`
	Title        string          `json:"title"`
	Description  string          `json:"description"`
	Annotations  hints           `json:"annotations"`
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema"`
}

type hints struct {
	ReadOnly    bool `json:"readOnlyHint"`
	Destructive bool `json:"destructiveHint"`
	Idempotent  bool `json:"idempotentHint"`
	OpenWorld   bool `json:"openWorldHint"`
}

func addSpec(files Files, api *ir.API) error {
	var problems []error
	add := func(path string, value any) {
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		problems = append(problems, encoder.Encode(value))
		files["generated/spec/"+path] = out.Bytes()
	}

	var list toolList
	for _, t := range api.Tools {
		list.Tools = append(list.Tools, listedTool{
			t.Name, t.Title, t.Description, hints{t.ReadOnly, t.Destructive, t.Idempotent, t.OpenWorld},
			json.RawMessage(t.InputSchema.JSON()), json.RawMessage(t.OutputSchema.JSON()),
		})
	}
	add("tools.json", list)

	dialect := []*load.Node{{Key: "$schema", Value: load.Dialect}}
	for _, file := range api.Files {
		schema := load.Node{Shape: load.Object, Children: slices.Concat(dialect, file.Type.Schema.Children)}
		add(file.Path, json.RawMessage(schema.JSON()))
	}
	return errors.Join(problems...)
}
