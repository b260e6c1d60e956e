// Command gen turns the files in schema into Go code, self-contained schemas
// and reference pages. Run it from the root of the module.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/gophermcp/gopher-mcp/gen/internal/emit"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
	"github.com/gophermcp/gopher-mcp/gen/internal/lower"
	"github.com/gophermcp/gopher-mcp/gen/internal/write"
	"github.com/gophermcp/gopher-mcp/schema"
)

// The compiler looks for a profile beside the main package, which is generated. So the original is kept elsewhere.
const (
	profileSource = "impl/default.pgo"
	profileCopy   = "generated/cmd/gopher-mcp/default.pgo"
)

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the output is out of date")
	flag.Parse()

	finish := write.Sync
	if *check {
		finish = write.Check
	}
	files, err := output(os.DirFS("."))
	if err == nil {
		err = finish(".", emit.Folders, files)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// output returns every generated file of the module at root.
func output(root fs.FS) (emit.Files, error) {
	files, err := generate(schema.FS)
	if err != nil {
		return nil, err
	}
	profile, err := fs.ReadFile(root, profileSource)
	if errors.Is(err, fs.ErrNotExist) {
		return files, nil
	}
	files[profileCopy] = profile
	return files, err
}

func generate(source fs.FS) (emit.Files, error) {
	set, err := load.Load(source)
	if err != nil {
		return nil, err
	}
	api, err := lower.Lower(set)
	if err != nil {
		return nil, err
	}
	return emit.All(api)
}
