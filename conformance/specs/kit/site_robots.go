package kit

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

const DisallowPrivate = "User-agent: *\nDisallow: /private\n"

// RobotsPaths are the places where a policy is looked for. Only Gopher has the second.
var RobotsPaths = []string{"/robots.txt", "robots.txt"}

func (s *Site) Policy(text string) {
	s.OnRobots(fake.Send(s.Header + text))
}

func (s *Site) OnRobots(script ...fake.Step) {
	for _, path := range RobotsPaths {
		s.On(path, script...)
	}
}

// Pages lists the paths requested, apart from the robots probes.
func (s *Site) Pages() []string {
	return slices.DeleteFunc(s.Paths(), func(path string) bool { return slices.Contains(RobotsPaths, path) })
}

// ProbedOnce asserts that the policy was looked for, and in no place twice.
func (s *Site) ProbedOnce() {
	GinkgoHelper()
	probes := slices.DeleteFunc(s.Paths(), func(path string) bool { return !slices.Contains(RobotsPaths, path) })
	slices.Sort(probes)
	Expect(probes).To(EqualJSON(OneOf{RobotsPaths[:1], RobotsPaths[1:], RobotsPaths}), "robots probes")
}

// Enforces asserts which paths a policy refuses and which it allows, and that only the latter are requested.
func (s *Site) Enforces(session *Session, refused, allowed []string) {
	GinkgoHelper()
	for _, path := range refused {
		Expect(s.Fetch(session, path)).To(FailWith("BLOCKED_BY_ROBOTS"))
	}
	for _, path := range allowed {
		Expect(s.Fetch(session, path)).To(Have(Fields{"kind": s.TextKind}))
	}
	Expect(s.Pages()).To(HaveLen(len(allowed)), "pages requested")
}

func GroupFor(agent, path string) string {
	return "User-agent: " + agent + "\nDisallow: " + path + "\n\n"
}
