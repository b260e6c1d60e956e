// Command notices prints the licences of Go and of every module that the named commands link, on any system.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := write(os.Stdout, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

// goPackage is what go list says about a package.
type goPackage struct {
	ImportPath string
	Dir        string
	Root       string
	Standard   bool
	Module     struct {
		Path    string
		Version string
		Main    bool
	}
}

func write(out io.Writer, commands []string) error {
	files := map[string]string{} // by title
	for _, system := range []string{"linux", "darwin", "windows"} {
		packages, err := linked(system, commands)
		if err != nil {
			return err
		}
		for _, p := range packages {
			if err := p.addNotices(files); err != nil {
				return err
			}
		}
	}
	for _, title := range slices.Sorted(maps.Keys(files)) {
		notice, err := os.ReadFile(files[title])
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "==> %s <==\n\n%s\n\n", title, notice); err != nil {
			return err
		}
	}
	return nil
}

func linked(system string, commands []string) (packages []goPackage, err error) {
	const fields = "ImportPath,Dir,Root,Standard,Module"
	list := exec.Command("go", append([]string{"list", "-deps", "-json=" + fields}, commands...)...)
	list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.ImportPath == "runtime" || !p.Standard && !p.Module.Main { // the runtime stands for all of Go
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// addNotices adds those in the package's folder and in each folder above it, up to its module's.
func (p goPackage) addNotices(files map[string]string) error {
	owner := p.Module.Path + "@" + p.Module.Version
	if p.Standard {
		owner = "Go"
	}
	found := false
	for folder := p.Dir; strings.HasPrefix(folder, p.Root); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if isNotice(entry) {
				file := filepath.Join(folder, entry.Name())
				files[owner+filepath.ToSlash(strings.TrimPrefix(file, p.Root))] = file
				found = true
			}
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence file", owner)
	}
	return nil
}

func isNotice(entry os.DirEntry) bool {
	name := strings.ToUpper(entry.Name())
	if entry.IsDir() || path.Ext(name) == ".GO" {
		return false
	}
	return slices.ContainsFunc([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE", "PATENTS"}, func(start string) bool {
		return strings.HasPrefix(name, start)
	})
}
