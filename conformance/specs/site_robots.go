package specs

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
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
func (s *site) probedOnce() {
	GinkgoHelper()
	probes := slices.DeleteFunc(s.Paths(), func(path string) bool { return !slices.Contains(robotsPaths, path) })
	slices.Sort(probes)
	Expect(probes).To(EqualJSON(OneOf{robotsPaths[:1], robotsPaths[1:], robotsPaths}), "robots probes")
}

// enforces asserts which paths a policy refuses and which it allows, and that only the latter are requested.
func (s *site) enforces(session *Session, refused, allowed []string) {
	GinkgoHelper()
	for _, path := range refused {
		Expect(s.fetch(session, path)).To(FailWith("BLOCKED_BY_ROBOTS"))
	}
	for _, path := range allowed {
		Expect(s.fetch(session, path)).To(Have(Fields{"kind": s.textKind}))
	}
	Expect(s.pages()).To(HaveLen(len(allowed)), "pages requested")
}

func groupFor(agent, path string) string {
	return "User-agent: " + agent + "\nDisallow: " + path + "\n\n"
}
