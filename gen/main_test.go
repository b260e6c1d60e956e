package main

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gophermcp/gopher-mcp/gen/internal/emit"
	"github.com/gophermcp/gopher-mcp/gen/internal/write"
	"github.com/gophermcp/gopher-mcp/schema"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func emitted(source fs.FS) (emit.Files, error) {
	api, err := read(source)
	if err != nil {
		return nil, err
	}
	return emit.All(api)
}

// published is what the real schemas give.
var published = sync.OnceValue(func() emit.Files { return must(emitted(schema.FS)) })

// edited returns the small schema set with the first old in file replaced.
func edited(t *testing.T, file, old, replacement string) fstest.MapFS {
	t.Helper()
	source := fstest.MapFS{}
	paths, _ := filepath.Glob("testdata/schema/*/*.json")
	examples, _ := filepath.Glob("testdata/schema/examples/*/*.json")
	for _, path := range append(paths, examples...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source[strings.TrimPrefix(filepath.ToSlash(path), "testdata/schema/")] = &fstest.MapFile{Data: data}
	}
	if !bytes.Contains(source[file].Data, []byte(old)) {
		t.Fatalf("%s does not hold %s", file, old)
	}
	source[file].Data = bytes.Replace(source[file].Data, []byte(old), []byte(replacement), 1)
	return source
}

func TestGolden(t *testing.T) {
	const golden = "testdata/golden.txtar"
	files, err := emitted(os.DirFS("testdata/schema"))
	if err != nil {
		t.Fatal(err)
	}
	var archive txtar.Archive
	for _, path := range slices.Sorted(maps.Keys(files)) {
		isSupport := strings.Contains(path, "support") || strings.Contains(path, "append")
		isOneSchema := strings.HasPrefix(path, "generated/spec/") && strings.Count(path, "/") > 2
		if !isSupport && !isOneSchema {
			archive.Files = append(archive.Files, txtar.File{Name: path, Data: files[path]})
		}
	}
	if *update {
		if err := os.WriteFile(golden, txtar.Format(&archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(golden); !bytes.Equal(txtar.Format(&archive), want) {
		t.Error("the output changed; run go test ./gen -update and review the difference")
	}
}

// Comparing with an earlier run's output also shows that the generator is deterministic.
func TestCommittedOutputIsCurrentAndKeepsTheLastRelease(t *testing.T) {
	if err := check("..", must(read(schema.FS))); err != nil {
		t.Fatal(err)
	}
}

func TestOnePropertyReachesTypeAndOutputSchema(t *testing.T) {
	const added = `"shelf_id": {"type": "integer", "minimum": 1, "description": "Where."}, `
	files, err := emitted(edited(t, "shop/stock.json", `"count": {`, added+`"count": {`))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"generated/model/types.go": "ShelfID int `json:\"shelf_id,omitzero\"`",
		"generated/tools/tools.go": `"shelf_id":{"type":"integer"}`,
		"docs/reference/types.md":  "| `shelf_id` | integer from 1, optional | Where. |",
	} {
		if !bytes.Contains(files[path], []byte(want)) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}

func TestCheckFindsEachKindOfDrift(t *testing.T) {
	root := t.TempDir()
	folders := []string{"out"}
	if err := write.Sync(root, folders, emit.Files{"out/changed": []byte("a"), "out/deep/extra": nil}); err != nil {
		t.Fatal(err)
	}
	files := emit.Files{"out/changed": []byte("b"), "out/missing": nil}
	err := write.Check(root, folders, files)
	for _, path := range []string{"out/changed", "out/missing", "out/deep/extra"} {
		if err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s is not reported in %v", path, err)
		}
	}
	if err := errors.Join(write.Sync(root, folders, files), write.Check(root, folders, files)); err != nil {
		t.Error(err)
	}
}
