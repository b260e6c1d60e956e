package verdict

import (
	"regexp"
	"slices"
	"strings"
)

// Pattern selects checks by ID. In it, * stands for any text, slashes included.
type Pattern string

// Matches reports whether p covers the whole of id.
func (p Pattern) Matches(id string) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(string(p), "?")), `\*`, ".*")
	return regexp.MustCompile("^" + expression + "$").MatchString(id)
}

// Patterns selects what any of its members does.
type Patterns []Pattern

// ParsePatterns reads one pattern a line. A # starts a comment.
func ParsePatterns(text string) Patterns {
	var patterns Patterns
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line != "" {
			patterns = append(patterns, Pattern(line))
		}
	}
	return patterns
}

// Match reports whether any pattern matches id.
func (ps Patterns) Match(id string) bool {
	return slices.ContainsFunc(ps, func(p Pattern) bool { return p.Matches(id) })
}

// Unmatched returns the patterns that match none of ids.
func (ps Patterns) Unmatched(ids []string) Patterns {
	return slices.DeleteFunc(slices.Clone(ps), func(p Pattern) bool { return slices.ContainsFunc(ids, p.Matches) })
}
