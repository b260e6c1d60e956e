package target

import (
	"maps"
	"slices"
	"strconv"
)

// Settings are environment variables for a target.
type Settings map[string]string

// Unset is a value that removes its variable, so that the target's own default applies.
const Unset = "\x00unset"

// The sizes of a window under [Base]. They are small so that fixtures can be.
const (
	WindowChars = 1000
	WindowItems = 20
)

// Both sets one name under the GOPHER_ and the GEMINI_ prefix.
func Both(name, value string) Settings {
	return Settings{"GOPHER_" + name: value, "GEMINI_" + name: value}
}

// Base is the profile that every other one modifies, and that a target given by URL must run under.
func Base() Settings {
	return Merge(
		Both("ALLOW_LOCAL_HOSTS", "true"),
		Both("RESPECT_ROBOTS_TXT", "false"),
		Both("REQUESTS_PER_MINUTE", "0"),
		Both("TIMEOUT_SECONDS", "10"),
		Both("MAX_RENDERED_CHARS", strconv.Itoa(WindowChars)),
		Settings{"GOPHER_MAX_MENU_ITEMS": strconv.Itoa(WindowItems)},
	)
}

// DefaultWindows restores the sizes that [Base] shrinks.
func DefaultWindows() Settings {
	return Merge(Both("MAX_RENDERED_CHARS", Unset), Settings{"GOPHER_MAX_MENU_ITEMS": Unset})
}

// Merge combines settings. Later ones win.
func Merge(all ...Settings) Settings {
	merged := Settings{}
	for _, settings := range all {
		maps.Copy(merged, settings)
	}
	return merged
}

// Environ lists the settings as sorted NAME=value strings.
func (s Settings) Environ() []string {
	var environ []string
	for name, value := range s {
		if value != Unset {
			environ = append(environ, name+"="+value)
		}
	}
	slices.Sort(environ)
	return environ
}
