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
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// configure reports every bad setting at once, one to a line.
func configure(cli commands, serving bool) (*app.App, error) {
	values, errFile := environment(cli)
	s, errSettings := settings.Load(func(name string) string { return values[name] })
	if !serving && values["GOPHER_MCP_LOG_LEVEL"] == "" {
		s.GopherMCP.LogLevel = settings.LogLevelWarning
		s.GopherMCP.StructuredLogging = false
	}
	a, errApp := app.New(s)
	tuneCollector(s.GopherMCP.MaxCacheBytes)
	errLog := startLogging(s.GopherMCP, serving)
	return a, errors.Join(errFile, errSettings, errApp, errLog)
}

// tuneCollector trades a little memory for fewer collections while the heap is small, which is
// where they cost the most, and collects harder when it nears a full cache.
func tuneCollector(cacheBytes int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
		debug.SetMemoryLimit(memory.Total(cacheBytes))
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
		name, value, _ := strings.Cut(entry, "=")
		if strings.TrimSpace(value) != "" {
			values[strings.ToUpper(name)] = value
		}
	}
	return values, err
}

// readText reads a file as any editor may have saved it.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	raw := string(data)
	decoded := text.DecodeFile(raw)
	decoded = strings.TrimPrefix(decoded, "\ufeff")
	return text.UnixLines(decoded), err
}

func readEnvFile(path string) (map[string]string, error) {
	lines, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("--env-file: %w", err)
	}
	values, err := godotenv.Unmarshal(lines)
	if err != nil { // its text quotes the file, which may hold other programs' secrets
		return nil, fmt.Errorf("--env-file: %s has a line that is not NAME=value, or a quote that is not closed", path)
	}
	return values, nil
}

// checkStrayEnvFile refuses a ./.env that holds our settings, since it is safe neither to obey nor to ignore.
// In someone else's repository it could turn the guard off; the user's own could hold an allowlist.
func checkStrayEnvFile() error {
	const path = ".env"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no such file to obey
	}
	lines, _ := readText(path)
	ours := new(settings.Settings).Variables()
	for line := range strings.Lines(lines) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "export ")
		name, _, _ := strings.Cut(line, "=")
		name = strings.ToUpper(strings.TrimSpace(name))
		if slices.ContainsFunc(ours, func(v env.Variable) bool { return v.Name == name }) {
			const advice = "pass --env-file .env to use that file, or --no-env-file to ignore it"
			return fmt.Errorf("./.env sets %s; %s", name, advice)
		}
	}
	return nil
}
