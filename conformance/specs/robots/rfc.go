package robots

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Reading robots.txt as RFC 9309 does", Extended, Source(DocsPoliteness), func() {
	OnBoth(func(s *Site) {
		It("A group for gopher-mcp decides alone.", ID("robots/own-group-alone"), func() {
			s.Policy(GroupFor("CCBot", "/") + GroupFor("indexer", "/") + GroupFor("gopher-mcp", "/a"))
			s.Enforces(WithSettings(ObeyingRobots), []string{"/a"}, []string{"/b"})
		})

		It("A rule may name the start of a query.", ID("robots/query"), func() {
			s.Policy(GroupFor("*", "/page-info?"))
			s.Enforces(WithSettings(ObeyingRobots), []string{"/page-info?x"}, []string{"/page-info"})
		})

		It("robots.txt itself may always be read, and a refusal names the group and the rule.",
			ID("robots/own-file"), func() {
				session := WithSettings(ObeyingRobots)
				s.Policy(GroupFor("GPTBot", "/"))
				Expect(s.Fetch(session, "/robots.txt")).To(Have(s.Text(GroupFor("GPTBot", "/"))))
				Expect(s.Fetch(session, "/a")).To(Have(Fields{
					"error.code":    "BLOCKED_BY_ROBOTS",
					"error.message": MatchRegexp("(?i)gptbot"),
					"error.meta":    "Disallow: /",
				}))
			})

		It("Probes count against MAX_CONCURRENT_REQUESTS.", ID("robots/probes-count"), func() {
			s.OnRobots(fake.Delay(100*time.Millisecond), fake.Send(s.Header))
			session := WithSettings(ObeyingRobots, Both("MAX_CONCURRENT_REQUESTS", "1"))
			s.Reads(session, "/a")
			Expect(s.Peak()).To(Equal(1), "connections at once")
		})
	})

	OnEach(TakingInput, func(s *Site) {
		DescribeTable("Up to five redirects of robots.txt on the same server are followed.", ID("robots/redirected"),
			func(redirects int, expected Fields) {
				from := "/robots.txt"
				for _, to := range Numbered("/moved-%d", 0, redirects) {
					s.Redirects(from, to)
					from = to
				}
				s.ServeText(from, DisallowPrivate)
				Expect(s.Read(WithSettings(ObeyingRobots), "/private")).To(Have(expected))
			},
			Entry("five", 5, Fields{"error.code": "BLOCKED_BY_ROBOTS"}),
			Entry("six", 6, Fields{"kind": "page"}),
		)
	})
})
