// Command gen turns the files in schema into Go code, self-contained schemas
// and reference pages. Run it from the root of the module.
package main

import (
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

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the output is out of date")
	flag.Parse()

	finish := write.Sync
	if *check {
		finish = write.Check
	}
	files, err := generate(schema.FS)
	if err == nil {
		err = finish(".", emit.Folders, files)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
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
