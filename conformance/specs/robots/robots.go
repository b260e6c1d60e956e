package robots

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The grammar of robots.txt", Standard, Section("standard/robots.md#groups"), func() {
	OnBoth(func(s *Site) {
		It("By default a disallowed path is BLOCKED_BY_ROBOTS and is not requested.",
			ID("robots/disallow"), Section("standard/robots.md#refusals"), func() {
				s.Policy(DisallowPrivate)
				result := s.Fetch(WithSettings(ObeyingRobots), "/private")
				Expect(result).NotTo(Reveal("RESPECT_ROBOTS_TXT"))
				Expect(result).To(FailWith("BLOCKED_BY_ROBOTS"))
				s.Enforces(
					WithSettings(ObeyingRobots),
					[]string{"/private/a", "/private2"},
					[]string{"/public", "/Private"},
				)
			})
	})

	DescribeTable("A policy",
		func(p Protocol, policy string, refused, allowed []string) {
			s := p.Start()
			s.Policy(policy)
			s.Enforces(WithSettings(ObeyingRobots), refused, allowed)
			s.ProbedOnce()
		},
		Entry("Field names and agents may be in any case, and # starts a comment.",
			ID("gemini/robots/syntax"), Gemini,
			"# Ours\r\nUSER-AGENT: Gopher-MCP # that one\r\ndisallow: /a # not here\r\n#Disallow: /b\r\n",
			[]string{"/a"}, []string{"/b"}),
		Entry("Consecutive agent lines share their rules, and repeated groups merge.",
			ID("gemini/robots/shared-group"), Gemini,
			"User-agent: gopher-mcp\nUser-agent: other\nDisallow: /a\nUser-agent: other\nDisallow: /b\n"+
				GroupFor("gopher-mcp", "/c"),
			[]string{"/a", "/c"}, []string{"/b"}),
		Entry("A group for gopher-mcp replaces the one for *, even if it is empty.",
			ID("gemini/robots/own-group"), Gemini, GroupFor("*", "/")+GroupFor("gopher-mcp", ""), nil, []string{"/a"}),
		Entry("Rules for webproxy and indexer apply. Those for archiver and researcher do not.",
			ID("gemini/robots/virtual-agents"), Gemini,
			GroupFor("webproxy", "/a")+GroupFor("indexer", "/b")+GroupFor("archiver", "/c")+
				GroupFor("researcher", "/d"),
			[]string{"/a", "/b"}, []string{"/c", "/d"}),
		Entry("Rules for veronica, or for a part of our name, do not apply.",
			ID("gopher/robots/other-agents"), Gopher,
			GroupFor("veronica", "/a")+GroupFor("gopher", "/b")+GroupFor("*", "/c"), []string{"/c"},
			[]string{"/a", "/b"}),
		Entry("Rules for AI crawlers add to the others.",
			ID("gemini/robots/ai-agents"), Gemini,
			GroupFor("*", "/a")+GroupFor("GPTBot", "/b")+GroupFor("ClaudeBot", "/c"), []string{"/a", "/b", "/c"},
			[]string{"/d"}),
		Entry("Allow lines mean nothing.",
			ID("gemini/robots/allow-ignored"), Gemini, DisallowPrivate+"Allow: /private/open\n",
			[]string{"/private/open"}, []string{"/a"}),
		Entry("In a rule, * matches anything and a final $ ends the path.",
			ID("gemini/robots/wildcards"), Section("standard/robots.md#matching"),
			Gemini, GroupFor("*", "/*.zip$"), []string{"/files/a.zip"},
			[]string{"/files/a.zip.txt", "/files/azip"}),
		Entry("Neither escapes nor dot segments get round a rule.",
			ID("gemini/robots/disguised-path"), Section("standard/robots.md#matching"),
			Gemini, DisallowPrivate+"Disallow: /%7Euser\n",
			[]string{"/%70rivate", "/a/../private", "/~user"}, []string{"/a"}),
		Entry("A rule for a path says nothing of a query that holds the same words.",
			ID("gemini/robots/query-not-matched"), Section("standard/robots.md#matching"),
			Gemini, GroupFor("*", "/private"), []string{"/private?a"},
			[]string{"/a?/private"}),
		Entry("A rule may be written with the item type before the selector.",
			ID("gopher/robots/with-item-type"), Section("standard/robots.md#matching"), Gopher,
			GroupFor("*", "/0/a")+GroupFor("*", "0/b")+GroupFor("*", "/1/c"), []string{"/a", "/b"}, []string{"/c"}),
		Entry("A reply that is no policy has no rules.",
			ID("gopher/robots/junk"), Section("standard/robots.md#probe"),
			Gopher, "3Not found\t\terror.invalid\t1\r\n.\r\n", nil, []string{"/a"}),
	)

	It("Each of the AI crawlers' names counts.", ID("gemini/robots/every-ai-agent"), func() {
		var policy strings.Builder
		var refused []string
		for _, agent := range AIAgents {
			path := "/" + agent + "/"
			policy.WriteString(GroupFor(agent, path))
			refused = append(refused, path)
		}
		capsule := Gemini.Start()
		capsule.Policy(policy.String())
		capsule.Enforces(WithSettings(ObeyingRobots), refused, []string{"/a"})
	})

	It("A policy is found under the selector /robots.txt.",
		ID("gopher/robots/leading-slash"), Section("standard/robots.md#probe"), func() {
			hole := Gopher.Start()
			hole.Serve("robots.txt", MenuOf("3Not found\t\terror.invalid\t1"))
			hole.Serve("/robots.txt", DisallowPrivate)
			hole.Enforces(WithSettings(ObeyingRobots), []string{"/private"}, []string{"/a"})
		})

	It("A refusal names the host, port and path, and not the query.",
		ID("gemini/robots/request-info"), Section("standard/robots.md#refusals"), func() {
			capsule := Gemini.Start()
			capsule.Policy(DisallowPrivate)
			result := capsule.Fetch(WithSettings(ObeyingRobots), "/private?"+Secret)
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("BLOCKED_BY_ROBOTS"))
			Expect(result.At("request_info")).To(Have(Fields{
				"url":         capsule.URL("/private"),
				"timestamp":   JustNow,
				"host":        capsule.Host,
				"port":        capsule.Port,
				"path":        "/private",
				"tls_version": Absent,
			}))
		})
})
