package main

import (
	"os"
	"os/exec"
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

func TestPDFiumsNoticesAreThoseOfTheLinkedVersion(t *testing.T) {
	version, err := exec.Command("go", "list", "-m", "github.com/klippa-app/go-pdfium").Output()
	if err != nil {
		t.Fatal(err)
	}
	notices, err := os.ReadFile("pdfium.txt")
	if err != nil {
		t.Fatal(err)
	}
	if linked := strings.TrimSpace(string(version)); !strings.Contains(string(notices), linked+" <==") {
		t.Errorf("pdfium.txt has not been checked against %s: see docs/releasing.md", linked)
	}
}
