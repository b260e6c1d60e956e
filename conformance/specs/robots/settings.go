package robots

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The robots settings", Standard, Section("standard/robots.md#probe"), func() {
	OnBoth(func(s *Site) {
		It("With RESPECT_ROBOTS_TXT=false there is no probe.", ID("robots/off"), func() {
			s.Policy(DisallowPrivate)
			s.Reads(Client, "/private")
			Expect(s).To(HaveBeenAskedFor("/private"))
		})

		It("ROBOTS_HONOR_AI_TOKENS=false ignores only the rules for AI crawlers.",
			ID("robots/ai-agents-off"), Section("standard/robots.md#groups"), func() {
				s.Policy(GroupFor("*", "/a") + GroupFor("GPTBot", "/b"))
				s.Enforces(
					WithSettings(ObeyingRobots, Both("ROBOTS_HONOR_AI_TOKENS", "false")),
					[]string{"/a"},
					[]string{"/b"},
				)
			})

		It("An oversize policy is used as far as its last whole line.",
			ID("robots/oversize"), func() {
				padding := strings.Repeat("#", 1024-len(s.Header+DisallowPrivate+"\nDisallow: /"))
				s.Policy(DisallowPrivate + padding + "\nDisallow: /cut-in-the-middle\n")
				s.Enforces(
					WithSettings(ObeyingRobots, Both("MAX_RESPONSE_SIZE", "1024")),
					[]string{"/private"},
					[]string{"/a"},
				)
			})
	})

	It("The media type deny list does not hide the policy.",
		ID("gemini/robots/denied-type"), func() {
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Send(GemtextHeader + DisallowPrivate))
			capsule.Enforces(
				WithSettings(ObeyingRobots, Gemini.Setting("DENIED_MIME_TYPES", "text/gemini")),
				[]string{"/private"},
				[]string{"/a"},
			)
		})

	It("With ROBOTS_FAILURE_BACKOFF_SECONDS=0 a failed probe is tried again at once.",
		ID("gemini/robots/no-pause"), Section("standard/robots.md#failed-probes"), func() {
			session := WithSettings(ObeyingRobots, Both("ROBOTS_FAILURE_BACKOFF_SECONDS", "0"))
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Send("41 Down\r\n"))
			Expect(capsule.Fetch(session, "/a")).To(FailWith("ROBOTS_UNAVAILABLE"))
			capsule.Policy("")
			capsule.Reads(session, "/a")
		})

	It("An expired policy is fetched again and covers cached pages too. If that fails, the old one holds.",
		ID("gemini/robots/expiry"), func() {
			session := WithSettings(ObeyingRobots, Both("ROBOTS_CACHE_TTL_SECONDS", "1"))
			changing := Gemini.Start()
			failing := Gemini.Start()
			changing.Reads(session, "/private")
			failing.Policy(DisallowPrivate)
			failing.Reads(session, "/a")
			changing.Policy(DisallowPrivate)
			failing.OnRobots(fake.Send("41 Down\r\n"))
			time.Sleep(1100 * time.Millisecond)
			Expect(changing.Fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			Expect(failing.Fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			failing.Reads(session, "/b")
		})
})
