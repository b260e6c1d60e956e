package impl

import (
	"go/build"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// A package imports only from the layers below its own, so no protocol can lean on another.
var layers = [][]string{
	{"cli"},
	{"server"},
	{"app", "plaintext", "stdio"},
	{"reader", "crawl", "feed", "keyring"},
	{"gopher", "gemini", "spartan", "nex", "finger"},
	{"resource", "phrase"},
	{"fetch", "page"},
	{"guard", "identity", "gemtext", "robots"},
	{"trust", "window"},
	{"statefile", "uri", "content", "fanout", "lru"},
	{"fault"},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsPointDown(t *testing.T) {
	folders, err := os.ReadDir("internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		pkg, err := build.ImportDir("internal/"+folder.Name(), 0)
		if err != nil || layerOf(folder.Name()) < 0 {
			t.Fatalf("%s has no layer: %v", folder.Name(), err)
		}
		for _, imported := range pkg.Imports {
			if strings.Contains(imported, "/impl/internal/") && layerOf(path.Base(imported)) <= layerOf(folder.Name()) {
				t.Errorf("%s imports %s, which is not below it", folder.Name(), path.Base(imported))
			}
		}
	}
}
