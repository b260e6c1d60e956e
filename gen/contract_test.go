package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gophermcp/gopher-mcp/gen/internal/contract"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
	"github.com/gophermcp/gopher-mcp/gen/internal/lower"
	"github.com/gophermcp/gopher-mcp/gen/internal/write"
	"github.com/gophermcp/gopher-mcp/schema"
)

// A patch is a JSON Merge Patch (RFC 7386) for each of some files. Null removes a member, or a whole file.
type patch map[string]string

// patched returns the real schemas with a patch applied.
func patched(changes patch) fstest.MapFS {
	source := fstest.MapFS{}
	for _, path := range slices.Concat(must(fs.Glob(schema.FS, "*/*.json")), must(fs.Glob(schema.FS, "examples/*/*.json"))) {
		source[path] = &fstest.MapFile{Data: must(schema.FS.ReadFile(path))}
	}
	for path, change := range changes {
		var document any
		if file := source[path]; file != nil {
			document = decode[any](file.Data)
		}
		source[path] = &fstest.MapFile{Data: must(json.Marshal(merged(document, decode[any]([]byte(change)))))}
		if change == "null" {
			delete(source, path)
		}
	}
	return source
}

func merged(document, change any) any {
	changes, isObject := change.(map[string]any)
	members, wasObject := document.(map[string]any)
	if !isObject || !wasObject {
		return change
	}
	for name, value := range changes {
		members[name] = merged(members[name], value)
		if value == nil {
			delete(members, name)
		}
	}
	return members
}

func member(file, name, change string) patch {
	return patch{file: `{"properties": {"` + name + `": ` + change + `}}`}
}

// contractOf leaves the examples unchecked, since a maintainer would mend them along with the schema.
func contractOf(t *testing.T, changes patch) contract.Contract {
	t.Helper()
	api, err := lower.Lower(must(load.Load(patched(changes))))
	if err != nil {
		t.Fatal(err)
	}
	return contract.Of(api)
}

func TestBreaks(t *testing.T) {
	const (
		search   = "smolnet/search_arguments.json"
		page     = "smolnet/page.json"
		text     = "gopher/text.json"
		optional = `{"type": "string", "description": "New."}`
		marked   = `{"type": "string", "description": "New.", "x-level": "extended"}`
	)
	released := contractOf(t, nil)
	for name, c := range map[string]struct {
		patch
		want string
	}{
		"a lower maximum":  {member(search, "max_depth", `{"maximum": 20}`), "SearchArguments.max_depth: maximum changed from 100 to 20"},
		"fewer items":      {member(search, "exclude", `{"maxItems": 5}`), "SearchArguments.exclude: maxItems changed from 50 to 5"},
		"a higher minimum": {member(search, "max_depth", `{"minimum": 1}`), "SearchArguments.max_depth: minimum changed from 0 to 1"},
		"a new limit on items": {
			member(search, "exclude", `{"items": {"pattern": "^g"}}`), `SearchArguments.exclude[]: pattern changed from none to "^g"`,
		},
		"another default":     {member(search, "refresh", `{"default": true}`), "SearchArguments.refresh: default changed from false to true"},
		"a removed argument":  {member(search, "refresh", "null"), "SearchArguments.refresh: removed"},
		"a required argument": {patch{search: `{"required": ["exclude"]}`}, "SearchArguments.exclude: required changed from false to true"},
		"a new required argument": {
			patch{search: `{"properties": {"added": ` + optional + `}, "required": ["added"]}`}, "SearchArguments.added: added as required",
		},
		"a removed member":      {member(page, "title", "null"), "Page.title: removed"},
		"a retyped member":      {member(page, "total_chars", `{"type": "number"}`), "Page.total_chars: type changed from integer to number"},
		"a member that is null": {member(page, "title", `{"type": ["string", "null"]}`), "Page.title: type changed from string to string or null"},
		"a wider result":        {member(page, "total_chars", `{"minimum": -1}`), "Page.total_chars: minimum changed from 0 to -1"},
		"a narrower record":     {member("stores/pin.json", "port", `{"minimum": 2}`), "Pin.port: minimum changed from 1 to 2"},
		"a removed value":       {patch{"common/warning.json": `{"enum": ["no_close_notify"]}`}, "Warning=page_changed: removed"},
		"a removed kind": {
			patch{"gopher/result.json": `{"oneOf": [{"$ref": "text.json"}, {"$ref": "../common/error.json"}]}`}, "GopherResult=menu: removed",
		},
		"a removed tool":    {patch{"tools/gopher_batch_fetch.json": "null"}, "gopher_batch_fetch: removed"},
		"another hint":      {patch{"tools/smolnet_read.json": `{"hints": {"readOnlyHint": false}}`}, "smolnet_read: readOnlyHint changed from true to false"},
		"a removed setting": {member("settings/gopher.json", "max_menu_items", "null"), "GOPHER_MAX_MENU_ITEMS: removed"},

		"a member of core":      {member(text, "added", optional), "GopherText.added: added to core"},
		"a member of standard":  {member("trust/list.json", "added", optional), "TrustList.added: added to standard"},
		"an argument of core":   {member("gopher/fetch_arguments.json", "added", optional), "GopherFetchArguments.added: added to core"},
		"a wider core argument": {member("gopher/fetch_arguments.json", "offset", `{"minimum": -1}`), "GopherFetchArguments.offset: minimum changed from 0 to -1"},
		"a lost mark":           {member("common/provenance.json", "warnings", `{"x-level": null}`), "GopherText.warnings: level changed from extended to core"},
		"a tool of standard":    {patch{"tools/smolnet_read.json": `{"level": "standard"}`}, "smolnet_read: level changed from extended to standard"},

		"a marked member":      {member(text, "added", marked), ""},
		"an optional member":   {member(page, "added", optional), ""},
		"an optional argument": {member(search, "added", optional), ""},
		"a higher maximum":     {member(search, "max_depth", `{"maximum": 200}`), ""},
		"no maximum":           {member(search, "max_depth", `{"maximum": null}`), ""},
		"a narrower result":    {member(page, "total_chars", `{"maximum": 1e9}`), ""},
		"a new setting":        {member("settings/gopher.json", "added", optional), ""},
		"other words":          {patch{"tools/gopher_fetch.json": `{"description": "Fetches."}`, text: `{"description": "Text."}`}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			breaks := contract.Breaks(released, contractOf(t, c.patch))
			if c.want == "" && breaks != nil || c.want != "" && !slices.Contains(breaks, c.want) {
				t.Errorf("want %q\n got %q", c.want, breaks)
			}
		})
	}
}

