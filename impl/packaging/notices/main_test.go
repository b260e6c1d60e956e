package main

import (
	"strings"
	"testing"
)

func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	var out strings.Builder
	if err := write(&out, []string{"../../../generated/cmd/gopher-mcp"}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"==> Go/LICENSE <==", "/go-pdfium@", "/NOTICE <==", "Apache License"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is missing", want)
		}
	}
	if strings.Contains(out.String(), "ginkgo") {
		t.Error("a module that the server does not link is listed")
	}
}
