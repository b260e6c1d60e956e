// Command gen turns the files in schema into Go code, self-contained schemas
// and reference pages, and holds them to the last release. Run it from the root of the module.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/gophermcp/gopher-mcp/gen/internal/contract"
	"github.com/gophermcp/gopher-mcp/gen/internal/emit"
	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
	"github.com/gophermcp/gopher-mcp/gen/internal/lower"
	"github.com/gophermcp/gopher-mcp/gen/internal/write"
	"github.com/gophermcp/gopher-mcp/schema"
)

func main() {
	isCheck := flag.Bool("check", false, "write nothing, and fail if the output is out of date or breaks the last release")
	isRelease := flag.Bool("release", false, "check, and then make these schemas the last release")
	flag.Parse()

	action := generate
	switch {
	case *isRelease:
		action = release
	case *isCheck:
		action = check
	}
	api, err := read(schema.FS)
	if err == nil {
		err = action(".", api)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func read(source fs.FS) (*ir.API, error) {
	set, err := load.Load(source)
	if err != nil {
		return nil, err
	}
	api, err := lower.Lower(set)
	if err != nil {
		return nil, err
	}
	return api, lower.CheckExamples(set, api)
}

func generate(root string, api *ir.API) error {
	files, err := emit.All(api)
	if err != nil {
		return err
	}
	return write.Sync(root, emit.Folders, files)
}

func check(root string, api *ir.API) error {
	files, err := emit.All(api)
	if err != nil {
		return err
	}
	return errors.Join(write.Check(root, emit.Folders, files), contract.Check(os.DirFS(root), contract.Of(api)))
}

func release(root string, api *ir.API) error {
	if err := check(root, api); err != nil {
		return err
	}
	return write.Sync(root, nil, contract.Renewed(contract.Of(api)))
}
