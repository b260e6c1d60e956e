package main

import (
	"bytes"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gophermcp/gopher-mcp/gen/internal/emit"
	"github.com/gophermcp/gopher-mcp/gen/internal/write"
)

var update = flag.Bool("update", false, "rewrite the golden file")

// edited returns the small schema set with the first old in file replaced.
func edited(t *testing.T, file, old, replacement string) fstest.MapFS {
	t.Helper()
	source := fstest.MapFS{}
	paths, _ := filepath.Glob("testdata/schema/*/*.json")
	for _, path := range append(paths, "testdata/schema/examples/shop/result.json") {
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
	files, err := generate(os.DirFS("testdata/schema"))
	if err != nil {
		t.Fatal(err)
	}
	var archive txtar.Archive
	for _, path := range slices.Sorted(maps.Keys(files)) {
		copied := strings.Contains(path, "support") || strings.Contains(path, "append") || strings.HasPrefix(path, "generated/spec/") && strings.Count(path, "/") > 2
		if !copied {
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
func TestCommittedOutputIsCurrent(t *testing.T) {
	files, err := output(os.DirFS(".."))
	if err == nil {
		err = write.Check("..", emit.Folders, files)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestProfileIsCopiedBesideTheMainPackage(t *testing.T) {
	with := must(output(fstest.MapFS{profileSource: {Data: []byte("samples")}}))
	if got := string(with[profileCopy]); got != "samples" {
		t.Errorf("the copy holds %q", got)
	}
	if _, exists := must(output(fstest.MapFS{}))[profileCopy]; exists {
		t.Error("there is a copy without an original")
	}
}

func TestOnePropertyReachesTypeAndOutputSchema(t *testing.T) {
	files, err := generate(edited(t, "shop/stock.json", `"count": {`, `"shelf_id": {"type": "integer", "minimum": 1, "description": "Where."}, "count": {`))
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

func TestRefusals(t *testing.T) {
	const name = `"name": { "type": "string", "description": "Required." }`
	property := func(schema string) [3]string { return [3]string{"shop/tea.json", name, `"name": ` + schema} }
	for want, edit := range map[string][3]string{
		"tea.json#/properties/name/anyOf: the keyword anyOf is not supported":    property(`{"anyOf": [{"type": "string"}], "description": "x"}`),
		"tea.json#/properties/name/not: the keyword not is not supported":        property(`{"type": "string", "not": {}, "description": "x"}`),
		"tea.json#/properties/name/if: the keyword if is not supported":          property(`{"type": "string", "if": {}, "description": "x"}`),
		"tea.json#/properties/name/prefixItems: the keyword prefixItems":         property(`{"type": "array", "prefixItems": [{}], "description": "x"}`),
		"tea.json#/properties/name/minimum: the keyword minimum":                 property(`{"type": "string", "minimum": 1, "description": "x"}`),
		"tea.json#/properties/name: an array needs items":                        property(`{"type": "array", "description": "x"}`),
		"tea.json#/properties/name/items: items cannot be null":                  property(`{"type": "array", "items": {"type": ["string", "null"]}, "description": "x"}`),
		"tea.json#/properties/name: a schema needs $ref, oneOf, or one type":     property(`{"type": ["string", "integer"], "description": "x"}`),
		"tea.json#/properties/name: a description is required":                   property(`{"type": "string"}`),
		"tea.json#/properties/name: objects, enums and unions must be named":     property(`{"type": "object", "description": "x"}`),
		"tea.json#/properties/name/format: the only format supported":            property(`{"type": "string", "format": "uri", "description": "x"}`),
		"tea.json#/properties/name/pattern: the pattern must mean the same":      property(`{"type": "string", "pattern": "(?i)a", "description": "x"}`),
		"tea.json#/properties/name/minLength: must be at least 0":                property(`{"type": "string", "minLength": -1, "description": "x"}`),
		"tea.json#/properties/name/$ref: references must be relative":            property(`{"$ref": "https://example.org/a.json"}`),
		`tea.json#/properties/name/$ref: "gone.json" is not a schema file`:       property(`{"$ref": "gone.json"}`),
		"recursive references are not supported":                                 property(`{"$ref": "tea.json"}`),
		"tea.json#/properties/name/$ref: settings and wire types":                property(`{"$ref": "../settings/kettle.json"}`),
		`tea.json#/properties/name: "type" is written twice`:                     property(`{"type": "string", "type": "string"}`),
		"tea.json#/patternProperties: the keyword patternProperties":             {"shop/tea.json", `"required"`, `"patternProperties": {}, "required"`},
		"tea.json#/$id: $id must be the name of the file":                        {"shop/tea.json", `"title"`, `"$id": "other.json", "title"`},
		"tea.json#: $schema must be":                                             {"shop/tea.json", "2020-12", "2019-09"},
		`tea.json#: "tea" must be an exported Go name`:                           {"shop/tea.json", `"Tea"`, `"tea"`},
		"the name None is taken by shop/none.json":                               {"shop/tea.json", `"Tea"`, `"None"`},
		"tea.json#: the name Instant is reserved":                                {"shop/tea.json", `"Tea"`, `"Instant"`},
		`tea.json#/required/1: "nam" is required but is not a property`:          {"shop/tea.json", `"kind", "name"`, `"kind", "nam"`},
		"tea.json#: an object with field groups is closed by unevaluated":        {"shop/tea.json", "unevaluatedProperties", "additionalProperties"},
		"tea.json#/allOf/0: a field group is an object without a kind":           {"shop/tea.json", "stock.json", "none.json"},
		"tea.json#/properties/loose/default: only settings and the arguments":    {"shop/tea.json", `"boolean"`, `"boolean", "default": true`},
		`result.json#/oneOf/1: two variants have the kind "tea"`:                 {"shop/none.json", `"error"`, `"tea"`},
		"result.json#/oneOf/1: a variant must be an object with a required":      {"shop/result.json", "none.json", "order.json"},
		"result.json#/$defs/grade: an integer enum needs x-names":                {"shop/result.json", `"Fine", `, ""},
		"shelves.json#/additionalProperties: the members of a keyed object":      {"shop/shelves.json", "shelf.json", "result.json"},
		"order.json#/properties/cups/default: a default must be a valid scalar":  {"shop/order.json", `"default": 2`, `"default": 0`},
		"order_tea.json#/input: an input is an object of scalars":                {"shop/order.json", `"type": "string"`, `"type": ["string", "null"]`},
		"order_tea.json#/hints: openWorldHint is required":                       {"tools/order_tea.json", "openWorldHint", "worldHint"},
		"order_tea.json#/name: a tool has the name of its file":                  {"tools/order_tea.json", "order_tea", "tea"},
		"order_tea.json#/description: a description has at most":                 {"tools/order_tea.json", "Orders tea.", strings.Repeat("x", 1025)},
		"settings.json#/properties/kettle: a section is a required object":       {"settings/settings.json", `["kettle"]`, "[]"},
		"order_tea.json#/output: an output is a union with the kind error":       {"shop/none.json", `"error"`, `"none"`},
		"the name KindError is reserved":                                         {"shop/tea.json", `"Tea"`, `"KindError"`},
		"the name KindOfTea is taken by shop/none.json":                          {"shop/none.json", `"error"`, `"TEA"`},
		"the name UnmarshalResult is taken":                                      {"shop/tea.json", `"Tea"`, `"UnmarshalResult"`},
		`the property "stock" clashes with the field group shop/stock.json`:      {"shop/tea.json", `"loose"`, `"stock"`},
		`the property "a,b" must start with a letter, and have only`:             {"shop/tea.json", `"loose"`, `"a,b"`},
		"examples/shop/result.json#/invalid/0: the schema accepts this invalid ": {"examples/shop/result.json", `"coffee"`, `"error"`},
	} {
		if _, err := generate(edited(t, edit[0], edit[1], edit[2])); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s\n got %v", want, err)
		}
	}
}

func TestCheckFindsEachKindOfDrift(t *testing.T) {
	root, folders := t.TempDir(), []string{"out"}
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
