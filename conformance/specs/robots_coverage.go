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

var _ = Describe("What robots.txt covers", extended, Source(docsPoliteness), func() {
	It("The group for * applies beside those for webproxy and indexer.", ID("gemini/robots/star-always"), func() {
		capsule := gemini.start()
		capsule.policy(groupFor("*", "/a") + groupFor("indexer", "/b") + groupFor("webproxy", ""))
		capsule.enforces(WithSettings(obeyingRobots), []string{"/a", "/b"}, []string{"/c"})
	})

	It("A policy is found under the selector robots.txt.", ID("gopher/robots/no-slash"), func() {
		hole := gopher.start()
		hole.Serve("robots.txt", disallowPrivate)
		hole.Serve("/robots.txt", menuOf("3Not found\t\terror.invalid\t1"))
		hole.enforces(WithSettings(obeyingRobots), []string{"/private"}, []string{"/a"})
	})

	It("The two places for a policy are asked at the same time.", ID("gopher/robots/side-by-side"), func() {
		hole := gopher.start()
		hole.meet(robotsPaths...)
		hole.reads(WithSettings(obeyingRobots), "/a")
	})

	It("A rule for a directory covers its selector without the final slash.", ID("gopher/robots/directory"), func() {
		hole := gopher.start()
		hole.policy(groupFor("*", "/path/"))
		hole.enforces(WithSettings(obeyingRobots), []string{"/path", "/path/a"}, []string{"/pathway"})
	})

	It("Disallow: / covers the empty selector, and those without a slash.", ID("gopher/robots/whole-site"), func() {
		gopher.works()
		hole := gopher.start()
		hole.policy(groupFor("*", "/"))
		hole.enforces(WithSettings(obeyingRobots), []string{"", "about", "/a"}, nil)
	})

	It("Rules full of wildcards are matched in bounded time.",
		ID("gemini/robots/many-wildcards"), Source(docsSecurity), func() {
			capsule := gemini.start()
			path := "/" + strings.Repeat("a", 900)
			capsule.policy("User-agent: *\n" + strings.Repeat("Disallow: /"+strings.Repeat("*a", 100)+"b$\n", 2000))
			capsule.enforces(WithSettings(obeyingRobots), []string{path + "b"}, []string{path})
		})

	onEach(linkedProtocols, func(s *site) {
		It("Read, search and feed obey robots.txt, and do not say how to get round it.",
			ID("robots/every-tool"), func() {
				s.policy(disallowPrivate)
				session := WithSettings(obeyingRobots)
				url := s.listingURL("/private/")
				result := readURL(session, url)
				Expect(result).NotTo(Reveal("ROBOTS_EXEMPT"))
				Expect(result).NotTo(Reveal("RESPECT_ROBOTS"))
				Expect(result).To(FailWith("BLOCKED_BY_ROBOTS"))
				Expect(searchSite(session, url)).To(FailWith("BLOCKED_BY_ROBOTS"))
				Expect(readFeeds(session, []string{url})).To(Have(Fields{"problems.0.code": "BLOCKED_BY_ROBOTS"}))
				Expect(s.pages()).To(BeEmpty(), "pages requested")
			})
	})

	onBoth(func(s *site) {
		It("A host in ROBOTS_EXEMPT_HOSTS is not probed, and other hosts still are.",
			ID("robots/exempt-hosts"), Source(docsConfiguration), func() {
				s.policy(disallowPrivate)
				session := WithSettings(obeyingRobots, both("ROBOTS_EXEMPT_HOSTS", "LocalHost"))
				Expect(s.fetchURL(session, s.URLAt("localhost", s.textType+"/private"))).To(Have(s.text("/private")))
				Expect(s).To(HaveBeenAskedFor("/private"))
				Expect(s.fetch(session, "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			})
	})

	It("A dead capsule reports its real fault, though the robots probe met it first.",
		ID("gemini/robots/dead-capsule"), func() {
			gemini.works()
			closed := gemini.dead()
			for range 2 {
				Expect(closed.fetch(WithSettings(obeyingRobots), "/a")).To(FailWith("FETCH_ERROR"))
			}
			impostor := *fake.NewCertificate(fake.Template{})
			impostor.Key = closed.Certificate().Key
			result := gemini.start(fake.Config{Certificate: &impostor}).fetch(WithSettings(obeyingRobots), "/a")
			Expect(result).To(FailWith("TLS_ERROR"))
		})

	It("The robots probe and the fetch share one deadline.",
		ID("gopher/robots/one-deadline"), Source(docsSecurity), func() {
			gopher.works()
			hole := gopher.start()
			mostOfIt := fake.Delay(650 * time.Millisecond)
			hole.onRobots(mostOfIt)
			hole.On("/a", mostOfIt, fake.Send("late"))
			Expect(hole.fetch(WithSettings(obeyingRobots, oneSecondDeadline), "/a")).To(FailWith("FETCH_ERROR"))
		})
})
