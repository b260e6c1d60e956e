// Package robots reads robots.txt as Gopher and Gemini use it.
package robots

import (
	"slices"
	"strings"

	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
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
	inAgents := false
	for _, line := range content.Lines(content.Sanitize(content.Charset{}.Or("", raw).Decode(raw).Text)) {
		line, _, _ = strings.Cut(line, "#")
		field, value, isField := strings.Cut(line, ":")
		if !isField {
			continue
		}
		field, value = strings.ToLower(strings.TrimSpace(field)), strings.TrimSpace(value)
		if field == "user-agent" && !inAgents {
			policy = append(policy, group{})
		}
		inAgents = field == "user-agent"
		switch last := len(policy) - 1; {
		case inAgents:
			policy[last].agents = append(policy[last].agents, strings.ToLower(value))
		case field == "disallow" && value != "" && last >= 0:
			policy[last].disallowed = append(policy[last].disallowed, value)
		}
	}
	return policy
}

// Allows reports whether a resource, known by any of paths, may be fetched.
// A group for gopher-mcp replaces the one for *; groups for agents only add rules.
func (p Policy) Allows(agents, paths []string) bool {
	primary := "*"
	if slices.ContainsFunc(p, func(g group) bool { return slices.Contains(g.agents, ownAgent) }) {
		primary = ownAgent
	}
	var spellings []string
	for _, path := range paths {
		spellings = append(spellings, path, uri.Unescape(path))
		if strings.HasPrefix(path, "/") {
			spellings = append(spellings, uri.AsServed(path))
		}
	}
	spellings = slices.Compact(spellings)

	applies := func(agent string) bool { return agent == primary || slices.Contains(agents, agent) }
	forbids := func(rule string) bool {
		decoded := uri.Unescape(rule)
		return slices.ContainsFunc(spellings, func(path string) bool {
			return matches(rule, path) || decoded != rule && matches(decoded, path)
		})
	}
	return !slices.ContainsFunc(p, func(g group) bool {
		return slices.ContainsFunc(g.agents, applies) && slices.ContainsFunc(g.disallowed, forbids)
	})
}

// matches compares a prefix in which * is any run and a final $ is the end. It never backtracks.
func matches(rule, path string) bool {
	rule, anchored := strings.CutSuffix(rule, "$")
	part, rule, wild := strings.Cut(rule, "*")
	path, found := strings.CutPrefix(path, part)
	for found && wild {
		if part, rule, wild = strings.Cut(rule, "*"); anchored && !wild {
			return strings.HasSuffix(path, part)
		}
		_, path, found = strings.Cut(path, part)
	}
	return found && (!anchored || path == "")
}
