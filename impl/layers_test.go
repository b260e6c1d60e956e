package impl

import (
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// A folder imports only from those after it, and from itself.
var layers = []string{
	"cli", "server", "app", "tool", "follow", "site", "search", "resource", "proto", "pipeline",
	"store", "doc", "memory", "text", "uri", "fanout", "fault", "assert",
}

func layerOf(folder string) int {
	top, _, _ := strings.Cut(folder, "/")
	return slices.Index(layers, top)
}

func TestImportsPointDown(t *testing.T) {
	err := fs.WalkDir(os.DirFS("internal"), ".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || folder == "." {
			return err
		}
		if layerOf(folder) < 0 {
			t.Errorf("%s has no layer", folder)
		}
		pkg, _ := build.ImportDir("internal/"+folder, 0) // a folder without Go files has no imports
		for _, path := range pkg.Imports {
			_, imported, isOurs := strings.Cut(path, "/impl/internal/")
			if isOurs && layerOf(imported) < layerOf(folder) {
				t.Errorf("%s imports %s, which is above it", folder, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
