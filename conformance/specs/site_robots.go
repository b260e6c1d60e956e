package specs

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

const disallowPrivate = "User-agent: *\nDisallow: /private\n"

// robotsPaths are the places where a policy is looked for. Only Gopher has the second.
var robotsPaths = []string{"/robots.txt", "robots.txt"}

func (s *site) policy(text string) {
	s.onRobots(fake.Send(s.header + text))
}

func (s *site) onRobots(script ...fake.Step) {
	for _, path := range robotsPaths {
		s.On(path, script...)
	}
}

// pages lists the paths requested, apart from the robots probes.
func (s *site) pages() []string {
	return slices.DeleteFunc(s.Paths(), func(path string) bool { return slices.Contains(robotsPaths, path) })
}

// probedOnce asserts that the policy was looked for, and in no place twice.
func (s *site) probedOnce(t *T) {
	probes := slices.DeleteFunc(s.Paths(), func(path string) bool { return !slices.Contains(robotsPaths, path) })
	slices.Sort(probes)
	observed(t, "robots probes", probes, OneOf{robotsPaths[:1], robotsPaths[1:], robotsPaths})
}

// enforces asserts which paths a policy refuses and which it allows, and that only the latter are requested.
func (s *site) enforces(t *T, session *Session, refused, allowed []string) {
	for _, path := range refused {
		s.fetch(session, path).Fails("BLOCKED_BY_ROBOTS")
	}
	for _, path := range allowed {
		s.fetch(session, path).Has(Fields{"kind": s.textKind})
	}
	observed(t, "pages requested", s.pages(), ofLength(len(allowed)))
}

func groupFor(agent, path string) string {
	return "User-agent: " + agent + "\nDisallow: " + path + "\n\n"
}
