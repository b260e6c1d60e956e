package specs

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	extended("gemini/robots/star-always", docsFetching, "The group for * applies beside those for webproxy and indexer.", func(t *T) {
		capsule := gemini.start(t)
		capsule.policy(groupFor("*", "/a") + groupFor("indexer", "/b") + groupFor("webproxy", ""))
		capsule.enforces(t, t.With(obeyingRobots), []string{"/a", "/b"}, []string{"/c"})
	})

	extended("gopher/robots/no-slash", docsFetching, "A policy is found under the selector robots.txt.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("robots.txt", disallowPrivate)
		hole.Serve("/robots.txt", menuOf("3Not found\t\terror.invalid\t1"))
		hole.enforces(t, t.With(obeyingRobots), []string{"/private"}, []string{"/a"})
	})

	extended("gopher/robots/side-by-side", docsFetching, "The two places for a policy are asked at the same time.", func(t *T) {
		hole := gopher.start(t)
		hole.meet(robotsPaths...)
		hole.reads(t.With(obeyingRobots), "/a")
	})

	extended("gopher/robots/directory", docsFetching, "A rule for a directory covers its selector without the final slash.", func(t *T) {
		hole := gopher.start(t)
		hole.policy(groupFor("*", "/path/"))
		hole.enforces(t, t.With(obeyingRobots), []string{"/path", "/path/a"}, []string{"/pathway"})
	})

	extended("gopher/robots/whole-site", docsFetching, "Disallow: / covers the empty selector, and those without a slash.", func(t *T) {
		gopher.works(t)
		hole := gopher.start(t)
		hole.policy(groupFor("*", "/"))
		hole.enforces(t, t.With(obeyingRobots), []string{"", "about", "/a"}, nil)
	})

	extended("gemini/robots/many-wildcards", docsSecurity, "Rules full of wildcards are matched in bounded time.", func(t *T) {
		capsule, path := gemini.start(t), "/"+strings.Repeat("a", 900)
		capsule.policy("User-agent: *\n" + strings.Repeat("Disallow: /"+strings.Repeat("*a", 100)+"b$\n", 2000))
		capsule.enforces(t, t.With(obeyingRobots), []string{path + "b"}, []string{path})
	})

	onEach(linkedProtocols, "robots/every-tool", docsFetching, "Read, search and feed obey robots.txt, and do not say how to get round it.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		session, url := t.With(obeyingRobots), s.listingURL("/private/")
		readURL(session, url).Hides("ROBOTS_EXEMPT").Hides("RESPECT_ROBOTS").Fails("BLOCKED_BY_ROBOTS")
		searchSite(session, url).Fails("BLOCKED_BY_ROBOTS")
		readFeeds(session, []string{url}).Has(Fields{"problems.0.code": "BLOCKED_BY_ROBOTS"})
		observed(t, "pages requested", s.pages(), ofLength(0))
	})

	onBoth(extended, "robots/exempt-hosts", docsConfiguration, "A host in ROBOTS_EXEMPT_HOSTS is not probed, and other hosts still are.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		session := t.With(obeyingRobots, both("ROBOTS_EXEMPT_HOSTS", "LocalHost"))
		s.fetchURL(session, s.URLAt("localhost", s.textType+"/private")).Has(s.text("/private"))
		t.Asked(s.Server, "/private")
		s.fetch(session, "/private").Fails("BLOCKED_BY_ROBOTS")
	})

	extended("gemini/robots/dead-capsule", docsFetching, "A dead capsule reports its real fault, though the robots probe met it first.", func(t *T) {
		gemini.works(t)
		closed := gemini.dead(t)
		for range 2 {
			closed.fetch(t.With(obeyingRobots), "/a").Fails("FETCH_ERROR")
		}
		impostor := *fake.NewCertificate(fake.Template{})
		impostor.Key = closed.Certificate().Key
		gemini.start(t, fake.Config{Certificate: &impostor}).fetch(t.With(obeyingRobots), "/a").Fails("TLS_ERROR")
	})

	extended("gopher/robots/one-deadline", docsSecurity, "The robots probe and the fetch share one deadline.", func(t *T) {
		gopher.works(t)
		hole, mostOfIt := gopher.start(t), fake.Delay(650*time.Millisecond)
		hole.onRobots(mostOfIt)
		hole.On("/a", mostOfIt, fake.Send("late"))
		hole.fetch(t.With(obeyingRobots, oneSecondDeadline), "/a").Fails("FETCH_ERROR")
	})
}
