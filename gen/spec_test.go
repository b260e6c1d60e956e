package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/gen/internal/emit"
	"github.com/gophermcp/gopher-mcp/gen/runtime/validate"
	"github.com/gophermcp/gopher-mcp/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	return must(value, err)
}

func TestToolListsMentionNothingAboveTheirLevel(t *testing.T) {
	files := published()
	lists := []string{"tools.core.json", "tools.standard.json", "tools.json"}
	for firstList, words := range [][]string{
		{"gemini_fetch", "CERTIFICATE_CHANGED", "next_offset"},
		{"gemini_trust_list", "BLOCKED_BY_ROBOTS", "retry_after_seconds", "listing"},
		{"smolnet", "SERVER_ERROR", "warnings", "koi8-r", "budget"},
	} {
		for i, list := range lists {
			for _, word := range words {
				isMentioned := strings.Contains(string(files["generated/spec/"+list]), word)
				if isMentioned != (i >= firstList) {
					t.Errorf("%s mentions %s: %t", list, word, isMentioned)
				}
			}
		}
	}
	marks := regexp.MustCompile(`x-level|\[(standard|extended)\]`)
	for path, content := range files {
		if marks.Match(content) {
			t.Errorf("%s has a mark of the source", path)
		}
	}
}

func TestDescriptionCannotNameWhatIsAboveItsLevel(t *testing.T) {
	source := edited(t, "shop/tea.json", `"origin_url": {`, `"origin_url": { "x-level": "extended",`)
	manifest := source["tools/order_tea.json"]
	manifest.Data = []byte(strings.Replace(string(manifest.Data), "Orders tea.", "See origin_url.", 1))
	_, err := emitted(source)
	if err == nil || !strings.Contains(err.Error(), "origin_url belongs to a higher level") {
		t.Errorf("got %v", err)
	}
}

func TestPublishedInputsTakeNullForWhatIsOptional(t *testing.T) {
	files := must(emitted(os.DirFS("testdata/schema")))
	list := decode[struct {
		Tools []struct{ InputSchema json.RawMessage }
	}](files["generated/spec/tools.core.json"])
	input := must(validate.Compile(string(list.Tools[0].InputSchema)))
	for arguments, want := range map[string]bool{`{"name":"a","cups":null}`: true, `{"name":null}`: false} {
		if problems := validate.Against(input, decode[any]([]byte(arguments))); (problems == nil) != want {
			t.Errorf("%s gives %v", arguments, problems)
		}
	}
}

func TestBundleDefinesEachTypeOnceAndRefusesAllButAdditions(t *testing.T) {
	files := published()
	bundle := decode[map[string]any](files["generated/spec/bundle.json"])
	delete(bundle, "anyOf")
	for _, path := range must(fs.Glob(schema.FS, "examples/*/*.json")) {
		title := titleOf(files, strings.TrimPrefix(path, "examples/"))
		if count := strings.Count(string(files["generated/spec/bundle.json"]), `"title": "`+title+`"`); count != 1 {
			t.Errorf("%s is defined %d times", title, count)
		}
		bundle["$ref"] = "#/$defs/" + title
		compiled := must(validate.Compile(string(must(json.Marshal(bundle)))))
		examples := decode[struct {
			Valid   []any
			Invalid []struct {
				Instance any
				Addition bool
			}
		}](must(schema.FS.ReadFile(path)))
		for i, instance := range examples.Valid {
			if problems := validate.Against(compiled, instance); problems != nil {
				t.Errorf("%s: valid example %d is refused: %v", path, i, problems)
			}
		}
		for i, example := range examples.Invalid {
			if isAccepted := validate.Against(compiled, example.Instance) == nil; isAccepted != example.Addition {
				t.Errorf("%s: invalid example %d needs \"addition\": %t", path, i, isAccepted)
			}
		}
	}
}

func titleOf(files emit.Files, path string) string {
	return decode[struct{ Title string }](files["generated/spec/"+path]).Title
}

func TestEveryValidResultFitsWhatIsAdvertised(t *testing.T) {
	files := published()
	list := decode[struct {
		Tools []struct {
			Name         string
			OutputSchema json.RawMessage
		}
	}](files["generated/spec/advertised.json"])
	checked := 0
	for _, tool := range list.Tools {
		advertised := must(validate.Compile(string(tool.OutputSchema)))
		if validate.Against(advertised, map[string]any{"kind": "unheard_of", "result": 1}) == nil {
			t.Errorf("%s advertises any object", tool.Name)
		}
		manifest := decode[struct{ Output string }](must(schema.FS.ReadFile("tools/" + tool.Name + ".json")))
		examples, err := schema.FS.ReadFile("examples/" + strings.TrimPrefix(manifest.Output, "../"))
		if err != nil {
			continue
		}
		for i, result := range decode[struct{ Valid []any }](examples).Valid {
			checked++
			if problems := validate.Against(advertised, result); problems != nil {
				t.Errorf("%s: example %d is refused: %v", tool.Name, i, problems)
			}
		}
	}
	if checked < len(list.Tools) {
		t.Errorf("only %d examples were found", checked)
	}
}
