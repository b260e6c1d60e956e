package main

import (
	"encoding/json"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/spec"
)

func TestToolListFitsItsTokenBudget(t *testing.T) {
	var list toolList
	check(json.Unmarshal(must(spec.FS.ReadFile("tools.json")), &list))
	cost := costOfList(list.Tools)
	if cost.names == 0 || cost.descriptions == 0 || cost.inputs == 0 {
		t.Fatalf("a part of the tool list was not counted: %+v", cost)
	}
	if cost.shown() >= maxToolListTokens {
		t.Errorf("names, descriptions and input schemas take %d tokens, want under %d: %+v", cost.shown(), maxToolListTokens, cost)
	}
}
