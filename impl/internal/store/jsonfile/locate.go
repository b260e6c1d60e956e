package jsonfile

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// ExpandHome reads a leading ~/ as a shell would, since MCP hosts pass settings without one.
func ExpandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return inHome(rest)
	}
	return path
}

func inHome(elements ...string) string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, filepath.Join(elements...))
}

// Locate returns where the store with that name lives, or "" if the user has no home for it.
// The places and their order are the Python server's.
func Locate(configured, name string) string {
	if configured != "" {
		return ExpandHome(configured)
	}
	if _, err := os.Stat(inHome(".gemini", name)); err == nil {
		return inHome(".gemini", name)
	}

	data := os.Getenv("XDG_DATA_HOME")
	switch {
	case filepath.IsAbs(data):
	case runtime.GOOS == "windows":
		data = cmp.Or(os.Getenv("LOCALAPPDATA"), os.Getenv("APPDATA"), inHome("AppData", "Local"))
	case runtime.GOOS == "darwin":
		data = inHome("Library", "Application Support")
	default:
		data = inHome(".local", "share")
	}
	if data == "" {
		return ""
	}
	return filepath.Join(data, "gopher-mcp", name)
}
