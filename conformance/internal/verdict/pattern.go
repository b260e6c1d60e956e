package verdict

import (
	"slices"
	"strings"
)

// Pattern selects checks by ID. In it, * stands for any text, slashes included.
type Pattern string

// Matches reports whether p covers the whole of id.
func (p Pattern) Matches(id string) bool {
	literal, rest, hasStar := strings.Cut(string(p), "*")
	if !hasStar {
		return id == literal
	}
	id, found := strings.CutPrefix(id, literal)
	for i := 0; found && i <= len(id); i++ {
		if Pattern(rest).Matches(id[i:]) {
			return true
		}
	}
	return false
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

// Select reports whether any pattern names check, or the rule of which it is a case.
func (ps Patterns) Select(check Check) bool {
	return ps.Match(check.ID) || ps.Match(check.RuleID)
}

// Unmatched returns the patterns that select none of checks.
func (ps Patterns) Unmatched(checks []Check) Patterns {
	return slices.DeleteFunc(slices.Clone(ps), func(p Pattern) bool {
		return slices.ContainsFunc(checks, Patterns{p}.Select)
	})
}
