package specs

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The robots settings", standard, Section("standard/robots.md#probe"), func() {
	onBoth(func(s *site) {
		It("With RESPECT_ROBOTS_TXT=false there is no probe.", ID("robots/off"), func() {
			s.policy(disallowPrivate)
			s.reads(client, "/private")
			Expect(s).To(HaveBeenAskedFor("/private"))
		})

		It("ROBOTS_HONOR_AI_TOKENS=false ignores only the rules for AI crawlers.",
			ID("robots/ai-agents-off"), Section("standard/robots.md#groups"), func() {
				s.policy(groupFor("*", "/a") + groupFor("GPTBot", "/b"))
				s.enforces(
					WithSettings(obeyingRobots, both("ROBOTS_HONOR_AI_TOKENS", "false")),
					[]string{"/a"},
					[]string{"/b"},
				)
			})

		It("An oversize policy is used as far as its last whole line.",
			ID("robots/oversize"), func() {
				padding := strings.Repeat("#", 1024-len(s.header+disallowPrivate+"\nDisallow: /"))
				s.policy(disallowPrivate + padding + "\nDisallow: /cut-in-the-middle\n")
				s.enforces(
					WithSettings(obeyingRobots, both("MAX_RESPONSE_SIZE", "1024")),
					[]string{"/private"},
					[]string{"/a"},
				)
			})
	})

	It("The media type deny list does not hide the policy.",
		ID("gemini/robots/denied-type"), func() {
			capsule := gemini.start()
			capsule.onRobots(fake.Send(gemtextHeader + disallowPrivate))
			capsule.enforces(
				WithSettings(obeyingRobots, gemini.setting("DENIED_MIME_TYPES", "text/gemini")),
				[]string{"/private"},
				[]string{"/a"},
			)
		})

	It("With ROBOTS_FAILURE_BACKOFF_SECONDS=0 a failed probe is tried again at once.",
		ID("gemini/robots/no-pause"), Section("standard/robots.md#failed-probes"), func() {
			session := WithSettings(obeyingRobots, both("ROBOTS_FAILURE_BACKOFF_SECONDS", "0"))
			capsule := gemini.start()
			capsule.onRobots(fake.Send("41 Down\r\n"))
			Expect(capsule.fetch(session, "/a")).To(FailWith("ROBOTS_UNAVAILABLE"))
			capsule.policy("")
			capsule.reads(session, "/a")
		})

	It("An expired policy is fetched again and covers cached pages too. If that fails, the old one holds.",
		ID("gemini/robots/expiry"), func() {
			session := WithSettings(obeyingRobots, both("ROBOTS_CACHE_TTL_SECONDS", "1"))
			changing := gemini.start()
			failing := gemini.start()
			changing.reads(session, "/private")
			failing.policy(disallowPrivate)
			failing.reads(session, "/a")
			changing.policy(disallowPrivate)
			failing.onRobots(fake.Send("41 Down\r\n"))
			time.Sleep(1100 * time.Millisecond)
			Expect(changing.fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			Expect(failing.fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			failing.reads(session, "/b")
		})
})
