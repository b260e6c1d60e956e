package emit

import (
	"bytes"
	"encoding/json"
	"fmt"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

func specPackage() *File {
	file := newFile(module+"/generated/spec", "spec", "Package spec embeds the language-neutral form of the contract.")
	file.Comment("FS holds the tool lists, the bundle of all types, and a self-contained copy of each schema.")
	file.Comment("//")
	file.Comment("//go:embed *.json */*.json")
	file.Var().Id("FS").Qual("embed", "FS")
	return file
}

func addSpec(files Files, api *ir.API) error {
	for path, document := range api.Spec {
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(document.JSON()+"\n"), "", "  "); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		files["generated/spec/"+path] = indented.Bytes()
	}
	return nil
}