func TestAKindOrToolNeedsAnExample(t *testing.T) {
	const object = `"$schema": "` + load.Dialect + `", "description": "New.", "type": "object"`
	for want, changes := range map[string]patch{
		"smolnet/added.json#/properties/kind/const: this kind has no example": {
			"smolnet/added.json": `{` + object + `, "title": "Added", "required": ["kind"],
				"properties": {"kind": {"type": "string", "const": "added", "description": "Names it."}}}`,
			"trust/list_result.json": `{"oneOf": [
				{"$ref": "list.json"}, {"$ref": "../smolnet/added.json"}, {"$ref": "../common/error.json"}]}`,
		},
		"tools/smolnet_library_list.json#: Added has no example": {
			"smolnet/added.json":              `{` + object + `, "title": "Added", "properties": {}}`,
			"tools/smolnet_library_list.json": `{"input": "../smolnet/added.json"}`,
		},
	} {
		if _, err := read(patched(changes)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s\n got %v", want, err)
		}
	}
}

func TestABreakIsListedAnnouncedAndThenReleased(t *testing.T) {
	const finding = "Order.cups: minimum changed from 1 to 2"
	root := t.TempDir()
	put := func(path, content string) {
		if err := write.Sync(root, nil, map[string][]byte{path: []byte(content)}); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(err error, want string) {
		t.Helper()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Fatalf("want %q\n got %v", want, err)
		}
	}
	expect(write.Sync(root, nil, contract.Renewed(contract.Of(must(read(os.DirFS("testdata/schema")))))), "")
	put(contract.ChangelogFile, "# Changelog\n\n## Unreleased\n\n- Order two cups\n  or more.\n\n## 1.0\n\n- Tea is sold.\n")
	api := must(read(edited(t, "shop/order.json", `"minimum": 1`, `"minimum": 2`)))
	expect(generate(root, api), "")

	expect(check(root, api), finding)
	expect(release(root, api), finding)
	put(contract.BreaksFile, finding)
	expect(check(root, api), "breaks.txt:1: ")
	put(contract.BreaksFile, finding+" | Tea is sold")
	expect(check(root, api), `breaks.txt:1: after " | ", quote words of its entry`)
	put(contract.BreaksFile, finding+" | two cups or more\nOrder.name: removed | two cups")
	expect(check(root, api), `breaks.txt:2: the check does not report "Order.name: removed"`)
	put(contract.BreaksFile, "\ufeff# A comment.\r\n\r\n "+finding+"  |  two cups or more \r\n")
	expect(check(root, api), "")

	expect(release(root, api), "")
	expect(check(root, api), "")
	if list := must(os.ReadFile(filepath.Join(root, contract.BreaksFile))); strings.Contains(string(list), finding) {
		t.Errorf("the release left the break listed:\n%s", list)
	}
}
