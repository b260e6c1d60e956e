package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

const fromEnvironment = "environment"

// source is one place that settings come from.
type source struct {
	name   string
	values map[string]string // by names in capitals, and none blank
}

func newSource(name string, given map[string]string) source {
	values := map[string]string{}
	for _, variable := range slices.Sorted(maps.Keys(given)) {
		if value := strings.TrimSpace(given[variable]); value != "" {
			values[strings.ToUpper(variable)] = value
		}
	}
	return source{name: name, values: values}
}

// sources has the one that wins first.
type sources []source

// of returns the source that sets a variable, or the zero one.
func (all sources) of(variable string) source {
	for _, s := range all {
		if s.values[variable] != "" {
			return s
		}
	}
	return source{}
}

func (all sources) value(variable string) string { return all.of(variable).values[variable] }

// blame puts the file's name before each line of err that is about a variable from a file.
func (all sources) blame(err error) error {
	if err == nil {
		return nil
	}
	var problems []error
	for problem := range strings.SplitSeq(err.Error(), "\n") {
		variable := problem[:max(strings.IndexAny(problem, "=:"), 0)]
		if from := all.of(variable).name; from != "" && from != fromEnvironment {
			problem = from + ": " + problem
		}
		problems = append(problems, errors.New(problem))
	}
	return errors.Join(problems...)
}

// readSources reads the environment, the file that --env-file names, and the user's settings file.
func readSources(cli commands) (sources, error) {
	all := sources{environment()}
	var problems []error
	add := func(file source, err error) {
		all = append(all, file)
		problems = append(problems, err)
	}
	if cli.EnvFile != "" {
		add(readEnvFile(cli.EnvFile))
	} else if !cli.NoEnvFile {
		problems = append(problems, checkStrayEnvFile())
	}
	for _, path := range jsonfile.SettingsFiles() {
		add(readSettingsFile(path))
	}
	return all, errors.Join(problems...)
}

func environment() source {
	variables := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	return newSource(fromEnvironment, variables)
}

// readSettingsFile is stricter than readEnvFile, since this file is ours alone: a misspelt allowlist must not pass.
func readSettingsFile(path string) (source, error) {
	if _, err := os.Lstat(filepath.Dir(path)); err != nil {
		return source{}, nil //nolint:nilerr // a service may have no home that it can look in
	}
	if _, err := os.Lstat(path); errors.Is(err, os.ErrNotExist) {
		return source{}, nil
	}
	file, err := readEnvFile(path)
	problems := []error{err}
	for _, name := range slices.Sorted(maps.Keys(file.values)) {
		if !isSetting(name) {
			problems = append(problems, fmt.Errorf("%s: %s is not a setting; see docs/reference/settings.md", path, name))
		} else if strings.HasSuffix(name, "_PATH") && isRelative(file.values[name]) {
			const reason = "since each host starts in a folder of its own"
			problems = append(problems, fmt.Errorf("%s: %s must be a full path or start with ~/, %s", path, name, reason))
		}
	}
	return file, errors.Join(problems...)
}

func isRelative(path string) bool {
	return path != ":memory:" && !filepath.IsAbs(jsonfile.ExpandHome(path))
}

// checkStrayEnvFile refuses a ./.env that holds our settings, since it is safe neither to obey nor to ignore.
// In someone else's repository it could turn the guard off; the user's own could hold an allowlist.
func checkStrayEnvFile() error {
	const path = ".env"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no such file to obey
	}
	lines, _ := readText(path)
	for name := range typedSettings(lines) {
		return fmt.Errorf("./.env sets %s; pass --env-file .env to use that file, or --no-env-file to ignore it", name)
	}
	return nil
}
