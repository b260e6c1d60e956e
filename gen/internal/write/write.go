// Package write brings folders on disk into line with emitted files, or says how they differ.
package write

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Sync writes the files that changed, and removes any others from folders.
func Sync(root string, folders []string, files map[string][]byte) error {
	stale, err := differences(root, folders, files)
	for _, path := range stale {
		name := filepath.Join(root, path)
		if content, wanted := files[path]; wanted {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o644))
		} else {
			err = errors.Join(err, os.Remove(name))
		}
	}
	return err
}

// Check fails if Sync would change anything.
func Check(root string, folders []string, files map[string][]byte) error {
	stale, err := differences(root, folders, files)
	if err == nil && len(stale) > 0 {
		return fmt.Errorf("out of date; run go generate .\n  %s", strings.Join(stale, "\n  "))
	}
	return err
}

// differences lists the files that are changed, missing or extra.
func differences(root string, folders []string, files map[string][]byte) (stale []string, err error) {
	disk := os.DirFS(root)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if content, err := fs.ReadFile(disk, path); err != nil || !bytes.Equal(content, files[path]) {
			stale = append(stale, path)
		}
	}
	for _, folder := range folders {
		err := fs.WalkDir(disk, folder, func(path string, entry fs.DirEntry, err error) error {
			if _, wanted := files[path]; err == nil && !entry.IsDir() && !wanted {
				stale = append(stale, path)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return stale, nil
}
