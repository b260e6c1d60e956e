package cli

import (
	"encoding/json"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
)

// arguments passes a command's flags through its tool's schema, which has the defaults and the limits.
func arguments[In any](t mcptool.Tool[In], flags any) (in In, err error) {
	data, err := json.Marshal(flags)
	if err != nil {
		return in, err
	}
	return t.Decode(data)
}

// inFlagNames rewrites "max_pages: too small; url: missing" with the names that --help shows.
func inFlagNames(bad mcptool.ArgumentError) string {
	problems := strings.Split(bad.Error(), "; ")
	for i, problem := range problems {
		name, complaint, isNamed := strings.Cut(problem, ": ")
		if isNamed && !strings.Contains(name, " ") {
			problems[i] = flagName(name) + ": " + complaint
		}
	}
	return strings.Join(problems, "; ")
}

func flagName(argument string) string {
	switch {
	case strings.HasPrefix(argument, "url"): // or urls, or one of them
		return "URL"
	case argument == "query":
		return "WORDS"
	}
	return "--" + strings.ReplaceAll(argument, "_", "-")
}
