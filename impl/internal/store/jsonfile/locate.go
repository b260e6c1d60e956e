package jsonfile

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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
	inDotFolder := inHome(".gemini", name)
	if _, err := os.Stat(inDotFolder); err == nil {
		return inDotFolder
	}
	data := dataFolder()
	if data == "" {
		return ""
	}
	return filepath.Join(data, "gopher-mcp", name)
}

// SettingsFiles returns where the user's settings file may be, the one that wins first.
// The usual place counts even beside XDG_CONFIG_HOME, which some hosts do not pass on.
func SettingsFiles() []string {
	usual := inHome(".config")
	switch runtime.GOOS {
	case "windows":
		usual = cmp.Or(os.Getenv("APPDATA"), inHome("AppData", "Roaming"))
	case "darwin":
		usual = inHome("Library", "Application Support")
	}
	var paths []string
	for _, folder := range []string{os.Getenv("XDG_CONFIG_HOME"), usual} {
		if filepath.IsAbs(folder) {
			paths = append(paths, filepath.Join(folder, "gopher-mcp", "settings.env"))
		}
	}
	return slices.Compact(paths)
}

// dataFolder returns where this system's programs keep a user's data, or "".
func dataFolder() string {
	if xdg := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(xdg) {
		return xdg
	}
	switch runtime.GOOS {
	case "windows":
		return cmp.Or(os.Getenv("LOCALAPPDATA"), os.Getenv("APPDATA"), inHome("AppData", "Local"))
	case "darwin":
		return inHome("Library", "Application Support")
	}
	return inHome(".local", "share")
}
