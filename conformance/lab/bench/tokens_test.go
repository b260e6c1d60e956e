package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/spec"
)

func TestToolListFitsItsTokenBudget(t *testing.T) {
	var list toolList
	check(json.Unmarshal(must(spec.FS.ReadFile("advertised.json")), &list))
	cost := costOfList(list.Tools)
	if cost.names == 0 || cost.descriptions == 0 || cost.inputs == 0 {
		t.Fatalf("a part of the tool list was not counted: %+v", cost)
	}
	t.Logf("%d tools take these tokens: %+v", len(list.Tools), cost)
	if cost.shown() >= maxToolListTokens {
		t.Errorf("names, descriptions and input schemas take %d tokens, want under %d", cost.shown(), maxToolListTokens)
	}
}

func TestToolListFitsItsByteBudget(t *testing.T) {
	const maxBytes = 45_000
	var list bytes.Buffer
	check(json.Compact(&list, must(spec.FS.ReadFile("advertised.json"))))
	if list.Len() >= maxBytes {
		t.Errorf("the tool list takes %d bytes, want under %d", list.Len(), maxBytes)
	}
}
