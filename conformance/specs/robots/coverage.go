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

var _ = Describe("What robots.txt covers", Extended, Source(DocsPoliteness), func() {
	It("The group for * applies beside those for webproxy and indexer.", ID("gemini/robots/star-always"), func() {
		capsule := Gemini.Start()
		capsule.Policy(GroupFor("*", "/a") + GroupFor("indexer", "/b") + GroupFor("webproxy", ""))
		capsule.Enforces(WithSettings(ObeyingRobots), []string{"/a", "/b"}, []string{"/c"})
	})

	It("A policy is found under the selector robots.txt.", ID("gopher/robots/no-slash"), func() {
		hole := Gopher.Start()
		hole.Serve("robots.txt", DisallowPrivate)
		hole.Serve("/robots.txt", MenuOf("3Not found\t\terror.invalid\t1"))
		hole.Enforces(WithSettings(ObeyingRobots), []string{"/private"}, []string{"/a"})
	})

	It("A rule for a directory covers its selector without the final slash.", ID("gopher/robots/directory"), func() {
		hole := Gopher.Start()
		hole.Policy(GroupFor("*", "/path/"))
		hole.Enforces(WithSettings(ObeyingRobots), []string{"/path", "/path/a"}, []string{"/pathway"})
	})

	It("Disallow: / covers the empty selector, and those without a slash.", ID("gopher/robots/whole-site"), func() {
		Gopher.Works()
		hole := Gopher.Start()
		hole.Policy(GroupFor("*", "/"))
		hole.Enforces(WithSettings(ObeyingRobots), []string{"", "about", "/a"}, nil)
	})

	It("Rules full of wildcards are matched in bounded time.",
		ID("gemini/robots/many-wildcards"), Source(DocsSecurity), func() {
			capsule := Gemini.Start()
			path := "/" + strings.Repeat("a", 900)
			capsule.Policy("User-agent: *\n" + strings.Repeat("Disallow: /"+strings.Repeat("*a", 100)+"b$\n", 2000))
			capsule.Enforces(WithSettings(ObeyingRobots), []string{path + "b"}, []string{path})
		})

	OnEach(LinkedProtocols, func(s *Site) {
		It("Read, search and feed obey robots.txt, and do not say how to get round it.",
			ID("robots/every-tool"), func() {
				s.Policy(DisallowPrivate)
				session := WithSettings(ObeyingRobots)
				url := s.ListingURL("/private/")
				result := ReadURL(session, url)
				Expect(result).NotTo(Reveal("ROBOTS_EXEMPT"))
				Expect(result).NotTo(Reveal("RESPECT_ROBOTS"))
				Expect(result).To(FailWith("BLOCKED_BY_ROBOTS"))
				Expect(SearchSite(session, url)).To(FailWith("BLOCKED_BY_ROBOTS"))
				Expect(ReadFeeds(session, []string{url})).To(Have(Fields{"problems.0.code": "BLOCKED_BY_ROBOTS"}))
				Expect(s.Pages()).To(BeEmpty(), "pages requested")
			})
	})

	OnBoth(func(s *Site) {
		It("A host in ROBOTS_EXEMPT_HOSTS is not probed, and other hosts still are.",
			ID("robots/exempt-hosts"), Source(DocsConfiguration), func() {
				s.Policy(DisallowPrivate)
				session := WithSettings(ObeyingRobots, Both("ROBOTS_EXEMPT_HOSTS", "LocalHost"))
				Expect(s.FetchURL(session, s.URLAt("localhost", s.TextType+"/private"))).To(Have(s.Text("/private")))
				Expect(s).To(HaveBeenAskedFor("/private"))
				Expect(s.Fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			})
	})

	It("A dead capsule reports its real fault, though the robots probe met it first.",
		ID("gemini/robots/dead-capsule"), func() {
			Gemini.Works()
			closed := Gemini.Dead()
			for range 2 {
				Expect(closed.Fetch(WithSettings(ObeyingRobots), "/a")).To(FailWith("FETCH_ERROR"))
			}
			impostor := *fake.NewCertificate(fake.Template{})
			impostor.Key = closed.Certificate().Key
			result := Gemini.Start(fake.Config{Certificate: &impostor}).Fetch(WithSettings(ObeyingRobots), "/a")
			Expect(result).To(FailWith("TLS_ERROR"))
		})

	It("The robots probe and the fetch share one deadline.",
		ID("gopher/robots/one-deadline"), Source(DocsSecurity), func() {
			Gopher.Works()
			hole := Gopher.Start()
			mostOfIt := fake.Delay(650 * time.Millisecond)
			hole.OnRobots(mostOfIt)
			hole.On("/a", mostOfIt, fake.Send("late"))
			Expect(hole.Fetch(WithSettings(ObeyingRobots, OneSecondDeadline), "/a")).To(FailWith("FETCH_ERROR"))
		})
})
