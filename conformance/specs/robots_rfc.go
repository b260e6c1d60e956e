package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Reading robots.txt as RFC 9309 does", extended, Source(docsPoliteness), func() {
	onBoth(func(s *site) {
		It("A group for gopher-mcp decides alone.", ID("robots/own-group-alone"), func() {
			s.policy(groupFor("CCBot", "/") + groupFor("indexer", "/") + groupFor("gopher-mcp", "/a"))
			s.enforces(WithSettings(obeyingRobots), []string{"/a"}, []string{"/b"})
		})

		It("A rule may name the start of a query.", ID("robots/query"), func() {
			s.policy(groupFor("*", "/page-info?"))
			s.enforces(WithSettings(obeyingRobots), []string{"/page-info?x"}, []string{"/page-info"})
		})

		It("robots.txt itself may always be read, and a refusal names the group and the rule.",
			ID("robots/own-file"), func() {
				session := WithSettings(obeyingRobots)
				s.policy(groupFor("GPTBot", "/"))
				Expect(s.fetch(session, "/robots.txt")).To(Have(s.text(groupFor("GPTBot", "/"))))
				Expect(s.fetch(session, "/a")).To(Have(Fields{
					"error.code":    "BLOCKED_BY_ROBOTS",
					"error.message": MatchRegexp("(?i)gptbot"),
					"error.meta":    "Disallow: /",
				}))
			})

		It("Probes count against MAX_CONCURRENT_REQUESTS.", ID("robots/probes-count"), func() {
			s.onRobots(fake.Delay(100*time.Millisecond), fake.Send(s.header))
			session := WithSettings(obeyingRobots, both("MAX_CONCURRENT_REQUESTS", "1"))
			s.reads(session, "/a")
			Expect(s.Peak()).To(Equal(1), "connections at once")
		})
	})

	onEach(takingInput, func(s *site) {
		DescribeTable("Up to five redirects of robots.txt on the same server are followed.", ID("robots/redirected"),
			func(redirects int, expected Fields) {
				from := "/robots.txt"
				for _, to := range numbered("/moved-%d", 0, redirects) {
					s.redirects(from, to)
					from = to
				}
				s.serveText(from, disallowPrivate)
				Expect(s.read(WithSettings(obeyingRobots), "/private")).To(Have(expected))
			},
			Entry("five", 5, Fields{"error.code": "BLOCKED_BY_ROBOTS"}),
			Entry("six", 6, Fields{"kind": "page"}),
		)
	})
})
