// Package robots reads robots.txt as Gopher and Gemini use it.
package robots

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const ownAgent = "gopher-mcp"

// AIAgents are the names under which site owners turn AI tools away.
var AIAgents = []string{
	"anthropic-ai", "ccbot", "chatgpt-user", "claude-code", "claude-searchbot", "claude-user", "claude-web",
	"claudebot", "cohere-ai", "gptbot", "oai-searchbot", "perplexity-user", "perplexitybot",
}

// Policy is the groups of a robots.txt. The zero Policy allows everything.
type Policy []group

type group struct{ agents, disallowed []string }

// Parse keeps User-agent and Disallow, the only fields that these protocols define.
func Parse(raw string) (policy Policy) {
	file := text.DecodeFile(raw)
	previousField := ""
	for _, line := range text.Lines(text.Sanitize(file)) {
		line, _, _ = strings.Cut(line, "#")
		field, value, isField := strings.Cut(line, ":")
		if !isField {
			continue
		}
		field = strings.ToLower(strings.TrimSpace(field))
		value = strings.TrimSpace(value)
		if field == "user-agent" && previousField != "user-agent" {
			policy = append(policy, group{})
		}
		previousField = field
		if len(policy) > 0 {
			policy[len(policy)-1].add(field, value)
		}
	}
	return policy
}

func (g *group) add(field, value string) {
	switch {
	case field == "user-agent":
		name, _, _ := strings.Cut(value, "/") // a version may follow
		g.agents = append(g.agents, strings.ToLower(strings.TrimSpace(name)))
	case field == "disallow" && value != "":
		g.disallowed = append(g.disallowed, value)
	}
}

// Rule is one Disallow line, and the agent for which its group applies.
type Rule struct {
	Agent string // one of ours, never the file's own spelling
	Path  string
}

// Forbids returns the rule against a resource that is known by any of paths, if there is one.
// A group for gopher-mcp decides alone. Otherwise the groups for * and for agents all apply.
func (p Policy) Forbids(agents, paths []string) (_ Rule, isForbidden bool) {
	agents = append([]string{"*"}, agents...)
	if slices.ContainsFunc(p, func(g group) bool { return slices.Contains(g.agents, ownAgent) }) {
		agents = []string{ownAgent}
	}
	spellings := spellingsOf(paths)
	for _, g := range p {
		named := slices.IndexFunc(agents, func(agent string) bool { return slices.Contains(g.agents, agent) })
		if named < 0 {
			continue
		}
		for _, rule := range g.disallowed {
			if forbids(rule, spellings) {
				return Rule{Agent: agents[named], Path: rule}, true
			}
		}
	}
	return Rule{}, false
}

// spellingsOf returns each path as it is, unescaped, and as a server would understand it.
func spellingsOf(paths []string) (spellings []string) {
	for _, path := range paths {
		spellings = append(spellings, path, uri.Unescape(path))
		if strings.HasPrefix(path, "/") {
			spellings = append(spellings, uri.AsServed(path))
		}
	}
	return slices.Compact(spellings)
}

func forbids(rule string, paths []string) bool {
	unescaped := uri.Unescape(rule)
	return slices.ContainsFunc(paths, func(path string) bool {
		return matches(rule, path) || unescaped != rule && matches(unescaped, path)
	})
}

// matches compares a prefix in which * is any run and a final $ is the end. It never backtracks.
func matches(rule, path string) bool {
	rule, anchored := strings.CutSuffix(rule, "$")
	part, rule, hasWildcard := strings.Cut(rule, "*")
	path, found := strings.CutPrefix(path, part)
	for found && hasWildcard {
		part, rule, hasWildcard = strings.Cut(rule, "*")
		if anchored && !hasWildcard {
			return strings.HasSuffix(path, part)
		}
		_, path, found = strings.Cut(path, part)
	}
	return found && (!anchored || path == "")
}
