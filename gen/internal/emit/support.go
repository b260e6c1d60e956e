package emit

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

// support is the part of the model package that no schema affects. It is copied in,
// not imported, so that the package needs only the standard library.
//
//go:embed support
var support embed.FS

func addSupport(files Files) error {
	return fs.WalkDir(support, "support", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := support.ReadFile(name)
		copied := path.Join("generated/model", strings.TrimSuffix(entry.Name(), ".txt"))
		files[copied] = append([]byte("// "+header+"\n\n"), source...)
		return err
	})
}

// modelTests lists the examples and the objects for the tests among the support files.
func modelTests(api *ir.API) *File {
	file := newFile(modelPackage, "model", "")
	file.Func().Id("TestExamples").Params(Id("t").Op("*").Qual("testing", "T")).BlockFunc(func(body *Group) {
		for _, source := range api.Files {
			decode := Id("unmarshal").Types(goType(source.Type))
			if source.Type.Kind == ir.Union {
				decode = Id(decoder(source.Type))
			}
			if source.HasExamples {
				isInput := slices.ContainsFunc(api.Tools, func(tool ir.Tool) bool { return tool.Input == source.Type })
				body.Id("checkExamples").Call(Id("t"), Lit(source.Path), Lit(isInput), decode)
			}
		}
	})

	file.Comment("objects returns a new zero value of each object.")
	objects := Index().Id("Value").CustomFunc(valuesInLines, func(list *Group) {
		for _, t := range api.Model {
			if t.Kind == ir.Struct || t.Kind == ir.Keyed {
				list.New(Id(t.Name))
			}
		}
	})
	file.Func().Id("objects").Params().Index().Id("Value").Block(Return(objects))
	return file
}
