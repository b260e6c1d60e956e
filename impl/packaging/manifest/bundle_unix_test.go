//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestABundleStartsWithoutItsExecuteBit(t *testing.T) {
	folder := filepath.Join(t.TempDir(), `Claude "Extensions" $HOME`)
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "server"), []byte("#!/bin/sh\necho \"$@\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	start := launchOf("darwin", "server")
	for i, arg := range start.Args {
		start.Args[i] = strings.ReplaceAll(arg, "${__dirname}", folder)
	}
	out, err := exec.Command(start.Command, start.Args...).CombinedOutput()
	if err != nil || string(out) != "--no-env-file\n" {
		t.Errorf("it printed %q: %v", out, err)
	}
}
