package statefile

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Locate returns where the store with that name lives, or "" if the user has no home for it.
// The places and their order are the Python server's.
func Locate(configured, name string) string {
	home, _ := os.UserHomeDir()
	inHome := func(elements ...string) string {
		if home == "" {
			return ""
		}
		return filepath.Join(home, filepath.Join(elements...))
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(configured), "~/"); ok {
		return inHome(rest)
	}
	if configured != "" {
		return configured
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
