package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/gophermcp/gopher-mcp/gen/runtime/env"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// configure reports every bad setting at once, one to a line.
func configure(cli commands, serving bool) (*app.App, error) {
	values, errFile := environment(cli)
	s, errSettings := settings.Load(func(name string) string { return values[name] })
	if !serving {
		s.GopherMCP.MaxResultBytes = 0 // a terminal has no context to protect
		if values["GOPHER_MCP_LOG_LEVEL"] == "" {
			s.GopherMCP.LogLevel, s.GopherMCP.StructuredLogging = settings.LogLevelWarning, false
		}
	}
	a, errApp := app.New(s)
	tuneCollector(s.GopherMCP.MaxCacheBytes)
	return a, errors.Join(errFile, errSettings, errApp, startLogging(s.GopherMCP))
}

// tuneCollector trades a little memory for fewer collections while the heap is small, which is
// where they cost the most, and collects harder when it nears a full cache.
func tuneCollector(cacheBytes int) {
	const workingMemory = 72 << 20
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
		debug.SetMemoryLimit(int64(min(cacheBytes, 1<<40)) + workingMemory)
	}
}

// environment returns the variables by their names in capitals. The real environment wins over a file.
func environment(cli commands) (map[string]string, error) {
	var file map[string]string
	var err error
	switch {
	case cli.EnvFile != "":
		file, err = readEnvFile(cli.EnvFile)
	case !cli.NoEnvFile:
		err = checkStrayEnvFile()
	}
	values := map[string]string{}
	for name, value := range file {
		values[strings.ToUpper(name)] = value
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.TrimSpace(value) != "" {
			values[strings.ToUpper(name)] = value
		}
	}
	return values, err
}

func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	text := content.Charset{}.Or("", string(data)).Decode(string(data)).Text
	return content.UnixLines(strings.TrimPrefix(text, "\ufeff")), err
}

func readEnvFile(path string) (map[string]string, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("--env-file: %w", err)
	}
	values, err := godotenv.Unmarshal(text)
	if err != nil { // its text quotes the file, which may hold other programs' secrets
		return nil, fmt.Errorf("--env-file: %s has a line that is not NAME=value, or a quote that is not closed", path)
	}
	return values, nil
}

// checkStrayEnvFile refuses to choose between two harms. Hosts start servers inside other people's
// repositories, where obeying a .env could turn the guard off; ignoring the user's own could drop an allowlist.
func checkStrayEnvFile() error {
	const path = ".env"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no such file to obey
	}
	text, _ := readText(path)
	ours := new(settings.Settings).Variables()
	for line := range strings.Lines(text) {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		name = strings.ToUpper(strings.TrimSpace(name))
		if slices.ContainsFunc(ours, func(v env.Variable) bool { return v.Name == name }) {
			return fmt.Errorf("./.env sets %s; pass --env-file .env to use that file, or --no-env-file to ignore it", name)
		}
	}
	return nil
}
