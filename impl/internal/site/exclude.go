package site

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Prefixes spells URL prefixes as the library spells URLs. One that starts with a slash is a path
// on the server of start, which may be nil.
func (s *Sites) Prefixes(start *proto.Target, typed []string) ([]string, error) {
	if typed == nil {
		return nil, nil
	}
	prefixes := []string{}
	for _, prefix := range typed {
		prefix = uri.Unwrap(prefix)
		if prefix == "" {
			continue
		}
		if strings.HasPrefix(prefix, "/") && start != nil {
			prefix = urlOfPath(start, prefix)
		}
		target, err := s.Open(prefix)
		if err != nil {
			return nil, fault.Invalid("A prefix to exclude must be the start of a URL. %s", fault.From(err).Message)
		}
		if start != nil && hasPrefixIn(start.URL, inEveryType(target.URL)) {
			return nil, fault.Invalid("A prefix to exclude covers the start of the walk, and so would leave nothing.")
		}
		prefixes = append(prefixes, target.URL)
	}
	return prefixes, nil
}

// urlOfPath takes a Gopher path for a selector, unless it starts with an item type.
func urlOfPath(start *proto.Target, path string) string {
	hasType := len(path) > 2 && path[2] == '/' && strings.Contains(textTypes, path[1:2])
	if isGopher(start.URL) && !hasType {
		path = "/1" + path
	}
	return serverOf(start) + path
}

// Exclusions returns what the URLs that some Prefixes cover start with.
func Exclusions(prefixes ...[]string) (all []string) {
	for _, prefix := range slices.Concat(prefixes...) {
		all = append(all, inEveryType(prefix)...)
	}
	return all
}

// Exclusions covers what the plan leaves out, and what the save of the site around it does.
func (w *Walk) Exclusions() []string {
	saved, _ := w.SavedSite()
	return Exclusions(w.plan.Exclude, saved.Exclude)
}

func (w *Walk) excludes(url string) bool { return hasPrefixIn(url, w.Exclusions()) }

func hasPrefixIn(url string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(url, prefix) })
}

// textTypes are the Gopher item types that a walk may read.
const textTypes = "01h59dP"

func isGopher(url string) bool { return strings.HasPrefix(url, "gopher") }

// inEveryType widens the prefix of a Gopher menu to the files in it, whose URLs have other item types.
func inEveryType(prefix string) (prefixes []string) {
	parts := uri.Split(prefix)
	selector, isMenu := strings.CutPrefix(parts.Path, "/1")
	if !isGopher(prefix) || !isMenu {
		return []string{prefix}
	}
	for _, itemType := range textTypes {
		parts.Path = "/" + string(itemType) + selector
		prefixes = append(prefixes, parts.String())
	}
	return prefixes
}
