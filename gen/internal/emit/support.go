package emit

import (
	_ "embed"

	. "github.com/dave/jennifer/jen"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

// The part of the model package that no schema affects. It is copied in,
// not imported, so that the package needs only the standard library.
var (
	//go:embed support/support.go.txt
	support string
	//go:embed support/support_test.go.txt
	testSupport string
)

func addSupport(files Files) {
	files["generated/model/support.go"] = []byte("// " + header + "\n\n" + support)
	files["generated/model/support_test.go"] = []byte("// " + header + "\n\n" + testSupport)
}

func modelExamples(api *ir.API) *File {
	file := newFile(modelPackage, "model", "")
	file.Func().Id("TestExamples").Params(Id("t").Op("*").Qual("testing", "T")).BlockFunc(func(body *Group) {
		for _, source := range api.Files {
			decode := Id("unmarshal").Types(goType(source.Type))
			if source.Type.Kind == ir.Union {
				decode = Id(decoder(source.Type))
			}
			if source.HasExamples {
				body.Id("checkExamples").Call(Id("t"), Lit(source.Path), decode)
			}
		}
	})
	return file
}
