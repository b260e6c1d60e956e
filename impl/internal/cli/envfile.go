package cli

import (
	"fmt"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/gophermcp/gopher-mcp/gen/runtime/env"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// readText reads a file as any editor may have saved it.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	decoded := text.DecodeFile(string(data))
	decoded = strings.TrimPrefix(decoded, "\ufeff")
	return text.UnixLines(decoded), err
}

// readEnvFile reads a file of NAME=value lines. No error quotes it, since it may hold secrets.
func readEnvFile(path string) (source, error) {
	lines, err := readText(path)
	if err != nil {
		return source{}, err
	}
	values, err := godotenv.Unmarshal(lines)
	if _, hasBareLine := values[""]; err != nil || hasBareLine {
		return source{}, fmt.Errorf("%s has a line that is not NAME=value, or a quote that is not closed", path)
	}
	file := newSource(path, values)
	for name, typed := range typedSettings(lines) {
		switch {
		case typed == "" && strings.HasPrefix(file.values[name], "#"): // godotenv took a comment for the value
			delete(file.values, name)
		case strings.HasPrefix(typed, "“") || strings.HasPrefix(typed, "‘"):
			return source{}, fmt.Errorf("%s: the value of %s is in curly quotes; use straight ones, or none", path, name)
		case losesCharacters(typed, values):
			const advice = "put it in single quotes, and write the home folder as ~"
			return source{}, fmt.Errorf(`%s: the value of %s has a \ or a $ that would be lost; %s`, path, name, advice)
		}
	}
	return file, nil
}

// typedSettings yields the name of each of our settings in a file, and its value as it was typed.
func typedSettings(lines string) iter.Seq2[string, string] {
	return func(yield func(name, typed string) bool) {
		for line := range strings.Lines(lines) {
			line = strings.TrimPrefix(strings.TrimSpace(line), "export ")
			name, typed, _ := strings.Cut(line, "=")
			name = strings.ToUpper(strings.TrimSpace(name))
			typed, _, _ = strings.Cut(typed, " #")
			if isSetting(name) && !yield(name, strings.TrimSpace(typed)) {
				return
			}
		}
	}
}

func isSetting(name string) bool {
	return slices.ContainsFunc(new(settings.Settings).Variables(), func(v env.Variable) bool { return v.Name == name })
}

// losesCharacters reports whether godotenv would take a part of a path or a password for an escape,
// or for a variable that the file does not define.
func losesCharacters(typed string, defined map[string]string) bool {
	if strings.HasPrefix(typed, "'") {
		return false
	}
	withoutEscapes := strings.NewReplacer(`\\`, "", `\"`, "", `\$`, "").Replace(typed)
	if strings.HasPrefix(typed, `"`) && strings.Contains(withoutEscapes, `\`) {
		return true
	}
	variables := regexp.MustCompile(`\$\{?([A-Z0-9_]+)`).FindAllStringSubmatch(withoutEscapes, -1)
	return slices.ContainsFunc(variables, func(match []string) bool { return defined[match[1]] == "" })
}
